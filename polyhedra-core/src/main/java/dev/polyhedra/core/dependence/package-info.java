/**
 * Exact, value-based dependences. {@code Dependences} gives those of a program, and {@code
 * ValueFlow} the same search with must-sources, may-sources and kills, as isl defines them.
 *
 * <p>Both run a {@code SourceSearch} for each convex piece of each access. It goes back from the
 * innermost loop outwards, and stops when every instance has found a must-write. Only sources that
 * compete at the same level need a parametric integer program. A piece that the context rules out
 * is dropped, but the context's constraints are not copied into the others, where they would
 * multiply pieces.
 */
package dev.polyhedra.core.dependence;
