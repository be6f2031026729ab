/**
 * {@code bin/benchmark}: figures from whole programs and real compilers.
 *
 * <p>{@code Comparison} picks one measurement: {@code CodeSpeed} with its {@code Roofline}, {@code
 * CompileTime}, {@code CcTime}, {@code SymbolicSpeed}, {@code TunedSpeed}, {@code TunerOverhead},
 * {@code JitSpeed} or {@code ProfileAccuracy}. Each takes its commands from {@code Settings}, runs
 * them through {@code Runner} and prints a {@code Table}. What is compared runs in turns, so that a
 * busy spell slows all alike, and never touches the history or the cache of the user.
 */
package dev.polyhedra.benchmarks.peers;
