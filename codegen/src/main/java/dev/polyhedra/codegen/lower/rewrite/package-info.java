/**
 * Passes over lowered IR, which need neither the SCoP nor the solver.
 *
 * <p>{@code Substitution}, {@code Unread} and {@code Outliner} serve all lowerings. {@code
 * Stretches} and {@code AlignedRows} rewrite innermost loops, by what {@code LoopBody} finds in
 * them. {@code SharedLoops} has the forms of a loop that threads divide.
 */
package dev.polyhedra.codegen.lower.rewrite;
