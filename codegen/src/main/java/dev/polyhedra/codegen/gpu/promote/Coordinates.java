package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Expresses a statement's subscripts in the values of the loops around it, by Gaussian elimination
 * in which each floor is one more unknown.
 *
 * <p>From {@code floor(i/128) = b}, {@code i - 16 floor(i/16) = t} and {@code floor(i/16) - 8
 * floor(i/128) = u} follows {@code i = 128b + t + 16u}. No domain takes part, so the result is the
 * same for a tile at an edge as for a full one.
 */
final class Coordinates {
  private final Map<Atom, Affine> solved = new LinkedHashMap<>();

  /** Adds the fact that an expression has a value, which is free of dimensions. */
  void equate(Affine expression, Affine value) {
    Affine zero = express(expression).minus(value);
    Atom pivot = null;
    for (Atom atom : zero.atoms()) {
      if (isUnknown(atom) && zero.coefficient(atom).abs().equals(BigInteger.ONE)) {
        pivot = atom;
      }
    }
    if (pivot != null) {
      solved.put(pivot, Affine.of(pivot).minus(zero.times(zero.coefficient(pivot))));
      for (Map.Entry<Atom, Affine> entry : solved.entrySet()) {
        entry.setValue(express(entry.getValue()));
      }
    }
  }

  /**
   * Adds the fact that each floor in an expression leaves a small remainder, and counts that as 0.
   * After {@code floor(i/128) = b}, this expresses {@code i} as {@code 128b}: the tile's corner.
   */
  void dropRemainders(Affine expression) {
    for (Atom atom : expression.atoms()) {
      if (atom instanceof Atom.Floor floor) {
        equate(floor.numerator().minus(Affine.of(floor).times(floor.denominator())), Affine.ZERO);
        dropRemainders(floor.numerator());
      }
    }
  }

  /** Returns the expression with all that is solved for replaced. */
  Affine express(Affine expression) {
    Affine result = expression;
    for (Atom atom : expression.atoms()) {
      Affine value = solved.get(atom);
      if (value != null) {
        result = result.plus(value.minus(Affine.of(atom)).times(expression.coefficient(atom)));
      }
    }
    return result;
  }

  /** Returns the terms of an expression that hold parameters alone. */
  static Affine knownTerms(Affine expression) {
    Affine known = Affine.ZERO;
    for (Atom atom : expression.atoms()) {
      if (!isUnknown(atom)) {
        known = known.plus(Affine.of(atom).times(expression.coefficient(atom)));
      }
    }
    return known;
  }

  /** Returns whether an expression holds a dimension. */
  static boolean varies(Affine expression) {
    return expression.involves(atom -> atom instanceof Atom.Dimension);
  }

  private static boolean isUnknown(Atom atom) {
    return varies(Affine.of(atom));
  }
}
