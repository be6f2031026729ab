/**
 * Builds programs without any source text.
 *
 * <p>A {@link dev.polyhedra.frontend.ProgramBuilder} puts {@link
 * dev.polyhedra.frontend.Expression}s into loops, conditions and assignments. The {@link
 * dev.polyhedra.frontend.Program} that it makes can be printed, run in an interpreter, and given to
 * the optimiser. Arithmetic is that of C on x86-64, but that nothing is converted silently.
 *
 * <p>All types but the builder are immutable, and safe to share between threads.
 */
package dev.polyhedra.frontend;
