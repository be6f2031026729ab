/**
 * A lowered {@code Region}: functions of its live values, which name nothing else of the user's.
 * Tuning, the GPU, LLVM IR and specialising all use this one boundary.
 *
 * <p>For an entry named {@code f}, the functions are:
 *
 * <ul>
 *   <li>{@code f_guarded}: the guard and all after it, if {@code f} itself only turns tiny calls
 *       away;
 *   <li>{@code f_team}: what every thread runs;
 *   <li>{@code f_part1}, ...: what one thread runs without waiting, with restricted pointers;
 *   <li>{@code f_tiny}: the original loops at {@code FixedSizes};
 *   <li>{@code f_gpu} and {@code f_cpu}: the {@code Alternatives};
 *   <li>{@code f_v1}, ... and {@code f_any}: the versions and the general code of a {@code
 *       Selection}.
 * </ul>
 *
 * <p>An entry that gives a positive outcome has changed nothing, so the original can still run.
 */
package dev.polyhedra.codegen.lower.region;
