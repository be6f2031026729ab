package dev.polyhedra.core.schedule;

import dev.polyhedra.core.sets.IntegerSet;

/**
 * Runs the subtree only where a condition holds.
 *
 * @param condition over the parameters and the values of the members above, outermost first
 */
public record Guard(IntegerSet condition, ScheduleNode child) implements ScheduleNode {}
