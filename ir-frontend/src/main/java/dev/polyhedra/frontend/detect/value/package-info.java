/**
 * The symbolic values that detection computes with. They know nothing of one attempt but its {@code
 * Symbols}.
 *
 * <ul>
 *   <li>A {@code Formula} is a set of iterations, a {@code Scope} those that reach a place, and a
 *       {@code Condition} says where a test holds and fails.
 *   <li>A {@code Sum} is an integer or an address: a {@code Polynomial} in which at most one factor
 *       of each term varies. A value is a list of {@code Piece}s, and a counter has a {@code
 *       Binding}.
 *   <li>A {@code Division} finds the strides in sums. {@code Products} and {@code Invariants} make
 *       parameters of what does not vary, in code that cannot overflow or fault.
 * </ul>
 *
 * <p>A piece that is not exact agrees with its value only in the bits of its type. Wrapping
 * arithmetic keeps that true, so nothing is assumed until the value is compared, divided or
 * widened.
 */
package dev.polyhedra.frontend.detect.value;
