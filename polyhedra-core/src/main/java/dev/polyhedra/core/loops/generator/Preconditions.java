package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts loops under the conditions without which they would run nothing. That saves empty
 * iterations, and the bounds that only matter when such a condition fails.
 */
final class Preconditions {
  private Preconditions() {}

  /** Returns the code of the loops, under what all of the pieces need and the scope leaves open. */
  static Code guarding(Body loops, List<Piece> pieces, Scope scope) {
    List<Piece> present = new ArrayList<>();
    List<Conjunction> shadows = new ArrayList<>();
    for (Piece piece : pieces) {
      Conjunction shadow = piece.constraints().shadow(scope.facts());
      if (!scope.facts().and(shadow).isContradictory()) {
        present.add(piece);
        shadows.add(shadow);
      }
    }
    if (present.isEmpty()) {
      return new Code();
    }
    List<Inequality> guards = common(shadows, scope).given(scope.facts()).inequalities();
    Code code = loops.generate(present, scope.assuming(guards));
    code.guard(guards);
    return code;
  }

  private static Conjunction common(List<Conjunction> shadows, Scope scope) {
    List<Conjunction> known = new ArrayList<>();
    for (Conjunction shadow : shadows) {
      known.add(scope.facts().and(shadow));
    }
    Conjunction common = Conjunction.TRUE;
    for (Inequality candidate : shadows.get(0).inequalities()) {
      Inequality shared = Range.loosenFor(known, candidate);
      common = shared == null ? common : common.and(shared);
    }
    return common;
  }
}
