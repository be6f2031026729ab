package dev.polyhedra.core.notation;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.relation.Piecewise;
import dev.polyhedra.core.relation.Relation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A parsed expression: a fraction, the least or greatest of several terms, or a choice among terms.
 * Arithmetic moves inside those, so {@code i <= min(n, m)} becomes two constraints and needs no
 * split.
 */
sealed interface Term {
  /** An expression over a positive constant. */
  record Fraction(Affine numerator, BigInteger denominator) implements Term {}

  /** The greatest or the least of some terms. */
  record Extreme(boolean greatest, List<Term> terms) implements Term {}

  /** The term whose condition holds. The conditions are disjoint; where none holds, it is NaN. */
  record Choice(List<Formula> conditions, List<Term> terms) implements Term {}

  /** Returns the terms of an extreme or a choice. */
  default List<Term> terms() {
    return List.of();
  }

  /** Applies a monotone operation, which may flip the order, inside an extreme or a choice. */
  private Term map(boolean flips, UnaryOperator<Term> operation) {
    Meter.current().spend(16L * terms().size());
    List<Term> mapped = new ArrayList<>();
    for (Term term : terms()) {
      mapped.add(operation.apply(term));
    }
    return this instanceof Extreme extreme
        ? new Extreme(extreme.greatest() != flips, mapped)
        : new Choice(((Choice) this).conditions(), mapped);
  }

  static Term of(Affine expression) {
    return new Fraction(expression, BigInteger.ONE);
  }

  default Term plus(Term other) {
    if (this instanceof Fraction a && other instanceof Fraction b) {
      if (a.denominator().equals(b.denominator())) {
        return new Fraction(a.numerator().plus(b.numerator()), a.denominator());
      }
      BigInteger common = a.denominator().gcd(b.denominator());
      BigInteger forA = b.denominator().divide(common);
      BigInteger forB = a.denominator().divide(common);
      return new Fraction(
          a.numerator().times(forA).plus(b.numerator().times(forB)),
          a.denominator().multiply(forA));
    }
    return this instanceof Fraction ? other.plus(this) : map(false, other::plus);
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
        : map(factor.signum() < 0, term -> term.scale(factor, divisor));
  }

  default Term floor() {
    return this instanceof Fraction f
        ? of(f.numerator().floorDivide(f.denominator()))
        : map(false, Term::floor);
  }

  /** Returns the formula {@code this > 0}, or {@code this >= 0}. */
  default Formula isPositive(boolean strictly) {
    if (this instanceof Fraction f) {
      return new Formula.Holds(Constraint.nonNegative(f.numerator().plus(strictly ? -1 : 0)));
    }
    List<Formula> parts = new ArrayList<>();
    for (Term term : terms()) {
      parts.add(term.isPositive(strictly));
    }
    if (this instanceof Extreme extreme) {
      return extreme.greatest() ? new Formula.Or(parts) : new Formula.And(parts);
    }
    return where(parts);
  }

  default Formula isZero() {
    if (this instanceof Fraction f) {
      return new Formula.Holds(Constraint.zero(f.numerator()));
    }
    if (this instanceof Extreme) {
      return Formula.and(isPositive(false), negate().isPositive(false));
    }
    List<Formula> parts = new ArrayList<>();
    for (Term term : terms()) {
      parts.add(term.isZero());
    }
    return where(parts);
  }

  /** Returns the formula that a choice takes a term, and what is said of that term holds. */
  private Formula where(List<Formula> said) {
    List<Formula> cases = new ArrayList<>();
    for (int i = 0; i < said.size(); i++) {
      cases.add(Formula.and(((Choice) this).conditions().get(i), said.get(i)));
    }
    return new Formula.Or(cases);
  }

  /** Returns the term as a function on a set. */
  default Piecewise on(Relation domain, Tokens text) {
    if (this instanceof Fraction f) {
      return Piecewise.of(domain, Tuple.anonymous(1), List.of(f.numerator()), f.denominator());
    }
    Piecewise result = Piecewise.NOWHERE;
    for (int i = 0; i < terms().size(); i++) {
      if (this instanceof Choice choice) {
        Relation part =
            domain.intersect(choice.conditions().get(i).toRelation(domain.space(), text));
        result = result.and(terms().get(i).on(part, text));
      } else {
        Piecewise next = terms().get(i).on(domain, text);
        result = i == 0 ? next : result.extreme(next, ((Extreme) this).greatest());
      }
    }
    return result;
  }
}
