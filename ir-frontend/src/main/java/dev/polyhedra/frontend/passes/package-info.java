/**
 * Analyses and rewritings of whole functions, which serve every reader. Readers only lower.
 *
 * <ul>
 *   <li>{@code Usage} and {@code Liveness} tell how and where variables are used.
 *   <li>{@code Normaliser} turns {@code continue}, {@code switch} and {@code do ... while (0)} into
 *       conditions. {@code Exits} then makes checks of the ways out of loops. Detection starts with
 *       these two.
 *   <li>{@code Constants} specialises code for known values, {@code Splitting} takes structures
 *       apart, and {@code DeadValues} removes what that leaves over.
 *   <li>{@code CopyLoops} writes out {@code memcpy} and {@code memset}.
 * </ul>
 *
 * <p>Each pass keeps a function's meaning, and the origins of its statements, so that new code can
 * take the place of the user's text.
 */
package dev.polyhedra.frontend.passes;
