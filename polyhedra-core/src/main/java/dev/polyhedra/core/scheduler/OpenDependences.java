package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The dependences that are still open at some point of a schedule tree: those whose two instances
 * both reach that point, and are tied by the nodes above. Whoever builds a tree carries one down
 * with it, by {@link #among} at a filter and {@link #inside} at a loop. Values are immutable.
 */
public final class OpenDependences {
  private final List<Edge> edges;

  private OpenDependences(List<Edge> edges) {
    this.edges = edges;
  }

  /** Returns the dependences at the root, where all are open. */
  public static OpenDependences of(Dependences dependences) {
    return of(dependences, List.of());
  }

  /** As {@link #of(Dependences)}, but only where some constraints on the parameters hold. */
  static OpenDependences of(Dependences dependences, List<Constraint> known) {
    Set<List<Object>> seen = new HashSet<>();
    List<Edge> edges = new ArrayList<>();
    for (Dependence dependence : dependences.all()) {
      for (IntegerMap piece : dependence.pairs().pieces()) {
        List<List<Constraint>> constraints = piece.constraints();
        if (seen.add(List.of(dependence.source(), dependence.target(), constraints))) {
          edges.add(new Edge(piece.where(known), constraints));
        }
      }
    }
    return new OpenDependences(edges);
  }

  List<Edge> edges() {
    return edges;
  }

  /** Returns whether none is open, so that any order is legal from here on. */
  public boolean isEmpty() {
    return edges.isEmpty();
  }

  /** Returns those that begin and end in the given statements. */
  public OpenDependences among(Set<String> statements) {
    return between(statements, statements);
  }

  OpenDependences between(Set<String> sources, Set<String> targets) {
    List<Edge> kept = new ArrayList<>();
    for (Edge edge : edges) {
      if (sources.contains(edge.source()) && targets.contains(edge.target())) {
        kept.add(edge);
      }
    }
    return new OpenDependences(kept);
  }

  /** Returns those that stay open in one iteration of the member's loop. */
  public OpenDependences inside(Member member) {
    List<Edge> kept = new ArrayList<>();
    for (Edge edge : edges) {
      Edge tied = edge.inside(member);
      if (tied != null) {
        kept.add(tied);
      }
    }
    return new OpenDependences(kept);
  }

  /** Returns whether the member's loop may come here: it runs no target before its source. */
  public boolean respects(Member member) {
    for (Edge edge : edges) {
      if (!edge.isRespectedBy(member)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the member's loop would be parallel here. */
  public boolean isCoincident(Member member) {
    for (Edge edge : edges) {
      if (!edge.isTiedBy(member)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Splits statements into the smallest groups that can run one after the other. Each group, and
   * the groups where the dependences leave a choice, keep the order of the argument.
   */
  public List<List<String>> components(Collection<String> statements) {
    List<String> names = List.copyOf(statements);
    Map<String, Integer> numbers = new HashMap<>();
    for (String name : names) {
      numbers.put(name, numbers.size());
    }
    Digraph graph = new Digraph(names.size());
    for (Edge edge : edges) {
      Integer source = numbers.get(edge.source());
      Integer target = numbers.get(edge.target());
      if (source != null && target != null) {
        graph.add(source, target);
      }
    }
    List<List<String>> components = new ArrayList<>();
    for (BitSet component : graph.components()) {
      List<String> group = new ArrayList<>();
      for (int k = component.nextSetBit(0); k >= 0; k = component.nextSetBit(k + 1)) {
        group.add(names.get(k));
      }
      components.add(group);
    }
    return components;
  }
}
