package dev.polyhedra.core.schedule;

/** Labels a subtree. It has no effect on the order, and reappears around the generated loops. */
public record Mark(String label, ScheduleNode child) implements ScheduleNode {}
