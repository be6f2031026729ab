package dev.polyhedra.core.counting;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Value;
import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An immutable polynomial in parameters, dimensions and floors, with rational coefficients.
 *
 * <p>Invariant: the numerators are not zero, and share no factor with the one denominator. So
 * {@code n^2/2 + n/3} is {@code (3n^2 + 2n)/6}. The denominator is zero only in the constants 1/0,
 * -1/0 and 0/0, which stand for the infinities and for "not a number".
 */
public final class Polynomial {
  /** The constant 0. */
  public static final Polynomial ZERO = new Polynomial(Map.of(), BigInteger.ONE);

  /** The constant 1. */
  public static final Polynomial ONE =
      new Polynomial(Map.of(Monomial.ONE, BigInteger.ONE), BigInteger.ONE);

  private final Map<Monomial, BigInteger> numerators;
  private final BigInteger denominator;

  Polynomial(Map<Monomial, BigInteger> numerators, BigInteger denominator) {
    this.numerators = numerators;
    this.denominator = denominator;
  }

  /** Returns an expression over a positive number. */
  public static Polynomial of(Affine numerator, BigInteger denominator) {
    Terms terms = new Terms();
    terms.add(Monomial.ONE, numerator.constantTerm());
    for (Atom atom : numerator.atoms()) {
      terms.add(Monomial.of(atom), numerator.coefficient(atom));
    }
    return terms.over(denominator);
  }

  /** Returns the polynomial of an expression. */
  public static Polynomial of(Affine expression) {
    return of(expression, BigInteger.ONE);
  }

  /** Returns the infinity of a sign, or for 0 "not a number". */
  public static Polynomial infinite(int sign) {
    return new Polynomial(
        sign == 0 ? Map.of() : Map.of(Monomial.ONE, BigInteger.valueOf(sign)), BigInteger.ZERO);
  }

  /** Returns the sum. */
  public static Polynomial sum(List<Polynomial> parts) {
    BigInteger common = BigInteger.ONE;
    Polynomial infinite = null;
    for (Polynomial part : parts) {
      if (part.isFinite()) {
        common = Integers.lcm(common, part.denominator);
      } else {
        infinite = infinite == null || infinite.equals(part) ? part : infinite(0);
      }
    }
    if (infinite != null) {
      return infinite;
    }
    Terms terms = new Terms();
    for (Polynomial part : parts) {
      BigInteger factor = common.divide(part.denominator);
      part.numerators.forEach((monomial, value) -> terms.add(monomial, value.multiply(factor)));
    }
    return terms.over(common);
  }

  /** Returns the numerators of the coefficients, those of the highest degree first. */
  public SortedMap<Monomial, BigInteger> numerators() {
    return new TreeMap<>(numerators);
  }

  /** Returns the denominator of all the coefficients. */
  public BigInteger denominator() {
    return denominator;
  }

  /** Returns the numerator of the constant term. */
  public BigInteger constant() {
    return numerators.getOrDefault(Monomial.ONE, BigInteger.ZERO);
  }

  /** Returns whether this is neither an infinity nor "not a number". */
  public boolean isFinite() {
    return denominator.signum() != 0;
  }

  /** Returns the greatest number of factors in a term. */
  public int degree() {
    int degree = 0;
    for (Monomial monomial : numerators.keySet()) {
      degree = Math.max(degree, monomial.degree());
    }
    return degree;
  }

  /** Returns the number of terms. */
  public int size() {
    return numerators.size();
  }

  /** Returns the width of the widest numerator or denominator. */
  public int bitLength() {
    int widest = denominator.bitLength();
    for (BigInteger numerator : numerators.values()) {
      widest = Math.max(widest, numerator.bitLength());
    }
    return widest;
  }

  /** Returns the factors of the terms. Floors are not looked into. */
  SortedSet<Atom> atoms() {
    SortedSet<Atom> atoms = new TreeSet<>();
    for (Monomial monomial : numerators.keySet()) {
      atoms.addAll(monomial.factors());
    }
    return atoms;
  }

  /** Returns the numerator of the terms of degree 1 and 0. */
  public Affine affinePart() {
    Affine sum = Affine.constant(constant());
    for (Map.Entry<Monomial, BigInteger> term : numerators.entrySet()) {
      if (term.getKey().degree() == 1) {
        sum = sum.plus(Affine.of(term.getKey().factors().get(0)).times(term.getValue()));
      }
    }
    return sum;
  }

