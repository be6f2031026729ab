package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.graph.Digraph;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerMap;
import java.util.ArrayList;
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

  OpenDependences(List<Edge> edges) {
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
          edges.add(new Edge(piece.where(known), constraints, Roles.DEPENDENCE));
        }
      }
    }
    return new OpenDependences(edges);
  }

  List<Edge> edges() {
    return edges;
  }

  /** Returns the edges whose source has to come first. */
  List<Edge> orderingEdges() {
    List<Edge> ordering = new ArrayList<>();
    for (Edge edge : edges) {
      if (edge.roles().order()) {
        ordering.add(edge);
      }
    }
    return ordering;
  }

  /** Returns whether a band that reorders live ranges may reverse some edge. */
  boolean hasConditional() {
    for (Edge edge : edges) {
      if (edge.roles().areConditional()) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether none is open, so that any order is legal from here on. */
  public boolean isEmpty() {
    return orderingEdges().isEmpty();
  }

  /** Returns those that begin and end in the given statements. */
  public OpenDependences among(Set<String> statements) {
    Meter.current().spend(edges.size());
    List<Edge> kept = new ArrayList<>();
    List<Edge> stretched = new ArrayList<>();
    for (Edge edge : edges) {
      boolean begins = statements.contains(edge.source());
      boolean ends = statements.contains(edge.target());
      if (begins && ends) {
        kept.add(edge);
      } else if ((begins || ends) && edge.roles().liveRange().isPresent()) {
        stretched.add(edge);
      }
    }
    return new OpenDependences(LiveRanges.protect(kept, stretched));
  }

  /** Returns those among the instances for which a value is not negative. */
  OpenDependences where(Member bound) {
    List<Edge> kept = new ArrayList<>();
    for (Edge edge : edges) {
      Edge part = edge.where(bound);
      if (part != null) {
        kept.add(part);
      }
    }
    return new OpenDependences(kept);
  }

  /** Returns whether one leads from some of the first statements to some of the second. */
  public boolean leads(Set<String> sources, Set<String> targets) {
    Meter.current().spend(edges.size());
    for (Edge edge : edges) {
      if (sources.contains(edge.source()) && targets.contains(edge.target())) {
        return true;
      }
    }
    return false;
  }

  /** Returns the edges that have one end in the given statements and the other outside. */
  List<Edge> crossing(Set<String> statements) {
    List<Edge> crossing = new ArrayList<>();
    for (Edge edge : edges) {
      if (statements.contains(edge.source()) != statements.contains(edge.target())) {
        crossing.add(edge);
      }
    }
    return crossing;
  }

  /** Returns those that stay open in one iteration of the member's loop. */
  public OpenDependences inside(Member member) {
    return inside(List.of(member));
  }

  OpenDependences inside(List<Member> band) {
    List<Edge> kept = new ArrayList<>();
    for (Edge edge : edges) {
      Edge tied = edge;
      for (int k = 0; k < band.size() && tied != null; k++) {
        tied = tied.inside(band.get(k));
      }
      if (tied != null) {
        kept.add(tied);
      }
    }
    OpenDependences open = new OpenDependences(kept);
    if (!open.hasConditional()) {
      return open;
    }
    List<Edge> stretched = new ArrayList<>();
    for (Edge edge : edges) {
      stretched.addAll(LiveRanges.stretchedParts(edge, band));
    }
    return new OpenDependences(LiveRanges.protect(kept, stretched));
  }

  /** Returns whether the member's loop may come here: it runs no target before its source. */
  public boolean respects(Member member) {
    for (Edge edge : edges) {
      if (edge.roles().order() && !edge.isRespectedBy(member)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the member's loop would be parallel here. */
  public boolean isCoincident(Member member) {
    for (Edge edge : edges) {
      if (edge.roles().include(Roles.COINCIDENCE) && !edge.isTiedBy(member)) {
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
      if (source != null && target != null && edge.roles().order()) {
        graph.add(source, target);
      }
    }
    return graph.components(names);
  }
}
