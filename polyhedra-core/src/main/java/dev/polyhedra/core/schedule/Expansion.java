package dev.polyhedra.core.schedule;

import dev.polyhedra.core.sets.UnionMap;

/**
 * Replaces each instance of some statements by a group of others, which the subtree orders.
 *
 * @param groups from an instance to its group; no two groups overlap. Statements that it does not
 *     mention stay as they are.
 */
public record Expansion(UnionMap groups, ScheduleNode child) implements ScheduleNode {}
