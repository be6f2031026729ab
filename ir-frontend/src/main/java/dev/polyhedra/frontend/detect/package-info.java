/**
 * Finds the SCoPs of a function, whichever reader it comes from.
 *
 * <p>The {@code Detector} starts a {@code Search}, which tries {@code Neighbours} together and then
 * alone. The {@code Screen} refuses what no SCoP may hold. The {@code Modeller} takes the rest
 * through these packages, in this order:
 *
 * <ol>
 *   <li>{@code walk} executes the statements symbolically. It has {@code loop} find the trips of
 *       loops, and {@code evaluate} the values of expressions.
 *   <li>{@code shape} sorts the references into arrays, and finds their dimensions.
 *   <li>{@code guard} orders what is loaded beforehand, and says what must not overlap.
 * </ol>
 *
 * <p>They compute with the types of {@code value}, and note their findings in one {@code
 * candidate}.
 *
 * <p>Detection is optimistic twice. What it cannot prove it assumes, for the guard to test. And an
 * attempt takes all that it can for affine; where that fails, the next one concedes it. Only signed
 * overflow, which has no meaning, is neither ruled out nor tested for.
 *
 * <p>The {@code Classifier} gives each outermost loop its class. An {@code Excerpt} is a nest that
 * is cut out, to be detected again for known values.
 */
package dev.polyhedra.frontend.detect;
