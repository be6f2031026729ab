package dev.polyhedra.core.schedule;

import dev.polyhedra.core.sets.UnionMap;

/**
 * Adds instances to each iteration of the bands above, such as copies or barriers.
 *
 * <p>An iteration counts if it holds an instance of a statement that gets as far as this node. The
 * filters below the last band need not pass that very instance: all threads must meet at a barrier,
 * also those that have no work. Above all bands there is always one iteration.
 *
 * @param instances from the values of the members above, outermost first, to what is added there
 */
public record Extension(UnionMap instances, ScheduleNode child) implements ScheduleNode {}
