package dev.polyhedra.core.schedule;

/** The end of a branch. Instances that are still tied here may run in any order. */
public record Leaf() implements ScheduleNode {}
