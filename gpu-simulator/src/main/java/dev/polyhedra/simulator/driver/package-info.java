/**
 * Lets real programs use the simulator. {@code libcuda.c} stands in for NVIDIA's driver, and
 * forwards each call over named pipes to a {@code SimulatedGpu}, where a {@code Conversation}
 * serves each {@code Program} with a {@code Driver} and a device of its own.
 *
 * <p>A fault or a {@code Misuse} ends the program at once, so that no fallback to the CPU can hide
 * it. A leak is only reported. These variables are read from each program's environment:
 *
 * <ul>
 *   <li>{@code SIMULATED_GPU_FAIL}: {@code driver}, {@code device}, or calls such as {@code
 *       cuMemAlloc:2}, {@code any:5+}, {@code cuMemcpyDtoH:1:half} and {@code
 *       cuLaunchKernel:2:sticky}, with commas between them;
 *   <li>{@code SIMULATED_GPU_MEMORY}: the device's bytes;
 *   <li>{@code SIMULATED_GPU_GRID}: the largest grid, as {@code 3,2,1};
 *   <li>{@code SIMULATED_GPU_ARCH}: the architecture, as {@code 75}.
 * </ul>
 */
package dev.polyhedra.simulator.driver;
