package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.graph.Digraph;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.meter.Meter;
import java.util.List;
import java.util.Map;

/**
 * Finds which spans must share a loop, and in which order the loops run. There is an edge from one
 * span to another if some instance of the first may come before some instance of the second; the
 * loops are the strongly connected components of that graph.
 */
final class Ordering {
  private final Scope scope;
  private final Map<String, Integer> ranks;

  /**
   * Prepares to order spans along the scope's counter.
   *
   * @param ranks for some statements, their place within one iteration. It lets {@code s = 0} stay
   *     outside of the loop that sums into {@code s}, although it ties with the first iteration.
   */
  Ordering(Scope scope, Map<String, Integer> ranks) {
    this.scope = scope;
    this.ranks = ranks;
  }

  /** Returns the spans of each loop. No edge that paths imply is tested. */
  List<List<Span>> groups(List<Span> spans) {
    Meter.current().spend((long) spans.size() * spans.size());
    Digraph graph = new Digraph(spans.size());
    for (int i = 1; i < spans.size(); i++) {
      for (int j = i - 1; j >= 0; j--) {
        link(spans, j, i, graph);
        link(spans, i, j, graph);
      }
    }
    return graph.components(spans);
  }

  private void link(List<Span> spans, int from, int to, Digraph graph) {
    if (!graph.leads(from, to) && mayPrecede(spans.get(from), spans.get(to))) {
      graph.add(from, to);
    }
  }

  private boolean mayPrecede(Span first, Span second) {
    Atom counter = scope.counter();
    Affine later = Affine.dimension(0);
    Affine earliest = Affine.of(counter).plus(losesTies(first, second) ? 1 : 0);
    return !scope
        .facts()
        .and(first.shadow())
        .and(second.shadow().substitute(counter, later))
        .and(Inequality.atMost(earliest, later))
        .isContradictory();
  }

  private boolean losesTies(Span first, Span second) {
    if (!first.phase().equals(second.phase())) {
      return first.phase().compareTo(second.phase()) > 0;
    }
    Integer firstRank = ranks.get(first.piece().statement().name());
    Integer secondRank = ranks.get(second.piece().statement().name());
    return firstRank != null && secondRank != null && firstRank > secondRank;
  }
}
