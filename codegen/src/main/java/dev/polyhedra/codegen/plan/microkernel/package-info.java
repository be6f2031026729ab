/**
 * Statements as register tiles see them.
 *
 * <p>An {@code Accumulation} is a statement as pure expressions. {@code Operands} takes it apart
 * along two parallel loops, the rows and the columns, and a {@code MicroKernel} adds the loops that
 * are summed over. Each sum is loaded from its element, takes its terms in the original order and
 * is stored again, so the bits do not change and the operators do not matter: products,
 * convolutions, distances and min-plus products all qualify. What is left beside the operands runs
 * in spare lanes too, and on both sides of a choice, so it must not be able to trap.
 */
package dev.polyhedra.codegen.plan.microkernel;
