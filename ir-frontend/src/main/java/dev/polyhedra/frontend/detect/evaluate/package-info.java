/**
 * Finds the values of expressions at one place in a nest.
 *
 * <p>The {@code Evaluator} takes what is affine: counters, constants and unchanging integers, with
 * sums, choices, conversions, and products, quotients, shifts and masks by constants. Any
 * arithmetic on unchanging values alone becomes a parameter. It leaves operators to {@code
 * Arithmetic}, pointers to {@code Addresses}, their comparisons to {@code Differences}, and {@code
 * fmin} and its like to {@code WholeNumbers}.
 *
 * <p>Two users need less than an affine value. {@code Checks} need only be ruled out, if need be by
 * the {@code Lengths} of rows. A subscript needs only limits, which {@code Unknowns} finds; its
 * statement still computes the address as written.
 *
 * <p>Evaluating assumes nothing. An evaluator lists the incidents on which its results rest, and
 * its caller notes them if it uses the results.
 */
package dev.polyhedra.frontend.detect.evaluate;
