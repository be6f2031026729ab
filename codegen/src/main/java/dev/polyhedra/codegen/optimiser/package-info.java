/**
 * Makes plans for the processor, from accesses and dependences alone.
 *
 * <p>A {@code Rewrite} changes a SCoP, and a {@code Strategy} proposes plans for one. Neither has
 * to be right: the winner is checked afterwards. This package has the strategy for every SCoP,
 * {@code Bands}, and two for versions with known values. The others are in {@code expand}, {@code
 * stencil}, {@code strip} and {@code reduction}. All build on the {@code Planner}, which builds on
 * {@code cost} and {@code model}.
 *
 * <p>The planner goes down the scheduler's tree, and decides for the heaviest statement of each
 * band:
 *
 * <ol>
 *   <li>{@code Products} gives each {@code Product} a micro-kernel, in blocks of {@code
 *       BlockSizes}.
 *   <li>{@code Tiling} tiles where a deep nest sweeps an array of fewer dimensions, where the
 *       innermost loop steps across rows, and for a wavefront. Threads get an outer parallel loop
 *       if there is one; else the innermost; else a wavefront.
 *   <li>{@code SizeModel} chooses the sizes. Its weights come from sweeps on one machine, and it
 *       does not see the reuse between statements that part within a tile.
 *   <li>{@code PointLoops} parts the statements of a tile as early as they can, and gives each its
 *       {@code InnerLoop}, with up to two outer loops unrolled and jammed.
 * </ol>
 */
package dev.polyhedra.codegen.optimiser;
