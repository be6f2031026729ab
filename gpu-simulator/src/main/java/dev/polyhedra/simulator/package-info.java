/**
 * Runs PTX without a GPU, finds its mistakes and counts what it does. It is for tests, says nothing
 * about time, and shares no code with Polyhedra's printer. Its own tests run what nvcc made of
 * kernels with known results. It has never been compared with a real GPU.
 *
 * <p>A {@code Device} loads a module: {@code Linker} and the decoders turn each kernel into {@code
 * Step}s. An {@code Execution} then runs the blocks in turn, and their {@code Warp}s from barrier
 * to barrier. Each {@code Access} is checked for its bounds and alignment, and by the {@code Clock}
 * for races, which are found whatever order the threads ran in. A value that nothing has set may be
 * loaded, but may not decide a branch or an address, or be stored to global memory. All these are
 * {@code Fault}s.
 *
 * <p>Where PTX leaves a choice, it makes the one that shows a mistake: a {@code mul} and an {@code
 * add} that name no rounding are fused, an approximation gets its last bit wrong, and a division by
 * zero gives an odd constant.
 *
 * <p>It has no atomics, shuffles, votes, half precision, textures, dynamic shared memory, recursion
 * or streams, and no limit on registers. Memory is sparse, so arrays may pass 2<sup>32</sup>
 * elements.
 */
package dev.polyhedra.simulator;
