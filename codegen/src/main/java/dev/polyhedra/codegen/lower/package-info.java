/**
 * Turns a plan and its loops into IR again, now with guards, buffers, vectors and threads. All is
 * decided here: the printers and the interpreter take the result as it is.
 *
 * <p>{@link dev.polyhedra.codegen.lower.Lowering} writes a region for the processor, from top to
 * bottom. Each package below it uses only those before it:
 *
 * <ol>
 *   <li>{@code guard}: arithmetic that cannot overflow, and the tests of a guard;
 *   <li>{@code region}: the result, and ways to join several;
 *   <li>{@code tree}: questions about generated loops;
 *   <li>{@code rewrite}: passes over lowered IR;
 *   <li>{@code storage}: where arrays and temporaries are;
 *   <li>{@code entry}: the function that tests a SCoP's assumptions;
 *   <li>{@code packing}: the code of micro-kernels;
 *   <li>{@code loops}: loops, statements, threads and strips;
 *   <li>{@code device}: kernels for a GPU, and the host code around them.
 * </ol>
 *
 * <p>Each value is computed by the same operations in the same order as in the original, unless the
 * plan reassociates. The payloads of NaNs, {@code errno} and the exception flags are not preserved.
 */
package dev.polyhedra.codegen.lower;
