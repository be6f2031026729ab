package dev.polyhedra.core.loops.facts;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.arith.Integers;
import java.math.BigInteger;
import java.util.List;

/** Arithmetic on expressions that only loop generation needs. */
public final class Affines {
  private Affines() {}

  /** Returns the greatest common divisor of the coefficients, or 0 for a constant. */
  public static BigInteger content(Affine expression) {
    List<Atom> atoms = expression.atoms();
    BigInteger content = BigInteger.ZERO;
    for (int i = 0; i < atoms.size() && !content.equals(BigInteger.ONE); i++) {
      content = content.gcd(expression.coefficient(atoms.get(i)));
    }
    return content;
  }

  /** Returns the expression with the smallest coefficients that is congruent to the given one. */
  public static Affine residue(Affine expression, BigInteger modulus) {
    Affine result = Affine.constant(expression.constantTerm().mod(modulus));
    for (Atom atom : expression.atoms()) {
      BigInteger rest = Integers.nearestRemainder(expression.coefficient(atom), modulus);
      result = result.plus(Affine.of(atom).times(rest));
    }
    return result;
  }

  /** Returns the expression with a value in the place of a variable, also inside floors. */
  public static Affine substitute(Affine expression, Atom variable, Affine value) {
    if (variable instanceof Atom.Parameter && hasFloor(expression.atoms())) {
      return expression.substitute(atom -> atom.equals(variable) ? value : Affine.of(atom));
    }
    BigInteger factor = expression.coefficient(variable);
    return factor.signum() == 0
        ? expression
        : expression.plus(value.minus(Affine.of(variable)).times(factor));
  }

  /** Returns whether an expression's atoms include a floor, which would be the last. */
  static boolean hasFloor(List<Atom> atoms) {
    return !atoms.isEmpty() && atoms.get(atoms.size() - 1) instanceof Atom.Floor;
  }
}
