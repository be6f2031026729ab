package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerMap;
import java.util.ArrayList;
import java.util.List;

/**
 * The rule for reordering the values that share a temporary (Verdoolaege and Cohen, "Live-range
 * reordering", 2016): a band may reverse a reuse of storage if the live ranges on both sides of it
 * each stay within one iteration of the band. Whatever order the iterations then take, no two of
 * those ranges overlap.
 */
final class LiveRanges {
  private LiveRanges() {}

  /**
   * Returns the edges, with each reuse made binding that borders on a live range which no longer
   * lies within one iteration.
   */
  static List<Edge> protect(List<Edge> edges, List<Edge> stretched) {
    if (stretched.isEmpty()) {
      return edges;
    }
    List<Edge> bound = new ArrayList<>();
    for (Edge edge : edges) {
      boolean isBinding = edge.roles().areConditional() && bordersOnAny(edge, stretched);
      bound.add(isBinding ? edge.with(Roles.VALIDITY) : edge);
    }
    return bound;
  }

  /** Returns the live ranges that a band stretches though it reverses a reuse next to them. */
  static List<Edge> brokenBy(List<Member> band, List<Edge> edges) {
    List<Edge> reversed = new ArrayList<>();
    for (Edge edge : edges) {
      if (edge.roles().areConditional()) {
        for (Member member : band) {
          edge.addReversedPart(member, reversed);
        }
      }
    }
    List<Edge> broken = new ArrayList<>();
    for (Edge edge : reversed.isEmpty() ? reversed : edges) {
      List<Edge> stretched = stretchedParts(edge, band);
      for (Edge reuse : reversed) {
        if (bordersOnAny(reuse, stretched)) {
          broken.add(edge);
          break;
        }
      }
    }
    return broken;
  }

  /** Returns the parts of a live range that leave an iteration of a band. Other edges have none. */
  static List<Edge> stretchedParts(Edge edge, List<Member> band) {
    List<Edge> parts = new ArrayList<>();
    if (edge.roles().liveRange().isPresent()) {
      for (Member member : band) {
        edge.addCarriedPart(member, parts);
        edge.addReversedPart(member, parts);
      }
    }
    return parts;
  }

  private static boolean bordersOnAny(Edge reuse, List<Edge> liveRanges) {
    Meter.current().spend(liveRanges.size());
    Roles.Ends ends = reuse.roles().reuse();
    for (Edge range : liveRanges) {
      Roles.Ends others = range.roles().liveRange();
      if ((others.leadTo(ends) && meet(range.pairs(), reuse.pairs()))
          || (ends.leadTo(others) && meet(reuse.pairs(), range.pairs()))) {
        return true;
      }
    }
    return false;
  }

  private static boolean meet(IntegerMap first, IntegerMap second) {
    return !first.apply(second).isEmpty();
  }
}
