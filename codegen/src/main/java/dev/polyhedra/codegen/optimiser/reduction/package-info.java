/**
 * Runs loops on threads and in vectors that only their reductions keep in order: always for
 * integers, and for floating values under reassociation.
 *
 * <p>A {@code WrittenLoop} finds its {@code Reduction}s, and {@code PartialResults} rewrites the
 * SCoP so that each block of iterations has a result of its own. {@code Reductions} keeps the order
 * of the loops; after {@code RowResults} any strategy may change it. The new SCoP's dependences fix
 * the order of all operations, so one build gives the same bits for any number of threads. A result
 * is written only if the original writes it.
 *
 * <p>A running sum that is also stored, a maximum whose position is kept, and a histogram stay in
 * order.
 */
package dev.polyhedra.codegen.optimiser.reduction;
