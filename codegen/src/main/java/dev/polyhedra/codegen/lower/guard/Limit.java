package dev.polyhedra.codegen.lower.guard;

import static dev.polyhedra.frontend.ir.Build.number;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * An upper limit on a subscript, in parameters: the greatest of some minima. A lower limit is the
 * upper limit of the negated subscript.
 */
final class Limit {
  /** For each convex part of the accessed elements, bounds that all hold on it. */
  private final List<List<Affine>> parts = new ArrayList<>();

  /** Adds a part, unless another plainly reaches as far. */
  void include(List<Affine> bounds) {
    for (List<Affine> part : parts) {
      if (reaches(part, bounds, 0)) {
        return;
      }
    }
    for (int p = parts.size() - 1; p >= 0; p--) {
      if (reaches(bounds, parts.get(p), 0)) {
        parts.remove(p);
      }
    }
    parts.add(bounds);
  }

  /** Returns whether two limits plainly differ by no more than a distance. */
  boolean isWithin(int distance, Limit other) {
    return parts.size() == 1
        && other.parts.size() == 1
        && reaches(bounds(), other.bounds(), distance)
        && reaches(other.bounds(), bounds(), distance);
  }

  /**
   * Returns whether each bound in {@code far}, with an allowance, exceeds one in {@code near} by a
   * constant.
   */
  private static boolean reaches(List<Affine> far, List<Affine> near, int allowance) {
    for (Affine bound : far) {
      boolean exceeds = false;
      for (Affine other : near) {
        Affine gap = bound.minus(other).plus(allowance);
        exceeds |= gap.isConstant() && gap.constantTerm().compareTo(BigInteger.ZERO) >= 0;
      }
      if (!exceeds) {
        return false;
      }
    }
    return true;
  }

  /** Returns bounds that the limit does not exceed: all of them if there is one part, or none. */
  List<Affine> bounds() {
    return parts.size() == 1 ? parts.get(0) : List.of();
  }

  /** Returns {@code sign * limit + offset}, where the limit of no part at all is 0. */
  Expr value(int sign, long offset, Arithmetic arithmetic) {
    Expr outer = number(offset);
    for (int p = 0; p < parts.size(); p++) {
      List<Affine> bounds = parts.get(p);
      Expr inner = arithmetic.of(bounds.get(0).times(sign).plus(offset));
      for (Affine bound : bounds.subList(1, bounds.size())) {
        Expr next = arithmetic.of(bound.times(sign).plus(offset));
        inner = new Expr.Binary(sign > 0 ? Operator.MIN : Operator.MAX, inner, next);
      }
      outer =
          p == 0 ? inner : new Expr.Binary(sign > 0 ? Operator.MAX : Operator.MIN, outer, inner);
    }
    return outer;
  }
}
