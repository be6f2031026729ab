package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.schedule.LoopKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits a loop that several spans share, so that they need no guards in it.
 *
 * <p>The aim is that of Quilleré, Rajopadhye and Wilde (2000), but the range is cut by one
 * inequality at a time, so the parts are in order from the start. By default only constraints that
 * would become guards are cuts. A bound that merely says when an inner loop is empty needs no
 * guard, and skewed tiles have many of those.
 */
final class Separation {
  /** The factor by which one loop may multiply its statements, given the room to grow. */
  private static final int GROWTH_PER_LOOP = 3;

  /** The most copies of statements that splitting a loop with loops in it may add. */
  private static final int MOST_OUTER_COPIES = 24;

  private final Scope scope;
  private final Ordering ordering;
  private final boolean isThorough;
  private final boolean isInnermost;

  private Separation(Scope scope, Ordering ordering, boolean isThorough, boolean isInnermost) {
    this.scope = scope;
    this.ordering = ordering;
    this.isThorough = isThorough;
    this.isInnermost = isInnermost;
  }

  /** Returns the spans of each of the loops that replace one over all spans, in their order. */
  static List<List<Span>> split(List<Span> spans, LoopKind kind, Ordering ordering, Scope scope) {
    if (spans.size() == 1 || kind == LoopKind.ATOMIC) {
      return List.of(spans);
    }
    boolean isInnermost = true;
    for (Span span : spans) {
      isInnermost &= span.piece().openDimension() < 0;
    }
    boolean isThorough = kind == LoopKind.SEPARATE;
    int limit = isThorough ? Integer.MAX_VALUE : GROWTH_PER_LOOP * spans.size();
    // Guards cost most in an innermost loop, so it is split even when the room is used up.
    if (!isThorough && !isInnermost) {
      limit = Math.min(limit, (int) (scope.growth() * spans.size()));
      limit = Math.min(limit, spans.size() + MOST_OUTER_COPIES);
    }
    return new Separation(scope, ordering, isThorough, isInnermost).split(spans, limit);
  }

  /** Cuts the most crowded loop first, as most of the work is where most statements meet. */
  private List<List<Span>> split(List<Span> spans, int limit) {
    List<List<Span>> loops = new ArrayList<>(List.of(spans));
    List<Boolean> isFinal = new ArrayList<>(List.of(false));
    for (int next = 0; next >= 0; next = mostCrowded(loops, isFinal)) {
      List<Span> loop = loops.get(next);
      Inequality cut = cut(loop);
      List<List<Span>> parts = cut == null ? List.of() : parts(loop, cut);
      if (cut == null || copies(loops) - loop.size() + copies(parts) > limit) {
        isFinal.set(next, true);
        continue;
      }
      loops.remove(next);
      isFinal.remove(next);
      loops.addAll(next, parts);
      for (int i = 0; i < parts.size(); i++) {
        isFinal.add(next, false);
      }
    }
    return loops;
  }

  /** Returns the number of spans in all of the loops. */
  static int copies(List<List<Span>> loops) {
    int copies = 0;
    for (List<Span> loop : loops) {
      copies += loop.size();
    }
    return copies;
  }

  private static int mostCrowded(List<List<Span>> loops, List<Boolean> isFinal) {
    int best = -1;
    int most = 1;
    for (int i = 0; i < loops.size(); i++) {
      if (!isFinal.get(i) && loops.get(i).size() > most) {
        best = i;
        most = loops.get(i).size();
      }
    }
    return best;
  }

  /** Returns a constraint of one span that another may break: of parallel ones, the tightest. */
  private @Nullable Inequality cut(List<Span> spans) {
    Atom counter = scope.counter();
    List<Inequality> bounds = new ArrayList<>();
    List<Inequality> invariants = new ArrayList<>();
    Conjunction range = null;
    for (Span span : spans) {
      Conjunction candidates = span.shadow();
      if (isThorough) {
        candidates = candidates.given(scope.facts());
      } else {
        List<Inequality> guards = span.direct(counter, 0);
        candidates = Conjunction.of(span.direct(counter, 1)).and(span.direct(counter, -1));
        if (!guards.isEmpty() && !isInnermost) {
          // The invariant guards stay, and with the loop's own bounds they may be all it takes.
          range = range != null ? range : Range.of(spans, scope).common();
          candidates = candidates.given(scope.facts().and(range).and(guards));
        }
        candidates = candidates.and(guards);
      }
      for (Inequality inequality : candidates.inequalities()) {
        keepTightest(inequality.sign(counter) == 0 ? invariants : bounds, inequality);
      }
    }
    if (isInnermost || isThorough) {
      bounds.addAll(invariants);
    }
    for (Inequality candidate : bounds) {
      if (!Span.allImply(spans, candidate, scope)) {
        return candidate;
      }
    }
    return null;
  }

  private static void keepTightest(List<Inequality> list, Inequality addition) {
    for (int i = 0; i < list.size(); i++) {
      if (list.get(i).isParallelTo(addition)) {
        list.set(i, addition.plainlyImplies(list.get(i)) ? addition : list.get(i));
        return;
      }
    }
    list.add(addition);
  }

  private List<List<Span>> parts(List<Span> spans, Inequality cut) {
    Inequality first = cut.sign(scope.counter()) > 0 ? cut.negate() : cut;
    List<List<Span>> parts = new ArrayList<>(ordering.groups(side(spans, first)));
    parts.addAll(ordering.groups(side(spans, first.negate())));
    return parts;
  }

  private List<Span> side(List<Span> spans, Inequality side) {
    List<Span> result = new ArrayList<>();
    for (Span span : spans) {
      Span part = span.and(side);
      if (!part.isEmpty(scope)) {
        result.add(part);
      }
    }
    return result;
  }
}
