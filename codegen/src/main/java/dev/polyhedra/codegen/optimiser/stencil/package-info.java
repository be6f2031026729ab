/**
 * Strategies for nests over a grid. Each looks at the nest of the heaviest statement, and leaves
 * its {@code Surroundings} to the planner.
 *
 * <ul>
 *   <li>{@code Diamonds} tiles a {@code TimeLoop} of parallel sweeps. A statement's place in the
 *       {@code Grid} is the element that it writes, so the sweeps may differ in their loops and use
 *       swapped buffers. A periodic grid gets a {@code Fold} first.
 *   <li>{@code Wavefronts} runs a recurrence along both axes in vectors. The elements of a diagonal
 *       are independent but lie in different rows, so each block is copied into {@code
 *       SkewedBuffers} on the stack, in which a diagonal is a line.
 *   <li>{@code TableBlocks} fills an {@code IntervalTable} by fronts of blocks, most of whose terms
 *       are a product. That reorders the terms, so floating values need reassociation.
 * </ul>
 *
 * <p>None takes a step that also sums over the whole grid, a sweep in place in three dimensions, or
 * a table that also records its best split. Those get the ordinary plan.
 */
package dev.polyhedra.codegen.optimiser.stencil;
