/**
 * Turns a schedule tree into loops. The domain is divided into disjoint convex pieces, which travel
 * down the tree and stay exact. A leaf tests whatever the loops around it have not enforced. So a
 * loop only has to be wide enough, and its bounds can come from a rational shadow, which is far
 * cheaper than an exact projection.
 *
 * <p>{@code LoopGenerator} walks the tree. For each member of a band, {@code MemberLoops}:
 *
 * <ol>
 *   <li>changes each {@code Piece}'s variables, so that the member is {@code stride * x + offset};
 *   <li>projects the inner variables away ({@code Span});
 *   <li>puts pieces whose times interleave into one loop, and sorts the loops ({@code Ordering});
 *   <li>cuts a shared loop at the constraints that would become guards ({@code Separation});
 *   <li>finds the bounds and the step ({@code Range}, {@code Progression});
 *   <li>writes a loop, or its iterations. In {@code Code}, guards move outwards, and neighbours
 *       share them.
 * </ol>
 *
 * <p>{@code TileLoops} makes the loops over tiles, with an {@code Axis} for each symbolic size and
 * {@code Fronts} for a wavefront of those. {@code FullTiles} makes the copies for full tiles, and
 * unrolls and jams. Where an empty iteration would show, {@code Presence} projects exactly.
 *
 * <p>Splitting and copying have limits on growth. Past one, the remaining guards stay in the loop,
 * and the code is equally right.
 */
package dev.polyhedra.core.loops.generator;
