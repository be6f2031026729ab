/**
 * What each instruction computes for one thread, as an {@code Operation} on the bits of its
 * operands, with all roundings, {@code .ftz} and {@code .sat}. Nothing here knows of warps or
 * memory.
 */
package dev.polyhedra.simulator.arithmetic;
