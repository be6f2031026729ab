package dev.polyhedra.core.counting;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.relation.Points;
import dev.polyhedra.core.relation.Relation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Operations on folds: functions whose value is the greatest, or the least, of some candidates. */
public final class Extremes {
  private Extremes() {}

  /** Returns the fold of two folds of one kind. Where only one has a piece, it gives the value. */
  public static Cases<List<Polynomial>> join(
      Cases<List<Polynomial>> a, Cases<List<Polynomial>> b, boolean greatest) {
    Cases<List<Polynomial>> all =
        a.merge(b, (x, y) -> Stream.concat(x.stream(), y.stream()).toList());
    List<Cases.Piece<List<Polynomial>>> pieces = new ArrayList<>();
    for (Cases.Piece<List<Polynomial>> piece : all.pieces()) {
      pieces.add(
          new Cases.Piece<>(piece.domain(), contenders(piece.value(), piece.domain(), greatest)));
    }
    return new Cases<>(all.parameters(), pieces).coalesce();
  }

  /** Leaves out the candidates that another is seen to match or beat on a whole set. */
  static List<Polynomial> contenders(
      Collection<Polynomial> candidates, Relation set, boolean greatest) {
    List<Polynomial> kept = new ArrayList<>();
    for (Polynomial next : candidates) {
      if (kept.stream().noneMatch(old -> beats(old, next, set, greatest))) {
        kept.removeIf(old -> beats(next, old, set, greatest));
        kept.add(next);
      }
    }
    return kept;
  }

  private static boolean beats(Polynomial a, Polynomial b, Relation set, boolean greatest) {
    return a.equals(b) || isNonNegative(greatest ? a.minus(b) : b.minus(a), set);
  }

  /**
   * Decides it for degree 1. Beyond, it is enough that no coefficient is negative in the powers of
   * one variable's distance from its least or greatest value.
   */
  private static boolean isNonNegative(Polynomial polynomial, Relation set) {
    if (!polynomial.isFinite() || polynomial.degree() == 0) {
      return polynomial.constant().signum() >= (polynomial.isFinite() ? 0 : 1);
    }
    if (polynomial.degree() == 1) {
      return set.where(List.of(polynomial.affinePart().lessThan(Affine.ZERO))).isEmpty();
    }
    Atom variable = polynomial.numerators().firstKey().factors().get(0);
    BigInteger negatedLeast = maximum(variable, -1, set);
    BigInteger end = negatedLeast == null ? maximum(variable, 1, set) : negatedLeast.negate();
    if (end == null) {
      return false;
    }
    for (Polynomial rest = polynomial; !rest.equals(Polynomial.ZERO); ) {
      Polynomial coefficient =
          rest.replace(
              a -> Polynomial.of(a.equals(variable) ? Affine.constant(end) : Affine.of(a)));
      if (!isNonNegative(coefficient, set)) {
        return false;
      }
      rest = negatedLeast == null ? rest.derivative(variable).negate() : rest.derivative(variable);
    }
    return true;
  }

  /** Returns the greatest value of a parameter or dimension times a sign, if it has one. */
  private static @Nullable BigInteger maximum(Atom variable, int sign, Relation set) {
    if (variable instanceof Atom.Floor) {
      return null;
    }
    int column = set.space().columnOf(variable);
    return Points.maximum(set, sign > 0 ? Row.unit(column) : Row.unit(column).negate());
  }
}
