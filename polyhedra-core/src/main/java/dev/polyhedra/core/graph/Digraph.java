package dev.polyhedra.core.graph;

import dev.polyhedra.core.meter.Meter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A directed graph on the vertices 0, 1, ..., of which there are at most some hundreds. */
public final class Digraph {
  /** For each vertex, those with a path to it, itself included. Kept transitively closed. */
  private final BitSet[] ancestors;

  /** Creates the graph without edges. */
  public Digraph(int vertices) {
    ancestors = new BitSet[vertices];
    for (int v = 0; v < vertices; v++) {
      ancestors[v] = new BitSet();
      ancestors[v].set(v);
    }
  }

  /** Returns whether a path leads from one vertex to another. */
  public boolean leads(int source, int target) {
    return ancestors[target].get(source);
  }

  /** Adds an edge. */
  public void add(int source, int target) {
    if (!leads(source, target)) {
      Meter.current().spend(1 + ancestors.length / 8);
      for (BitSet row : ancestors) {
        if (row.get(target)) {
          row.or(ancestors[source]);
        }
      }
    }
  }

  /**
   * Returns the strongly connected components in topological order, with element {@code v} of a
   * list in the place of vertex {@code v}. Of those that could come next, it takes the one with the
   * least vertex.
   */
  public <T> List<List<T>> components(List<T> elements) {
    List<BitSet> waiting = new ArrayList<>();
    BitSet unplaced = new BitSet();
    for (int v = 0; v < ancestors.length; v = unplaced.nextClearBit(v)) {
      BitSet component = new BitSet();
      for (int u = v; u >= 0; u = ancestors[v].nextSetBit(u + 1)) {
        component.set(u, leads(v, u));
      }
      unplaced.or(component);
      waiting.add(component);
    }
    List<List<T>> ordered = new ArrayList<>();
    while (!waiting.isEmpty()) {
      int next = 0;
      while (!isReady(waiting.get(next), unplaced)) {
        next++;
      }
      BitSet component = waiting.remove(next);
      unplaced.andNot(component);
      List<T> members = new ArrayList<>();
      for (int v = component.nextSetBit(0); v >= 0; v = component.nextSetBit(v + 1)) {
        members.add(elements.get(v));
      }
      ordered.add(members);
    }
    return ordered;
  }

  private boolean isReady(BitSet component, BitSet unplaced) {
    BitSet awaited = (BitSet) ancestors[component.nextSetBit(0)].clone();
    awaited.andNot(component);
    return !awaited.intersects(unplaced);
  }
}
