/**
 * Confirms that a rewrite of a SCoP keeps its results.
 *
 * <p>The legality check holds a plan to the dependences of its own SCoP, so it takes for granted
 * whatever rewrite has made that. {@code Equivalence} closes the gap, for all values of the
 * parameters. It splits each statement into its {@code Event}s, finds the {@code Sources} of every
 * read and of every result before and after, and compares them.
 *
 * <p>It takes the bodies of pieces on trust, as far as their local variables go. Reductions whose
 * terms change their order have another flow of values, and are beyond it: partial results, and
 * tables over intervals.
 */
package dev.polyhedra.codegen.plan.check;
