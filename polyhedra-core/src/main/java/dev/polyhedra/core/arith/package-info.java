/**
 * Exact vectors. Precision belongs to the {@code Row}: it knows the width of its largest entry, so
 * an operation picks machine or big integers before its loop starts, and no algorithm above sees
 * the difference.
 *
 * <p>Rows are immutable. A pivot ({@code Fractions}) replaces only the rows that it changes,
 * polyhedra share rows, and any value is safe to share between threads.
 */
package dev.polyhedra.core.arith;
