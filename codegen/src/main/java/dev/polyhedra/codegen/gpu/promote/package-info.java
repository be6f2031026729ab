/**
 * Sends references of a mapped kernel to buffers in shared memory or in registers. {@code
 * Promotions} is the way in and the result.
 *
 * <p>A <em>scope</em> is a node between the block and its threads, for one value of each loop
 * around it. There each {@code Occurrence} of a statement has {@code Reference}s, and those to one
 * array form {@code Group}s. A group's {@code Window} is a box of constant size at an affine
 * origin. The {@code Promoter} gives a group the outermost scope at which {@code Buffers} finds it
 * a place:
 *
 * <ul>
 *   <li>in {@code Registers}, if only unrolled loops move it within a thread, and no two threads
 *       share an element that is written;
 *   <li>in {@code SharedMemory}, if the block uses each element four times or a {@code Warp} would
 *       waste a quarter of what it fetches. The {@code Layout} is padded against bank conflicts.
 * </ul>
 *
 * <p>Only elements that may be written are stored back, so never another block's. Promotion comes
 * after the legality check, and is tested on the simulator. The estimate of registers is no proof:
 * an unusual kernel may still spill.
 */
package dev.polyhedra.codegen.gpu.promote;
