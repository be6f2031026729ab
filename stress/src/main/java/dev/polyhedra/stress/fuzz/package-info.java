/**
 * Fuzzing of the readers. Whatever the text, the outcome must be a result or a clear error.
 *
 * <ol>
 *   <li>A {@code Format} cuts real files into small seeds, with the help of {@code Slices}.
 *   <li>{@code Mutator} changes a seed's tokens, as the format's {@code Phrasebook} suggests.
 *   <li>The format reads the mutant, under the {@code Watchdog}. A share of those that are valid
 *       goes on through the optimiser, and what comes out must satisfy the compiler.
 *   <li>{@code Breeder} breeds from the mutants that got far, and shrinks those that fail.
 * </ol>
 */
package dev.polyhedra.stress.fuzz;
