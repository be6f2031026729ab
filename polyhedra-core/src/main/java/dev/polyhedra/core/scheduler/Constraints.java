package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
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
