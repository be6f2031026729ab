/**
 * Exact sets and maps of integer points, their unions, and the functions that arise from them.
 *
 * <p>{@link dev.polyhedra.core.sets.Presburger} has the operations that all sets and maps share,
 * and {@link dev.polyhedra.core.sets.PresburgerMap} those of maps. Optima are a {@link
 * dev.polyhedra.core.sets.PiecewiseAffine}, and counts a {@link
 * dev.polyhedra.core.sets.QuasiPolynomial}. Each of these reads and prints isl's notation, and the
 * {@link dev.polyhedra.core.sets.Calculator} evaluates calls on them.
 *
 * <p>All types are immutable, and safe to share between threads. An approximation exists only under
 * a name that says so. Every operation spends from the thread's {@link dev.polyhedra.core.Budget}.
 */
package dev.polyhedra.core.sets;
