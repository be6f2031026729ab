package dev.polyhedra.core.notation;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes constraints as people do: each solved for its last atom, as in {@code 0 <= i < n}. */
final class Comparisons {
  /**
   * A constraint as {@code subject >= limit}, {@code = limit} or {@code <= limit}: side 1, 0, -1.
   */
  private record Bound(String subject, int side, Affine limit) {}

  private final List<String> names;

  private Comparisons(List<String> names) {
    this.names = names;
  }

  static String print(List<Constraint> constraints, List<String> names) {
    Comparisons comparisons = new Comparisons(names);
    Map<Atom, List<Bound>> bounds = new TreeMap<>();
    List<String> parts = new ArrayList<>();
    for (Constraint constraint : constraints) {
      List<Atom> atoms = constraint.expression().atoms();
      if (atoms.isEmpty()) {
        parts.add(constraint.toString());
      } else {
        Atom atom = atoms.get(atoms.size() - 1);
        bounds
            .computeIfAbsent(atom, key -> new ArrayList<>())
            .add(comparisons.solve(constraint, atom));
      }
    }
    for (List<Bound> group : bounds.values()) {
      while (!group.isEmpty()) {
        parts.add(comparisons.chain(group.remove(0), group));
      }
    }
    return String.join(" and ", parts);
  }

  private Bound solve(Constraint constraint, Atom atom) {
    int sign = constraint.expression().coefficient(atom).signum();
    Affine expression = constraint.expression().times(sign);
    int side = constraint.isEquality() ? 0 : sign;
    BigInteger coefficient = expression.coefficient(atom);
    if (atom instanceof Atom.Floor floor && coefficient.equals(floor.denominator())) {
      Affine limit = expression.plus(floor.numerator().modulo(coefficient));
      if (limit.isConstant()) {
        String operand = floor.numerator().toString(names);
        String text = Tokens.isName(operand) ? operand : "(" + operand + ")";
        return new Bound(text + " mod " + coefficient, -side, limit);
      }
    }
    Affine subject = Affine.of(atom).times(coefficient);
    return new Bound(subject.toString(names), side, subject.minus(expression));
  }

  /** Writes a bound, together with one from the other side if the rest has one. */
  private String chain(Bound bound, List<Bound> rest) {
    for (int i = 0; i < rest.size() && bound.side() != 0; i++) {
      if (rest.get(i).side() == -bound.side() && rest.get(i).subject().equals(bound.subject())) {
        Bound other = rest.remove(i);
        Bound lower = bound.side() > 0 ? bound : other;
        Bound upper = bound.side() > 0 ? other : bound;
        return limit(lower) + (isStrict(lower) ? " < " : " <= ") + single(upper);
      }
    }
    return single(bound);
  }

  private String single(Bound bound) {
    String operator = bound.side() == 0 ? "" : bound.side() > 0 ? ">" : "<";
    return bound.subject() + " " + operator + (isStrict(bound) ? " " : "= ") + limit(bound);
  }

  private String limit(Bound bound) {
    return bound.limit().plus(isStrict(bound) ? -bound.side() : 0).toString(names);
  }

  /** Returns whether a strict comparison would spare the limit its constant. */
  private static boolean isStrict(Bound bound) {
    return bound.side() != 0
        && !bound.limit().isConstant()
        && bound.limit().constantTerm().equals(BigInteger.valueOf(bound.side()));
  }
}
