package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Reads plain facts off a set, without the solver. */
final class Constraints {
  private static final int COEFFICIENT_BITS = 8;

  private Constraints() {}

  /** Returns the constraints that all pieces have, if they have no floor or large coefficient. */
  static List<Constraint> commonTo(IntegerSet set) {
    List<List<Constraint>> pieces = set.constraints();
    List<Constraint> common = new ArrayList<>();
    for (Constraint constraint : pieces.isEmpty() ? List.<Constraint>of() : pieces.get(0)) {
      if (isSimple(constraint.expression())) {
        common.add(constraint);
      }
    }
    for (List<Constraint> piece : pieces) {
      common.retainAll(piece);
    }
    return common;
  }

  /**
   * Returns the least constant difference between an upper and a lower bound of a dimension, in
   * terms of outer ones, or {@link Long#MAX_VALUE}. For {@code i - 1 <= j <= i + 1} it is 2.
   */
  static long span(List<Constraint> constraints, int dimension) {
    BigInteger span = BigInteger.valueOf(Long.MAX_VALUE);
    for (Constraint lower : constraints) {
      if (isLowerBound(lower.expression(), dimension)) {
        for (Constraint upper : constraints) {
          Affine difference = lower.expression().plus(upper.expression());
          span = difference.isConstant() ? span.min(difference.constantTerm().abs()) : span;
        }
      }
    }
    return span.longValue();
  }

  private static boolean isLowerBound(Affine expression, int dimension) {
    List<Atom> atoms = expression.atoms();
    return expression.coefficient(dimension).equals(BigInteger.ONE)
        && atoms.get(atoms.size() - 1).equals(new Atom.Dimension(dimension));
  }

  private static boolean isSimple(Affine expression) {
    for (Atom atom : expression.atoms()) {
      if (atom instanceof Atom.Floor
          || expression.coefficient(atom).bitLength() > COEFFICIENT_BITS) {
        return false;
      }
    }
    return true;
  }
}
