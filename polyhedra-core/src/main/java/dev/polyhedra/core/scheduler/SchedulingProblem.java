package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;

/**
 * What a schedule must do and should do, as pairs of instances. Pairs outside the domain, and those
 * of an instance with itself, ask for nothing.
 *
 * <p>The ends of the last two kinds of pairs may be tagged with a reference, as in {@code [S[i] ->
 * write[]]}. Two pairs are <em>adjacent</em> if one ends where the other begins.
 *
 * @param domain the instances; each statement has a name of its own
 * @param context what is known about the parameters
 * @param validity pairs whose source must run first
 * @param proximity pairs that should run close together
 * @param coincidence pairs that a parallel loop keeps in one iteration
 * @param condition live ranges: from a write to the reads of its value
 * @param conditionalValidity pairs whose source must run first, except in a band that keeps each
 *     adjacent live range within one iteration
 */
public record SchedulingProblem(
    UnionSet domain,
    IntegerSet context,
    UnionMap validity,
    UnionMap proximity,
    UnionMap coincidence,
    UnionMap condition,
    UnionMap conditionalValidity) {}
