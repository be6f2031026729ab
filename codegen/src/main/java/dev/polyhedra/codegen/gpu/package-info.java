/**
 * Maps a region to a GPU: loops on the host around launches of kernels. {@code Mapper} is the way
 * in, and a {@code Mapping} the result. Its tree is an ordinary schedule, which the legality check
 * takes as it is. No sum is split among threads, so results keep their bits.
 *
 * <p>{@code HostSteps} parts the statements as far as they go. A group with parallel loops
 * outermost is one launch. Else it is split at its {@code Pivots}, or a loop moves to the host, or
 * it becomes a wavefront; without any parallelism one thread runs it, so that the data stays on the
 * device. {@code Fuser} joins launches again. {@code Axes} and {@code Shapes} choose for coalescing
 * and reuse, and {@code Blocks} and {@code Fronts} build each {@code MappedKernel}. A
 * <em>phase</em> is what its threads do without meeting.
 *
 * <p>Sizes are fixed at compile time. A loop around parallel ones costs a launch for each
 * iteration. No array of the user's is copied to remove a dependence.
 */
package dev.polyhedra.codegen.gpu;
