/**
 * Checks random operations on sets and maps against isl.
 *
 * <p>{@code RandomCases} draws a {@code Case}: a {@code Call} of the calculator, and its operands.
 * The call says what must be true of any right answer, as questions that the {@code Judge} puts to
 * isl. So answers are judged by their meaning, and Polyhedra never vouches for itself. A {@code
 * Trial} gives the verdict, and shrinks a case that fails.
 */
package dev.polyhedra.stress.solver;
