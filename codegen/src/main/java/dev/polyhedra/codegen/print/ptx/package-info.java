/**
 * Prints kernels as PTX that computes the bits that C computes on x86-64.
 *
 * <p>{@code PtxPrinter} asks {@code Obstacles} what the GPU cannot do. {@code KernelPrinter} then
 * has {@code Statements}, {@code Loops} and {@code Expressions} add instructions to a {@code Code},
 * of which {@code Listing} writes the useful ones. On the way:
 *
 * <ul>
 *   <li>integers stay {@code Linear} sums with known ranges until a register needs them, so tile
 *       origins cancel, constants go into addresses, and what fits 32 bits is computed in 32;
 *   <li>short loops are unrolled, and a local array with constant subscripts lives in registers;
 *   <li>each value is computed and loaded once, between stores and barriers;
 *   <li>arithmetic leaves short branches, and what is left of them is predicated.
 * </ul>
 *
 * <p>Every floating operation names its rounding, since ptxas fuses those that do not. The sign and
 * payload of a NaN may differ from the processor's. {@code MathFunctions} are C files among the
 * resources, which the C reader turns into IR. The bounds of the approximate ones are tested, not
 * proved.
 */
package dev.polyhedra.codegen.print.ptx;
