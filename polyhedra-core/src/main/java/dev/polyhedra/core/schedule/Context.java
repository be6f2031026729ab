package dev.polyhedra.core.schedule;

import dev.polyhedra.core.sets.IntegerSet;

/**
 * Promises something of the parameters, which the code for the subtree may rely on.
 *
 * @param parameters the values that they can have where the subtree runs
 */
public record Context(IntegerSet parameters, ScheduleNode child) implements ScheduleNode {}
