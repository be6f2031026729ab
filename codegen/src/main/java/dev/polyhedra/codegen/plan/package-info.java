/**
 * What planning hands to lowering, and both need to know.
 *
 * <p>A {@code Plan} is a SCoP, perhaps rewritten, with a schedule tree. Its tile sizes are symbols,
 * which {@code TiledBands} describes and a {@code Choice} may leave to the running program. Marks
 * in the tree ask for special code: a {@code Strip}, {@code SkewedBlocks}, {@code CachedSweeps}, a
 * micro-kernel or a reducing loop. The loops below a mark are an ordinary schedule of the same
 * instances, so the legality check needs to know of none of them. {@code Work} holds the estimates
 * by which each call picks the original, one thread or a team, and {@code FirstUse} the prices that
 * are paid once. A {@code Cause} says why there is no plan.
 */
package dev.polyhedra.codegen.plan;
