package dev.polyhedra.core.loops;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import java.util.ArrayList;
import java.util.BitSet;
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

  List<List<Span>> groups(List<Span> spans) {
    BitSet[] ancestors = ancestors(spans);
    List<List<Span>> groups = new ArrayList<>();
    BitSet waiting = new BitSet();
    waiting.set(0, spans.size());
    while (!waiting.isEmpty()) {
      // The first span's earliest ancestor: one that every waiting ancestor of its own follows.
      int leader = waiting.nextSetBit(0);
      for (int i = leader; i >= 0; i = waiting.nextSetBit(i + 1)) {
        leader = ancestors[leader].get(i) && !ancestors[i].get(leader) ? i : leader;
      }
      List<Span> group = new ArrayList<>();
      for (int i = waiting.nextSetBit(0); i >= 0; i = waiting.nextSetBit(i + 1)) {
        if (ancestors[leader].get(i)) {
          group.add(spans.get(i));
          waiting.clear(i);
        }
      }
      groups.add(group);
    }
    return groups;
  }

  /** Returns for each span those with a path to it. No edge that paths imply is tested. */
  private BitSet[] ancestors(List<Span> spans) {
    int count = spans.size();
    Budget.current().spend((long) count * count);
    BitSet[] ancestors = new BitSet[count];
    for (int i = 0; i < count; i++) {
      ancestors[i] = new BitSet();
      ancestors[i].set(i);
    }
    for (int i = 1; i < count; i++) {
      for (int j = i - 1; j >= 0; j--) {
        link(spans, j, i, ancestors);
        link(spans, i, j, ancestors);
      }
    }
    return ancestors;
  }

  private void link(List<Span> spans, int from, int to, BitSet[] ancestors) {
    if (!ancestors[to].get(from) && mayPrecede(spans.get(from), spans.get(to))) {
      for (BitSet set : ancestors) {
        if (set.get(to)) {
          set.or(ancestors[from]);
        }
      }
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
