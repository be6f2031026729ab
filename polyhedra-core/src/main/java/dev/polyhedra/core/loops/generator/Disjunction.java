package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.sets.IntegerSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A set as disjoint convex parts, each with a list of constraints. */
record Disjunction(List<List<Constraint>> parts) {
  static final Disjunction NONE = new Disjunction(List.of());
  static final Disjunction ALL = new Disjunction(List.of(List.of()));

  static Disjunction of(IntegerSet set) {
    if (set.isPlainlyUniverse()) {
      return ALL;
    }
    List<List<Constraint>> parts = set.constraints();
    return new Disjunction(parts.size() > 1 ? set.coalesce().makeDisjoint().constraints() : parts);
  }

  /** Returns inequalities that hold throughout a set, which has no dimension inside a floor. */
  static List<Inequality> hull(IntegerSet set) {
    List<List<Constraint>> parts = (set.pieceCount() > 1 ? set.simpleHull() : set).constraints();
    List<Constraint> shared = new ArrayList<>(parts.isEmpty() ? List.of() : parts.get(0));
    for (List<Constraint> other : parts) {
      shared.retainAll(other);
    }
    return Inequality.of(shared);
  }

  /** Returns the cases with a value in the place of each dimension. */
  Disjunction substitute(List<Affine> values) {
    List<List<Constraint>> result = new ArrayList<>();
    for (List<Constraint> part : parts) {
      List<Constraint> replaced = new ArrayList<>();
      for (Constraint old : part) {
        replaced.add(new Constraint(old.expression().substitute(values), old.isEquality()));
      }
      result.add(replaced);
    }
    return new Disjunction(result);
  }

  /** Returns the instances of a piece that lie in each part. */
  List<Piece> restrict(Piece piece) {
    List<Piece> result = new ArrayList<>();
    for (List<Constraint> part : parts) {
      result.add(part.isEmpty() ? piece : piece.where(part).settled());
    }
    return result;
  }

  /** Returns a copy of some code under each part. The constraints must be direct. */
  Code guarding(Function<Scope, Code> body, Scope scope) {
    Code code = new Code();
    for (List<Constraint> part : parts) {
      List<Inequality> guards =
          Conjunction.of(Inequality.of(part)).given(scope.facts()).inequalities();
      Scope inside = scope.assuming(guards);
      if (guards.isEmpty() || !inside.facts().isContradictory()) {
        Code copy = body.apply(inside);
        copy.guard(guards);
        code.append(copy);
      }
    }
    return code;
  }
}
