/**
 * Strategies for nests with too little reuse for a micro-kernel, which wait for memory or for the
 * step before. No sum is reordered: the gain comes from running independent ones side by side, and
 * from using data while it is in the cache.
 *
 * <ul>
 *   <li>{@code Strips} runs neighbouring iterations of a parallel loop in the {@code Lanes} of
 *       vectors. A {@code Search} finds the loops whose {@code Chains} no plain vector loop serves,
 *       and the {@code Columns} that can be tiled; a {@code StripTree} builds the plan.
 *   <li>{@code Stages} fuses neighbouring nests row by row.
 *   <li>{@code OnePass} takes a matrix that is summed both ways band by band.
 * </ul>
 *
 * <p>All lanes load what any of them does. So {@code LaneCode} refuses a subscript that is not
 * affine, and a read under a condition on data of an element that may not be there.
 */
package dev.polyhedra.codegen.optimiser.strip;