  /** Returns the sum. */
  public Polynomial plus(Polynomial other) {
    return sum(List.of(this, other));
  }

  /** Returns the difference. */
  public Polynomial minus(Polynomial other) {
    return plus(other.negate());
  }

  /** Returns the negation. */
  public Polynomial negate() {
    return times(of(Affine.constant(-1)));
  }

  /** Returns the product. That of an infinity and anything but a constant is "not a number". */
  public Polynomial times(Polynomial other) {
    if (!isFinite() || !other.isFinite()) {
      boolean known = degree() + other.degree() == 0;
      return infinite(known ? constant().signum() * other.constant().signum() : 0);
    }
    if (equals(ONE)) {
      return other;
    }
    Terms terms = new Terms();
    for (Map.Entry<Monomial, BigInteger> a : numerators.entrySet()) {
      for (Map.Entry<Monomial, BigInteger> b : other.numerators.entrySet()) {
        terms.add(a.getKey().times(b.getKey()), a.getValue().multiply(b.getValue()));
      }
    }
    return terms.over(denominator.multiply(other.denominator));
  }

  /** Returns the quotient by a positive number. */
  public Polynomial over(BigInteger divisor) {
    return times(of(Affine.constant(1), divisor));
  }

  /** Returns the derivative, with all other atoms taken as constants. */
  Polynomial derivative(Atom variable) {
    Terms terms = new Terms();
    for (Map.Entry<Monomial, BigInteger> term : numerators.entrySet()) {
      List<Atom> factors = term.getKey().factors();
      for (int i = 0; i < factors.size(); i++) {
        if (factors.get(i).equals(variable)) {
          terms.add(term.getKey().without(i), term.getValue());
        }
      }
    }
    return terms.over(denominator);
  }

  /** Replaces each factor. Floors are not looked into. */
  Polynomial replace(Function<Atom, Polynomial> replacement) {
    if (!isFinite()) {
      return this;
    }
    Map<Atom, Polynomial> values = new HashMap<>();
    List<Polynomial> products = new ArrayList<>();
    Terms constants = new Terms(); // the terms that become integers need no polynomial of their own
    for (Map.Entry<Monomial, BigInteger> term : numerators.entrySet()) {
      BigInteger scale = term.getValue();
      Polynomial product = ONE;
      for (Atom factor : term.getKey().factors()) {
        Polynomial value = values.computeIfAbsent(factor, replacement);
        if (value.denominator.equals(BigInteger.ONE) && value.degree() == 0) {
          scale = scale.multiply(value.constant());
        } else {
          product = product.times(value);
        }
      }
      if (product.equals(ONE)) {
        constants.add(Monomial.ONE, scale);
      } else {
        products.add(product.times(of(Affine.constant(scale))));
      }
    }
    products.add(constants.over(BigInteger.ONE));
    return sum(products).over(denominator);
  }

  /** Returns the value, given those of the parameters and dimensions. */
  Value evaluate(Function<Atom, BigInteger> values) {
    Meter.current().spend(4L * numerators.size());
    Map<Atom, BigInteger> known = new HashMap<>();
    BigInteger sum = BigInteger.ZERO;
    for (Map.Entry<Monomial, BigInteger> term : numerators.entrySet()) {
      BigInteger product = term.getValue();
      for (Atom factor : term.getKey().factors()) {
        product =
            product.multiply(known.computeIfAbsent(factor, f -> Affine.of(f).evaluate(values)));
      }
      sum = sum.add(product);
    }
    return new Value(sum, denominator);
  }

  /** Gives a parameter a value. */
  public Polynomial fix(String parameter, BigInteger value) {
    Atom fixed = new Atom.Parameter(parameter);
    return substitute(atom -> atom.equals(fixed) ? Affine.constant(value) : Affine.of(atom));
  }

  /** Replaces each dimension, also inside floors. */
  public Polynomial at(List<Affine> point) {
    return replace(atom -> of(Affine.of(atom).substitute(point)));
  }

  /** Replaces each parameter and dimension, also inside floors. */
  Polynomial substitute(Function<Atom, Affine> replacement) {
    return replace(atom -> of(Affine.of(atom).substitute(replacement)));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Polynomial that
        && denominator.equals(that.denominator)
        && numerators.equals(that.numerators);
  }

  @Override
  public int hashCode() {
    return numerators.hashCode() * 31 + denominator.hashCode();
  }
}
