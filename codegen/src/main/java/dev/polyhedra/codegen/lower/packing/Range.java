package dev.polyhedra.codegen.lower.packing;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of one dimension: from the greatest lower bound to the least upper one. The bounds are
 * in the other dimensions and the parameters.
 */
record Range(List<Affine> lower, List<Affine> upper) {
  /** Reads a range off a set. It is null unless the values always make up one interval. */
  static @Nullable Range of(IntegerSet points, int dimension) {
    List<List<Constraint>> pieces = points.removeRedundancies().constraints();
    if (pieces.size() != 1) {
      return null;
    }
    Range range = new Range(new ArrayList<>(), new ArrayList<>());
    for (Constraint constraint : pieces.get(0)) {
      Affine form = constraint.expression();
      BigInteger factor = form.coefficient(dimension);
      Affine rest = form.minus(Affine.dimension(dimension).times(factor));
      if (rest.involves(dimension)) {
        return null; // inside a floor
      }
      range.add(factor, rest);
      if (constraint.isEquality()) {
        range.add(factor.negate(), rest.negate());
      }
    }
    return range.lower.isEmpty() || range.upper.isEmpty() ? null : range;
  }

  /** Adds {@code factor * x + rest >= 0}. */
  private void add(BigInteger factor, Affine rest) {
    if (factor.signum() > 0) {
      lower.add(rest.floorDivide(factor).negate());
    } else if (factor.signum() < 0) {
      upper.add(rest.floorDivide(factor.negate()));
    }
  }

  /** Returns whether some bound follows a dimension. */
  boolean follows(int dimension) {
    for (List<Affine> side : List.of(lower, upper)) {
      for (Affine bound : side) {
        if (bound.involves(dimension)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether no bound both rises and falls with a dimension. */
  boolean isMonotonicIn(int dimension) {
    for (List<Affine> side : List.of(lower, upper)) {
      for (Affine bound : side) {
        if (rises(bound, dimension) && rises(bound.negate(), dimension)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns whether some term of a bound may grow with a dimension. */
  private static boolean rises(Affine bound, int dimension) {
    boolean rises = bound.coefficient(dimension).signum() > 0;
    for (Atom atom : bound.atoms()) {
      if (atom instanceof Atom.Floor floor) {
        rises |= rises(floor.numerator().times(bound.coefficient(atom).signum()), dimension);
      }
    }
    return rises;
  }

  /**
   * Returns the values that it has all the while that a monotonic dimension goes through a span.
   */
  Range throughout(int dimension, Span span) {
    return atEnds(dimension, span.first(), span.last());
  }

  /** Returns a range with every value that it has at some time during that. */
  Range sometime(int dimension, Span span) {
    return atEnds(dimension, span.last(), span.first());
  }

  /**
   * Takes rising upper bounds and falling lower ones at {@code near}, and the rest at {@code far}.
   */
  private Range atEnds(int dimension, Affine near, Affine far) {
    Range range = new Range(new ArrayList<>(), new ArrayList<>());
    for (Affine bound : lower) {
      range.lower.add(fix(bound, dimension, rises(bound, dimension) ? far : near));
    }
    for (Affine bound : upper) {
      range.upper.add(fix(bound, dimension, rises(bound, dimension) ? near : far));
    }
    return range;
  }

  private static Affine fix(Affine bound, int dimension, Affine value) {
    Atom fixed = Affine.dimension(dimension).atoms().get(0);
    return bound.substitute(atom -> atom.equals(fixed) ? value : Affine.of(atom));
  }

  /** Returns the range at a point. */
  Range at(Point point) {
    Range range = new Range(new ArrayList<>(), new ArrayList<>());
    for (Affine bound : lower) {
      addNew(range.lower, bound.substitute(point.values()));
    }
    for (Affine bound : upper) {
      addNew(range.upper, bound.substitute(point.values()));
    }
    return range;
  }

  /** Returns the values that are also in another range. */
  Range and(Range other) {
    Range range = new Range(new ArrayList<>(lower), new ArrayList<>(upper));
    for (Affine bound : other.lower) {
      addNew(range.lower, bound);
    }
    for (Affine bound : other.upper) {
      addNew(range.upper, bound);
    }
    return range;
  }

  /** Returns the values that are also in a span. */
  Range and(Span span) {
    return and(span.range());
  }

  /** Returns the values that are also at least {@code first}. */
  Range from(Affine first) {
    return and(new Range(List.of(first), List.of()));
  }

  /** Returns the values that are also less than {@code end}. */
  Range below(Affine end) {
    return and(new Range(List.of(), List.of(end.plus(-1))));
  }

  private static void addNew(List<Affine> bounds, Affine bound) {
    if (!bounds.contains(bound)) {
      bounds.add(bound);
    }
  }
}
