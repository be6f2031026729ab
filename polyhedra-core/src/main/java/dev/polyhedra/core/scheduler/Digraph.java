package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.Budget;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A directed graph on the vertices 0, 1, ..., of which there are at most some hundreds. */
final class Digraph {
  /** For each vertex, those with a path to it, itself included. Kept transitively closed. */
  private final BitSet[] ancestors;

  Digraph(int vertices) {
    ancestors = new BitSet[vertices];
    for (int v = 0; v < vertices; v++) {
      ancestors[v] = new BitSet();
      ancestors[v].set(v);
    }
  }

  void add(int source, int target) {
    if (!ancestors[target].get(source)) {
      Budget.current().spend(1 + ancestors.length / 8);
      for (BitSet row : ancestors) {
        if (row.get(target)) {
          row.or(ancestors[source]);
        }
      }
    }
  }

  /**
   * Returns the strongly connected components in topological order. Of those that could come next,
   * it takes the one with the least vertex.
   */
  List<BitSet> components() {
    List<BitSet> waiting = new ArrayList<>();
    BitSet seen = new BitSet();
    for (int v = 0; v < ancestors.length; v = seen.nextClearBit(v)) {
      BitSet component = new BitSet();
      for (int u = v; u >= 0; u = ancestors[v].nextSetBit(u + 1)) {
        component.set(u, ancestors[u].get(v));
      }
      seen.or(component);
      waiting.add(component);
    }
    List<BitSet> ordered = new ArrayList<>();
    BitSet unplaced = seen;
    while (!waiting.isEmpty()) {
      int next = 0;
      while (!isReady(waiting.get(next), unplaced)) {
        next++;
      }
      unplaced.andNot(waiting.get(next));
      ordered.add(waiting.remove(next));
    }
    return ordered;
  }

  private boolean isReady(BitSet component, BitSet unplaced) {
    BitSet awaited = (BitSet) ancestors[component.nextSetBit(0)].clone();
    awaited.andNot(component);
    return !awaited.intersects(unplaced);
  }
}
