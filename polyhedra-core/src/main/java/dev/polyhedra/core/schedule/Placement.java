package dev.polyhedra.core.schedule;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import java.util.ArrayList;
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

  /** Returns placements as a map from instances to times in one anonymous tuple. */
  public static UnionMap toMap(List<Placement> placements) {
    List<IntegerMap> maps = new ArrayList<>();
    for (Placement placement : placements) {
      IntegerSet instances = placement.instances();
      Tuple times = Tuple.anonymous(placement.time().size());
      maps.add(
          IntegerMap.function(instances.tuple(), times, placement.time())
              .intersectDomain(instances));
    }
    return UnionMap.of(maps);
  }
}
