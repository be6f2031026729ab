/**
 * Exact linear and integer programming. It knows only matrices: a {@code Polyhedron} is two lists
 * of rows.
 *
 * <p>The tableau comes last. Integer emptiness tries, in order:
 *
 * <ol>
 *   <li>one greedy pass for a point, in machine integers ({@code PointGuess});
 *   <li>the eliminations that are exact over the integers ({@code Eliminator}): equalities,
 *       variables bounded on one side, and Fourier-Motzkin with unit coefficients;
 *   <li>a few nodes of {@code BranchAndBound} on a {@code Tableau};
 *   <li>Lenstra's method ({@code PointSearch}, {@code Rounding}, {@code ReducedBasis}), which also
 *       ends on thin and on unbounded sets.
 * </ol>
 *
 * <p>{@code IntegerProgram} and {@code ParametricProgram} find lexicographic minima on a {@code
 * LexTableau}. {@code Redundancy}, {@code FourierMotzkin} and {@code DoubleDescription} reason over
 * the rationals. Floating point decides nothing.
 */
package dev.polyhedra.core.solver;
