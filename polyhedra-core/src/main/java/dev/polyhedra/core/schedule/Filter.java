package dev.polyhedra.core.schedule;

import dev.polyhedra.core.sets.UnionSet;

/** Lets only the given instances through: usually whole statements, but any set will do. */
public record Filter(UnionSet instances, ScheduleNode child) implements ScheduleNode {}
