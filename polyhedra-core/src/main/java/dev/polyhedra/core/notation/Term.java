package dev.polyhedra.core.notation;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A parsed expression: a fraction, or the least or greatest of several terms. Arithmetic moves
 * inside those, so {@code i <= min(n, m)} becomes two constraints and needs no split.
 */
sealed interface Term {
  /** An expression over a positive constant. */
  record Fraction(Affine numerator, BigInteger denominator) implements Term {}

  /** The greatest or the least of some terms. */
  record Extreme(boolean greatest, List<Term> terms) implements Term {
    Term map(boolean flips, UnaryOperator<Term> operation) {
      Budget.current().spend(16L * terms.size());
      List<Term> mapped = new ArrayList<>();
      for (Term term : terms) {
        mapped.add(operation.apply(term));
      }
      return new Extreme(greatest != flips, mapped);
    }
  }

  static Term of(Affine expression) {
    return new Fraction(expression, BigInteger.ONE);
  }

  default Term plus(Term other) {
    if (this instanceof Fraction a && other instanceof Fraction b) {
      return a.denominator().equals(b.denominator())
          ? new Fraction(a.numerator().plus(b.numerator()), a.denominator())
          : new Fraction(
              a.numerator().times(b.denominator()).plus(b.numerator().times(a.denominator())),
              a.denominator().multiply(b.denominator()));
    }
    return this instanceof Extreme extreme ? extreme.map(false, other::plus) : other.plus(this);
  }

  default Term minus(Term other) {
    return plus(other.negate());
  }

  default Term negate() {
    return scale(BigInteger.ONE.negate(), BigInteger.ONE);
  }

  /** Multiplies by a fraction whose divisor is positive. */
  default Term scale(BigInteger factor, BigInteger divisor) {
    return this instanceof Fraction f
        ? new Fraction(f.numerator().times(factor), f.denominator().multiply(divisor))
        : ((Extreme) this).map(factor.signum() < 0, term -> term.scale(factor, divisor));
  }

  default Term floor() {
    return this instanceof Fraction f
        ? of(f.numerator().floorDivide(f.denominator()))
        : ((Extreme) this).map(false, Term::floor);
  }

  /** Returns the formula {@code this > 0}, or {@code this >= 0}. */
  default Formula isPositive(boolean strictly) {
    if (this instanceof Fraction f) {
      return new Formula.Holds(Constraint.nonNegative(f.numerator().plus(strictly ? -1 : 0)));
    }
    Extreme extreme = (Extreme) this;
    List<Formula> parts = new ArrayList<>();
    for (Term term : extreme.terms()) {
      parts.add(term.isPositive(strictly));
    }
    return extreme.greatest() ? new Formula.Or(parts) : new Formula.And(parts);
  }

  default Formula isZero() {
    return this instanceof Fraction f
        ? new Formula.Holds(Constraint.zero(f.numerator()))
        : Formula.and(isPositive(false), negate().isPositive(false));
  }
}
