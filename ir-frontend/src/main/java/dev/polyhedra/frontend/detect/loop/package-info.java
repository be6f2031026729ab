/**
 * Finds the trips of one loop, and what each counter holds at the start of each.
 *
 * <p>{@code LoopShape} rehearses a trip from symbolic values. A counter then is one of the {@code
 * Inductions}, which change by the same amount each time; of the {@code Rotations}, which come back
 * after a few trips; or of the {@code Laggards}, which keep what an earlier trip computed. The loop
 * ends on the first trip that fails its condition or meets one of its {@code Breaks}.
 *
 * <p>A rehearsal drops its hazards, since the walk meets them again on the trips that do run. A
 * counter whose step varies is not followed, as {@code *p++} in a triangular nest.
 */
package dev.polyhedra.frontend.detect.loop;
