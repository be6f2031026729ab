/**
 * Executes a candidate symbolically, for its statements and their original order.
 *
 * <p>The {@code Walker} turns loops and affine conditions into domains. It has {@code Runs} cut the
 * code between them, and a {@code StatementModeller} make a draft of each part. A condition on data
 * stays inside its statement, whose writes are then uncertain. So does an inner loop whose course
 * is not affine, with at most one more level of loops: see {@code NotStatic}.
 *
 * <p>{@code Foralls} marks the loops that the source declares parallel, and {@code BothSides} finds
 * the loads that are made whatever the data.
 */
package dev.polyhedra.frontend.detect.walk;
