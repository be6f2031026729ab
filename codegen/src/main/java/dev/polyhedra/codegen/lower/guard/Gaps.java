package dev.polyhedra.codegen.lower.guard;

import static dev.polyhedra.frontend.ir.Build.greater;
import static dev.polyhedra.frontend.ir.Build.max;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Extension;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * Keeps a fused loop from running through a long stretch in which it has nothing to do.
 *
 * <p>A loop that takes one statement from 0 to {@code n}, and another from {@code first} to {@code
 * first + n}, goes round {@code first + n} times, however small {@code n} is. So the guard compares
 * the length of each shared loop with those of the statements' own ranges.
 */
public final class Gaps {
  /** How often the longest range may fit in a shared loop, besides once for each statement. */
  private static final int STRETCH = 16;

  /** A distance that is never worth a test. */
  private static final int NEAR = 64;

  private final Arithmetic arithmetic;

  /** The lengths of the loops whose statements may lie far apart. */
  private final Set<Expr> shared = new LinkedHashSet<>();

  /** The lengths of the statements' own ranges. */
  private final Set<Expr> needed = new LinkedHashSet<>();

  private Gaps(Arithmetic arithmetic) {
    this.arithmetic = arithmetic;
  }

  /** Writes the test, if the statements of some loop may lie far apart. In most nests none can. */
  public static void requireShort(Schedule schedule, Guard guard, Arithmetic arithmetic) {
    Gaps gaps = new Gaps(arithmetic);
    List<IntegerSet> domains = schedule.domain().sets();
    gaps.visit(schedule.root(), domains);
    if (!gaps.shared.isEmpty()) {
      domains.forEach(gaps::addSides);
      guard.refuseIf(gaps.areLong(domains.size()), "the ranges of fused loops lie near each other");
    }
  }

  private void visit(ScheduleNode node, List<IntegerSet> domains) {
    if (domains.size() < 2) {
      return;
    }
    if (node instanceof Band band) {
      band.members().forEach(member -> addLoop(member, domains));
      visit(band.child(), domains);
    } else if (node instanceof Tiles tiles) {
      tiles.members().forEach(member -> addLoop(member, domains));
      visit(tiles.child(), domains);
    } else if (node instanceof Sequence sequence) {
      sequence.children().forEach(filter -> visit(filter, domains));
    } else if (node instanceof Filter filter) {
      List<IntegerSet> passing = new ArrayList<>(domains);
      Set<String> names = Trees.names(filter);
      passing.removeIf(domain -> !names.contains(domain.tuple().name()));
      visit(filter.child(), passing);
    } else if (node instanceof Mark mark) {
      visit(mark.child(), domains);
    } else if (node instanceof Extension extension) {
      visit(extension.child(), domains);
    }
  }

  private void addLoop(Member member, List<IntegerSet> domains) {
    boolean mayStartFar = false;
    for (IntegerSet domain : domains) {
      mayStartFar |= mayBeFar(member.value(domain.tuple().name())) || mayStartFar(domain);
    }
    if (!mayStartFar) {
      return;
    }
    List<Box> ranges = new ArrayList<>();
    boolean startTogether = true;
    for (IntegerSet domain : domains) {
      List<Affine> time = List.of(member.value(domain.tuple().name()));
      IntegerMap times = IntegerMap.function(domain.tuple(), Tuple.of("time", 1), time);
      Box range = new Box(1, List.of(domain.apply(times)));
      ranges.add(range);
      startTogether &= range.startsWithin(NEAR, ranges.get(0), 0);
    }
    if (!startTogether) {
      addRanges(ranges);
    }
  }

  /** Looks only at the text of the lower bounds, which spares most nests the solver. */
  private static boolean mayStartFar(IntegerSet domain) {
    for (List<Constraint> piece : domain.constraints()) {
      for (Constraint constraint : piece) {
        Affine bound = constraint.expression();
        int last = domain.dimensions() - 1;
        while (last >= 0 && !bound.involves(last)) {
          last--;
        }
        boolean isLower =
            last >= 0 && (constraint.isEquality() || bound.coefficient(last).signum() > 0);
        if (isLower && mayBeFar(bound)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean mayBeFar(Affine value) {
    return !value.parameters().isEmpty()
        || value.constantTerm().abs().compareTo(BigInteger.valueOf(NEAR)) > 0;
  }

  private void addRanges(List<Box> ranges) {
    Set<Expr> starts = new LinkedHashSet<>();
    Set<Expr> ends = new LinkedHashSet<>();
    for (Box range : ranges) {
      Expr start = range.low(0, arithmetic);
      Expr end = range.high(0, 1, arithmetic);
      starts.add(start);
      ends.add(end);
      needed.add(length(start, end));
    }
    shared.add(length(fold(starts, Build::min), fold(ends, Build::max)));
  }

  private void addSides(IntegerSet domain) {
    Box box = new Box(domain.dimensions(), List.of(domain));
    for (int d = 0; d < domain.dimensions(); d++) {
      needed.add(length(box.low(d, arithmetic), box.high(d, 1, arithmetic)));
    }
  }

  private Expr length(Expr start, Expr end) {
    return arithmetic.checked(minus(end, start));
  }

  private Expr areLong(int statements) {
    Expr longest = max(fold(needed, Build::max), number(NEAR));
    Expr allowed = times(number(STRETCH + statements), longest);
    return greater(fold(shared, Build::max), arithmetic.checked(allowed));
  }

  /** Folds in pairs, since C compilers limit the nesting of brackets. */
  private static Expr fold(Set<Expr> values, BinaryOperator<Expr> operation) {
    Deque<Expr> waiting = new ArrayDeque<>(values);
    while (waiting.size() > 1) {
      waiting.add(operation.apply(waiting.remove(), waiting.remove()));
    }
    return waiting.remove();
  }
}
