/**
 * Counts the points of parametric sets by Barvinok's method, and bounds the resulting polynomials.
 * From {@code Counting}:
 *
 * <ol>
 *   <li>The pieces are made disjoint, and {@code Lifting} turns each floor into a variable.
 *   <li>{@code Fibres} solves equalities, drops variables with a constant number of values, and
 *       splits the rest into independent factors.
 *   <li>{@code Chambers} finds the parametric vertices.
 *   <li>{@code Cone} decomposes each vertex's cone into unimodular ones, with signs.
 *   <li>{@code VertexTerms} sums them by Brion's theorem.
 * </ol>
 *
 * <p>For a fixed number of variables, the time for a piece is polynomial in the number of digits of
 * its coefficients. It grows exponentially with the number of variables that constraints tie
 * together, and each floor is one more. An existential variable that is no floor goes through
 * parametric programming first, whose work can grow with the coefficients themselves.
 */
package dev.polyhedra.core.counting;
