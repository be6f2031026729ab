package dev.polyhedra.core.yaml.tree;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each tuple of a task file a name of its own. A schedule tree knows statements by name, but
 * isl's tuples may have none, or share one, as {@code [S[i] -> r0[]]} and {@code [S[i] -> r1[]]}.
 */
public final class StatementNames {
  private final Map<Tuple, Tuple> named = new HashMap<>();
  private final Map<String, Tuple> originals = new HashMap<>();

  /** Returns a tuple of the same shape, whose name no other has. */
  public Tuple named(Tuple original) {
    return named.computeIfAbsent(original, this::alias);
  }

  /** Returns a further tuple that stands for the original, under a name that is new. */
  Tuple alias(Tuple original) {
    String name = original.name();
    if (name.isEmpty() || originals.containsKey(name)) {
      name += "#" + originals.size(); // no name in a file has this sign
    }
    originals.put(name, original);
    return original.withName(name);
  }

  /** Renames the statements of a union. */
  public UnionSet named(UnionSet sets) {
    List<IntegerSet> renamed = new ArrayList<>();
    for (IntegerSet set : sets.sets()) {
      renamed.add(set.withTuple(named(set.tuple())));
    }
    return UnionSet.of(renamed);
  }

  /** Returns the tuple as the file has it. */
  public Tuple original(String name) {
    Tuple original = originals.get(name);
    if (original == null) {
      throw new IllegalArgumentException("there is no statement " + name);
    }
    return original;
  }

  /** Returns sets in the tuples that the file has. */
  public UnionSet original(UnionSet sets) {
    List<IntegerSet> renamed = new ArrayList<>();
    for (IntegerSet set : sets.sets()) {
      renamed.add(set.withTuple(original(set.tuple().name())));
    }
    return UnionSet.of(renamed);
  }

  /** Returns when the instances of a tree run, in the tuples that the file has. */
  public List<Placement> placements(Schedule schedule) {
    List<Placement> placements = new ArrayList<>();
    for (Placement placement : schedule.placements()) {
      IntegerSet named = placement.instances();
      IntegerSet instances = named.withTuple(original(named.tuple().name()));
      placements.add(new Placement(instances, placement.time(), placement.unordered()));
    }
    return placements;
  }
}
