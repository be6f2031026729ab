/**
 * Steps that bring out a product or a vector loop behind a local variable, a diagonal or a test.
 * None changes an operation or the order of a sum.
 *
 * <ul>
 *   <li>{@code Fission} splits a statement by its stores, and {@code ConvexPieces} a sum at a
 *       guard.
 *   <li>{@code Accumulators} keeps a local sum in its {@code Destination}.
 *   <li>{@code ScratchCopies} gives iterations their own scratch storage, by {@code Privatisation};
 *       {@code ScratchBlocks} cuts that down to a block for each thread.
 *   <li>{@code BlockedUpdates} cuts an {@code Elimination} at its diagonals, so that its bulk is a
 *       product. The sum must take its terms in the order in which they become known.
 *   <li>{@code BlockedSweeps} does the like for a {@code PivotSweep}, such as shortest paths. The
 *       usual blocked form reads pivots that later steps have changed, which alters floating
 *       results and any result with a negative cycle. Here the parts read {@code Snapshots}
 *       instead.
 *   <li>{@code Panels} packs the columns that a tiled orthogonalisation updates.
 * </ul>
 *
 * <p>Only elements that the nest surely touches are copied. If a buffer cannot be had, the original
 * runs.
 */
package dev.polyhedra.codegen.optimiser.expand;
