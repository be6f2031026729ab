package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on a counter that leave room for each of some shadows. As far as possible they are
 * inequalities that hold for all, which the code in the loop can rely on. Where the shadows have
 * nothing in common, as with {@code c < m} and {@code c < n}, the loosest is found at run time.
 */
final class Range {
  private final Atom counter;
  private final Conjunction common;

  /** For each shadow, the bounds that {@link #common} does not stand for. */
  private final List<Conjunction> own;

  private Range(Atom counter, Conjunction common, List<Conjunction> own) {
    this.counter = counter;
    this.common = common;
    this.own = own;
  }

  static Range of(List<Span> spans, Scope scope) {
    List<Conjunction> shadows = new ArrayList<>();
    for (Span span : spans) {
      shadows.add(span.shadow());
    }
    return covering(shadows, scope);
  }

  /** Returns the range of the scope's counter. Each shadow must bound it from below. */
  static Range covering(List<Conjunction> shadows, Scope scope) {
    Atom counter = scope.counter();
    List<Conjunction> bounds = new ArrayList<>();
    for (Conjunction shadow : shadows) {
      Conjunction both = Conjunction.of(shadow.bounds(counter, 1)).and(shadow.bounds(counter, -1));
      bounds.add(both.given(scope.facts()));
    }
    if (shadows.size() == 1) {
      return new Range(counter, bounds.get(0), List.of(Conjunction.TRUE));
    }
    List<Conjunction> known = new ArrayList<>();
    for (Conjunction shadow : shadows) {
      known.add(scope.facts().and(shadow));
    }
    List<Inequality> tried = new ArrayList<>();
    Conjunction common = Conjunction.TRUE;
    for (Conjunction candidates : bounds) {
      for (Inequality candidate : candidates.inequalities()) {
        if (!tried.contains(candidate)) {
          tried.add(candidate);
          Inequality shared = loosenFor(known, candidate);
          common = shared == null ? common : common.and(shared);
        }
      }
    }
    List<Conjunction> own = new ArrayList<>();
    for (Conjunction candidates : bounds) {
      own.add(notParallelTo(common, candidates));
    }
    return new Range(counter, common.given(scope.facts()), own);
  }

  /** Returns the bound with its constant raised until all shadows obey it, if that is easy. */
  static @Nullable Inequality loosenFor(List<Conjunction> shadows, Inequality bound) {
    for (Conjunction shadow : shadows) {
      if (!shadow.implies(bound)) {
        Inequality looser = shadow.parallelTo(bound);
        if (looser == null) {
          return null;
        }
        bound = looser;
      }
    }
    return bound;
  }

  private static Conjunction notParallelTo(Conjunction common, Conjunction bounds) {
    List<Inequality> rest = new ArrayList<>();
    for (Inequality bound : bounds.inequalities()) {
      if (common.parallelTo(bound) == null) {
        rest.add(bound);
      }
    }
    return Conjunction.of(rest);
  }

  /** Returns the inequalities that hold throughout the range. */
  Conjunction common() {
    return common;
  }

  /** Returns the same range without the bounds that the scope makes redundant. */
  Range within(Scope scope) {
    return new Range(counter, common.given(scope.facts()), own);
  }

  /** Returns the least value in the range that is on the progression. */
  Expr lower(Progression progression, Scope scope) {
    return limit(1, progression, scope);
  }

  /** Returns the least value in the range plus an amount. */
  Expr lowerPlus(Affine amount, Scope scope) {
    Affine original = Affine.of(counter).minus(amount);
    List<Conjunction> moved = new ArrayList<>();
    for (Conjunction bounds : own) {
      moved.add(bounds.substitute(counter, original));
    }
    return new Range(counter, common.substitute(counter, original), moved)
        .lower(Progression.INTEGERS, scope);
  }

  Expr upper(Scope scope) {
    return limit(-1, Progression.INTEGERS, scope);
  }

  private Expr limit(int side, Progression progression, Scope scope) {
    LoopOperator tightest = side > 0 ? LoopOperator.MAX : LoopOperator.MIN;
    LoopOperator loosest = side > 0 ? LoopOperator.MIN : LoopOperator.MAX;
    List<Expr> limits = values(common.bounds(counter, side), progression, scope);
    List<Expr> alternatives = new ArrayList<>();
    for (List<Inequality> choice : choices(side)) {
      alternatives.add(Expressions.fold(tightest, values(choice, progression, scope)));
    }
    if (!alternatives.isEmpty()) {
      limits.add(Expressions.fold(loosest, alternatives));
    }
    return limits.isEmpty() ? new Expr.Infinity() : Expressions.fold(tightest, limits);
  }

  /**
   * Returns lists of lower (side 1) or upper (side -1) bounds besides the common ones, such that
   * each shadow obeys one of the lists. There are none if some shadow has no further bound.
   */
  List<List<Inequality>> choices(int side) {
    List<List<Inequality>> choices = new ArrayList<>();
    for (Conjunction bounds : own) {
      List<Inequality> choice = bounds.bounds(counter, side);
      if (choice.isEmpty()) {
        return List.of();
      }
      if (!isCovered(choice, choices)) {
        choices.removeIf(other -> covers(choice, other));
        choices.add(choice);
      }
    }
    return choices;
  }

  private static boolean isCovered(List<Inequality> choice, List<List<Inequality>> others) {
    for (List<Inequality> other : others) {
      if (covers(other, choice)) {
        return true;
      }
    }
    return false;
  }

  private static boolean covers(List<Inequality> wide, List<Inequality> narrow) {
    for (Inequality bound : wide) {
      if (!bound.plainlyFollowsFrom(narrow)) {
        return false;
      }
    }
    return true;
  }

  private List<Expr> values(List<Inequality> bounds, Progression progression, Scope scope) {
    List<Expr> values = new ArrayList<>();
    for (Inequality bound : bounds) {
      BigInteger factor = bound.coefficient(counter);
      Affine value =
          factor.signum() > 0
              ? progression.first(bound, counter)
              : bound.without(counter).floorDivide(factor.negate());
      values.add(Expressions.value(value, scope));
    }
    return values;
  }
}
