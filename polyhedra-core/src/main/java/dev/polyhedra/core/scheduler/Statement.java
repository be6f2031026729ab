package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.sets.IntegerSet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * A statement at some point of the tree under construction, with the directions in which its
 * instances still differ once the loops above are fixed.
 *
 * <p>A new loop is of use to the statement if it moves along one of them. Inside the loop {@code i
 * + j}, the only direction of {@code S[i, j]} is {@code (1, -1)}: the loop {@code a*i + b*j} is
 * independent of the first if and only if {@code a - b} is not zero.
 */
final class Statement {
  private static final int SHORT_SPAN = 7;

  private final Tuple tuple;

  /** For each dimension, a limit on its last value less its first while the outer ones stay put. */
  private final long[] spans;

  private final boolean defersShortLoops;

  /** A basis, outer dimensions first. Each vector's first entry that is not zero is positive. */
  private final List<long[]> directions;

  private Statement(Tuple tuple, long[] spans, boolean defersShortLoops, List<long[]> directions) {
    this.defersShortLoops = defersShortLoops;
    this.tuple = tuple;
    this.spans = spans;
    this.directions = directions;
  }

  /** Returns the statement at the root. What the domain's equalities fix needs no loop. */
  static Statement of(IntegerSet domain, boolean defersShortLoops) {
    List<Constraint> constraints = Constraints.commonTo(domain.coalesce());
    long[] spans = new long[domain.dimensions()];
    List<long[]> axes = new ArrayList<>();
    for (int k = 0; k < spans.length; k++) {
      spans[k] = Constraints.span(constraints, k);
      axes.add(new long[spans.length]);
      axes.get(k)[k] = 1;
    }
    Statement statement = new Statement(domain.tuple(), spans, defersShortLoops, axes);
    for (Constraint constraint : constraints) {
      if (constraint.isEquality()) {
        statement = statement.inside(constraint.expression());
      }
    }
    return statement;
  }

  Tuple tuple() {
    return tuple;
  }

  String name() {
    return tuple.name();
  }

  int dimensions() {
    return tuple.size();
  }

  List<long[]> directions() {
    return directions;
  }

  /** Returns the directions but for those of the innermost loops that have a few iterations. */
  List<long[]> longDirections() {
    int count = directions.size();
    while (defersShortLoops && count > 0 && isShort(directions.get(count - 1))) {
      count--;
    }
    return directions.subList(0, count);
  }

  private boolean isShort(long[] direction) {
    int leading = 0;
    while (direction[leading] == 0) {
      leading++;
    }
    return spans[leading] <= SHORT_SPAN;
  }

  /** Returns the statement inside one more loop. */
  Statement inside(Affine loop) {
    long[] slopes = slopesOf(loop);
    int last = slopes.length - 1;
    while (last >= 0 && slopes[last] == 0) {
      last--;
    }
    if (last < 0) {
      return this;
    }
    // The innermost direction along which the loop moves goes, and levels the others.
    List<long[]> level = new ArrayList<>();
    for (int d = 0; d < slopes.length; d++) {
      if (slopes[d] == 0) {
        level.add(directions.get(d));
      } else if (d != last) {
        long factor = -slopes[d] * Long.signum(slopes[last]);
        level.add(combine(Math.abs(slopes[last]), directions.get(d), factor, directions.get(last)));
      }
    }
    return new Statement(tuple, spans, defersShortLoops, level);
  }

  /** Returns how far the loop moves along each direction. */
  private long[] slopesOf(Affine loop) {
    long[] slopes = new long[directions.size()];
    for (int k = 0; k < dimensions(); k++) {
      long factor = loop.coefficient(k).longValueExact();
      for (int d = 0; factor != 0 && d < slopes.length; d++) {
        slopes[d] = Math.addExact(slopes[d], Math.multiplyExact(factor, directions.get(d)[k]));
      }
    }
    return slopes;
  }

  /** Returns the shortest integer vector in the direction of {@code a*x + b*y}. */
  private static long[] combine(long a, long[] x, long b, long[] y) {
    Meter.current().spend(1);
    long[] sum = new long[x.length];
    BigInteger common = BigInteger.ZERO;
    for (int k = 0; k < sum.length; k++) {
      sum[k] = Math.addExact(Math.multiplyExact(a, x[k]), Math.multiplyExact(b, y[k]));
      common = common.gcd(BigInteger.valueOf(sum[k]));
    }
    for (int k = 0; k < sum.length; k++) {
      sum[k] /= common.longValue();
    }
    return sum;
  }

  /**
   * Returns whether the loop merely strings a short inner loop's runs together, as {@code 2i + j}
   * does if {@code 0 <= j <= 2}. Such a loop can join a band, but opens up no other order.
   */
  boolean isFlattenedBy(Affine loop) {
    long steepest = 0;
    for (int k = 0; k < dimensions(); k++) {
      long slope = Math.abs(loop.coefficient(k).longValueExact());
      if (slope > 0 && steepest > 0 && spans[k] <= steepest / slope) {
        return true;
      }
      steepest = Math.max(steepest, slope);
    }
    return false;
  }
}
