/**
 * The means to write a guard that can neither overflow nor fault.
 *
 * <p>A guard first limits each 64-bit parameter, usually to 2<sup>48</sup>. {@code Arithmetic} then
 * proves of every later expression that it fits its type, or throws {@code OverflowException}, upon
 * which the region is written again under lower limits. {@code Box} bounds the subscripts of an
 * array, {@code Spread} turns them into offsets under any strides, and {@code Guard} compares spans
 * of addresses in 128 bits. {@code Gaps} turns away the calls in which a fused loop would idle.
 *
 * <p>An array counts from the first corner of its box to the last, so interleaved arrays overlap.
 */
package dev.polyhedra.codegen.lower.guard;
