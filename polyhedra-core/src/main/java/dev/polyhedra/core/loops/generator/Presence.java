package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.sets.IntegerSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds exactly where some pieces have an instance. A shadow will not do where an empty iteration
 * shows: if an extension adds to it, or if it is one of infinitely many.
 */
final class Presence {
  private Presence() {}

  /**
   * Returns cases of direct constraints, which leave out what the scope knows.
   *
   * @param free counters that may have any value
   */
  static Disjunction of(List<Piece> pieces, List<String> free, Scope scope) {
    IntegerSet present = IntegerSet.empty(Tuple.NONE);
    for (Piece piece : pieces) {
      Conjunction shadow = piece.constraints().exactShadow();
      Conjunction rest = shadow.given(scope.facts());
      if (rest.inequalities().isEmpty()) {
        return Disjunction.ALL;
      }
      present = present.union(set(rest, piece.variables()).projectOutParameters(free));
    }
    return Disjunction.of(present.coalesce().gist(set(scope.facts(), 0)));
  }

  /** Returns the parameters and counters for which the inner variables have a solution. */
  private static IntegerSet set(Conjunction conjunction, int variables) {
    List<Constraint> constraints = new ArrayList<>();
    for (Inequality inequality : conjunction.inequalities()) {
      constraints.add(Constraint.nonNegative(inequality.expression()));
    }
    return IntegerSet.of(Tuple.anonymous(variables), constraints).parameterSet();
  }
}
