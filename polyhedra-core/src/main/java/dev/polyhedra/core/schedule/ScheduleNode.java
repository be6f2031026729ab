package dev.polyhedra.core.schedule;

/**
 * A node of a schedule tree. It orders the statement instances that reach it; those that it leaves
 * tied are ordered by the nodes below. Nodes are immutable.
 */
public sealed interface ScheduleNode
    permits Leaf,
        Sequence,
        Filter,
        Mark,
        Band,
        Tiles,
        Isolation,
        Context,
        Guard,
        Extension,
        Expansion {}
