/**
 * Decides what moves between the host and a GPU. {@code Traffic} takes the {@code ArrayUse} of each
 * array, and gives a {@code Transfer}. The host's memory is touched only where the original touches
 * it: a read that may not happen keeps the region on the processor, and a store that may not gets
 * {@code StoreFlags}.
 */
package dev.polyhedra.codegen.gpu.transfer;
