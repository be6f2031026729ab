/**
 * The algorithms on sets and maps, which are both a {@code Relation}: a union of polyhedra in one
 * {@code Space}. Each algorithm is one class, and is written once.
 *
 * <p>Existential variables have no definitions. A piece is a polyhedron whose last columns, the
 * <em>locals</em>, are quantified, so to project is to move a column. Where an operation needs
 * floors, as {@code Subtraction} does, {@code Floors} recognises them from pairs of bounds, and
 * {@code Quantifiers} sends what is left through parametric programming.
 *
 * <ul>
 *   <li>From and to expressions: {@code Encoder}, {@code Decoder}.
 *   <li>Moving columns: {@code Relation}, {@code Shapes}, {@code Products}.
 *   <li>Simplifying: {@code Pieces}, {@code Coalescer}, {@code Gist}.
 *   <li>Points and optima: {@code Points}, {@code Scan}, {@code Lexicographic}, {@code Piecewise}.
 *   <li>Supersets: {@code AffineHull}, {@code Hulls} and {@code Duals} over a {@code Frame}, and
 *       the cheap {@code Approximations}.
 *   <li>Paths: {@code Closure}, over {@code PathMatrix}, {@code ExactClosure} and {@code StepSums}.
 * </ul>
 */
package dev.polyhedra.core.relation;
