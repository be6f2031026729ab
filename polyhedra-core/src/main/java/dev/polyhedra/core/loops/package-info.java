/**
 * Generated loops: a {@code LoopNode} is a tree of loops and conditions around statement instances,
 * over the expressions of {@code Expr}.
 *
 * <p>Expressions are over mathematical integers. {@code Magnitude} bounds every intermediate value,
 * last counter value and trip count, given bounds on the parameters, so that a caller can prove
 * that machine integers will do.
 */
package dev.polyhedra.core.loops;
