/**
 * Writes the tests at the start of a region's {@code Entry}. They read only memory that the
 * original reads, so their order matters:
 *
 * <ol>
 *   <li>the limits on the parameters, and the loads of the loops' bounds ({@code Preparations});
 *   <li>whether the sizes repay the new code;
 *   <li>the other loads, each once nothing that the original writes first can change the way to it,
 *       and the scans of indices ({@code IndexScan});
 *   <li>that subscripts stay within their rows, and no counter wraps;
 *   <li>that what is written overlaps nothing else;
 *   <li>the same for rows behind pointers ({@code RowGuard}).
 * </ol>
 *
 * <p>A {@code Probe} takes only the first steps, to read the values that a running program watches.
 */
package dev.polyhedra.codegen.lower.entry;
