/**
 * Finds the values that would change what can be done with a nest, and puts assumptions about them
 * to use. It works on the nest's code and needs no model, so it serves refused nests too.
 *
 * <p>{@code Knowables} is the way in. {@code Inputs} finds the integers that a nest reads and does
 * not change, {@code Names} what users call them, and {@code Roles} why they matter. A user's
 * {@code Assumption} has cases, and each case gives a nest a {@code Premise}. All of that is
 * guesswork, which the version's guard confirms. {@code FirstReads} alone must be right: it says
 * which places can be read before a nest that has no model.
 *
 * <p>{@code Unroller} marks the lowered code of a version that is best written out. {@code Encoder}
 * and {@code Decoder} carry a nest in the program that may have it compiled again.
 */
package dev.polyhedra.codegen.specialise;
