/**
 * Turns generated loops and their statements into IR. {@code Peeling} and {@code UnitStrides} come
 * before {@code LoopLowering}, which hands each marked loop to its own lowering: that of
 * reductions, of skewed blocks, or of strips, whose lanes run in step as {@code VectorCode}. Those
 * come back to it for the statements.
 *
 * <p>A region forks once. Iterations of equal work go to the threads in blocks, unequal ones in
 * turn if they hold one level of loops, and else on demand, from the end where they are longer.
 */
package dev.polyhedra.codegen.lower.loops;
