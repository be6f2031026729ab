/**
 * Turns a mapping for a GPU into kernels, and into the host code that calls {@code gpu.c}.
 *
 * <p>{@code OffloadLowering} writes the entry, with the {@code ElementLists} of what is to be
 * copied. {@code DeviceLowering} writes the host's loops, {@code KernelLowering} a kernel's loops
 * over tiles, and {@code PhaseLowering} what one thread runs between barriers. {@code Staging}
 * fills and empties the promoted buffers by their {@code Copies}.
 */
package dev.polyhedra.codegen.lower.device;
