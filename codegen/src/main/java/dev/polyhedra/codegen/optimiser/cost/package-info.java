/**
 * Prices plans, at compile time and for each call.
 *
 * <p>Whoever builds a part of a tree says in the {@code Estimate} what it gains. A {@code Proposal}
 * holds the total, for two threads and typical sizes. It is meant for ranking, and overstates gains
 * where memory is the limit.
 *
 * <p>{@code Thresholds} turns the estimate into tests of the real sizes, over the {@code Trips} of
 * the loops. The original runs if there is little work, if {@code ShortLoops} would cost more to
 * start than the plan saves, if only threads gain and they do not pay, or if one of the {@code
 * Gates} lets it skip most of the work. {@code Scans} weighs the guard's own passes over arrays.
 *
 * <p>{@code TinyNests} picks the nests that get a path for equal sizes from 2 to 8. That path is
 * the original loops with constants, left to the C compiler. A version for each size would be
 * faster still, but takes a detection and a pipeline of its own: too much for every product in a
 * program.
 */
package dev.polyhedra.codegen.optimiser.cost;
