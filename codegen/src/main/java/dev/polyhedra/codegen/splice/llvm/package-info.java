/**
 * Puts calls of generated C, or a profile's probes, into the text of a module of LLVM IR.
 *
 * <p>{@code ModuleRewriter} leads the branch into each region through a {@code Diversion}, which
 * calls a weak, hidden function and goes on to the original loops if that declines. Values that the
 * region computes for later code go through {@code Spills}, and {@code Edges} keeps the phi nodes
 * true. {@code StaleAttributes} and {@code StaleAssumptions} remove what the module promised and
 * the new code does not keep. {@code ModuleProbes} puts probes on the edges between loops.
 *
 * <p>New values and blocks all have names, so a function's own numbers stay in sequence.
 */
package dev.polyhedra.codegen.splice.llvm;
