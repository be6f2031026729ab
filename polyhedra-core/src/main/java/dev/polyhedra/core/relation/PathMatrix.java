package dev.polyhedra.core.relation;

import dev.polyhedra.core.meter.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The paths between disjoint sets of points, the nodes, by Floyd and Warshall's method as Kelly,
 * Pugh, Rosser and Shpeisman use it ("Transitive closure of infinite graphs and its applications").
 * Once paths may pass through every node, the entries are the transitive closure.
 */
final class PathMatrix {
  /** By source and then by target, the paths so far. None is empty. */
  private final Map<Integer, Map<Integer, Relation>> rows = new TreeMap<>();

  /** Adds paths from one node to another. */
  void add(int source, int target, Relation paths) {
    if (!paths.isEmpty()) {
      Map<Integer, Relation> row = rows.computeIfAbsent(source, unused -> new TreeMap<>());
      Relation earlier = row.get(target);
      row.put(target, Coalescer.coalesce(earlier == null ? paths : earlier.union(paths)));
    }
  }

  /** Returns the paths so far from a node to itself, if there are any. */
  @Nullable Relation loopAt(int node) {
    return rows.getOrDefault(node, Map.of()).get(node);
  }

  /** Adds the paths through a node, given the closure of its {@linkplain #loopAt loop}. */
  void passThrough(int node, @Nullable Relation repeated) {
    Map<Integer, Relation> leaving = rows.get(node);
    if (leaving == null) {
      return;
    }
    if (repeated != null) {
      leaving.remove(node);
      for (Map.Entry<Integer, Relation> exit : new TreeMap<>(leaving).entrySet()) {
        add(node, exit.getKey(), repeated.apply(exit.getValue()));
      }
      leaving.put(node, repeated);
    }
    Meter.current().spend(rows.size());
    for (Map.Entry<Integer, Map<Integer, Relation>> row : rows.entrySet()) {
      Relation arriving = row.getValue().get(node);
      if (arriving != null && row.getKey() != node) {
        for (Map.Entry<Integer, Relation> exit : leaving.entrySet()) {
          add(row.getKey(), exit.getKey(), arriving.apply(exit.getValue()));
        }
      }
    }
  }

  /** Returns all paths so far. */
  List<Relation> entries() {
    List<Relation> entries = new ArrayList<>();
    for (Map<Integer, Relation> row : rows.values()) {
      entries.addAll(row.values());
    }
    return entries;
  }
}
