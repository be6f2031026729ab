/**
 * What one attempt at a SCoP knows. A {@code Candidate} starts from the {@code Concessions} of
 * earlier attempts, and gathers:
 *
 * <ul>
 *   <li>the {@code Assumptions} that rule out each {@code Hazard};
 *   <li>the {@code InvariantLoads}, {@code EarlyCalls}, {@code Scans} of indices and {@code
 *       RowLengths}, which become inputs;
 *   <li>the {@code RowTables}, whose rows count as one array each;
 *   <li>the {@code Timeline} of each {@code Incident}, by which the guard's loads are ordered.
 * </ul>
 *
 * <p>A {@code Draft} is a statement whose accesses are still {@code Reference}s: addresses, without
 * shapes.
 */
package dev.polyhedra.frontend.detect.candidate;
