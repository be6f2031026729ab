/**
 * Typed expressions become IR, in which side effects are statements.
 *
 * <p>{@code Lowering} does scalars and {@code Aggregates} small structures and complex numbers.
 * {@code VariableLengths} evaluates each length of an array once. Where C leaves an order open, one
 * is chosen, and {@code Sequencing} notes on each call what another compiler might order otherwise.
 */
package dev.polyhedra.frontend.c.lowering;
