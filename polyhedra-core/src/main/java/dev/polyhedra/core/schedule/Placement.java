package dev.polyhedra.core.schedule;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import java.util.List;
import java.util.Set;

/**
 * The instances of one statement that reach one leaf of a tree, and when they run.
 *
 * @param time over the statement's dimensions: a value for each member and each sequence on the way
 *     to the leaf, and then zeros, so that all times of a tree have one length
 * @param unordered the levels of the time that are positions in a sequence whose order is free
 */
public record Placement(IntegerSet instances, List<Affine> time, Set<Integer> unordered) {
  /** Copies the collections. */
  public Placement {
    time = List.copyOf(time);
    unordered = Set.copyOf(unordered);
  }
}
