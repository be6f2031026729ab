package dev.polyhedra.core.affine;

import dev.polyhedra.core.NotationException;
import java.math.BigInteger;

/**
 * An exact number: a fraction in lowest terms, an infinity or NaN. The infinities are {@code 1/0}
 * and {@code -1/0}, and NaN is {@code 0/0}. They behave as those of {@link Double} do.
 *
 * @param numerator carries the sign
 * @param denominator is positive, or 0 if the value is not finite
 */
public record Value(BigInteger numerator, BigInteger denominator) implements Comparable<Value> {
  /** The number 0. */
  public static final Value ZERO = of(0);

  /** The number 1. */
  public static final Value ONE = of(1);

  /** Positive infinity, written {@code infty}. */
  public static final Value INFINITY = of(1, 0);

  /** Negative infinity, written {@code -infty}. */
  public static final Value NEGATIVE_INFINITY = of(-1, 0);

  /** Not a number. It equals itself, and comes after all other values. */
  public static final Value NAN = of(0, 0);

  /** Brings a fraction to lowest terms. */
  public Value {
    BigInteger common = numerator.gcd(denominator).max(BigInteger.ONE);
    common = denominator.signum() < 0 ? common.negate() : common;
    numerator = numerator.divide(common);
    denominator = denominator.divide(common);
  }

  /** Returns an integer. */
  public static Value of(long value) {
    return of(value, 1);
  }

  /** Returns an integer. */
  public static Value of(BigInteger value) {
    return new Value(value, BigInteger.ONE);
  }

  /** Returns a fraction. */
  public static Value of(long numerator, long denominator) {
    return new Value(BigInteger.valueOf(numerator), BigInteger.valueOf(denominator));
  }

  /**
   * Reads a value such as {@code 3}, {@code -1/2}, {@code -infty} or {@code NaN}.
   *
   * @throws NotationException if the text is not one
   */
  public static Value parse(String text) {
    String word = text.strip();
    if (word.matches("(?i)-?inf(ini)?ty|nan")) {
      return word.length() == 3 ? NAN : word.startsWith("-") ? NEGATIVE_INFINITY : INFINITY;
    }
    if (!word.matches("-?\\d{1,20000}(\\s*/\\s*\\d{1,20000})?")) {
      throw new NotationException("expected a number", text.indexOf(word));
    }
    String[] parts = (word + "/1").split("\\s*/\\s*", -1);
    return new Value(new BigInteger(parts[0]), new BigInteger(parts[1]));
  }

  /** Returns whether this is neither infinite nor NaN. */
  public boolean isFinite() {
    return denominator.signum() != 0;
  }

  /** Returns whether this is NaN. */
  public boolean isNaN() {
    return !isFinite() && numerator.signum() == 0;
  }

  /** Returns whether this is an integer. */
  public boolean isInteger() {
    return denominator.equals(BigInteger.ONE);
  }

  /** Returns -1, 0 or 1. For NaN it is 0. */
  public int signum() {
    return numerator.signum();
  }

  /** Returns the sum. */
  public Value plus(Value other) {
    if (!isFinite() && equals(other)) {
      return this;
    }
    return new Value(
        numerator.multiply(other.denominator).add(other.numerator.multiply(denominator)),
        denominator.multiply(other.denominator));
  }

  /** Returns the difference. */
  public Value minus(Value other) {
    return plus(other.negate());
  }

  /** Returns the negation. */
  public Value negate() {
    return new Value(numerator.negate(), denominator);
  }

  /** Returns the product. */
  public Value times(Value other) {
    return new Value(numerator.multiply(other.numerator), denominator.multiply(other.denominator));
  }

  /** Returns the quotient. */
  public Value divide(Value other) {
    return times(new Value(/* numerator= */ other.denominator, /* denominator= */ other.numerator));
  }

  /** Rounds a finite value down. */
  public Value floor() {
    return isFinite()
        ? new Value(numerator.subtract(numerator.mod(denominator)), denominator)
        : this;
  }

  /** Rounds a finite value up. */
  public Value ceil() {
    return negate().floor().negate();
  }

  /**
   * Returns the integer that this is.
   *
   * @throws ArithmeticException if it is none
   */
  public BigInteger toBigInteger() {
    if (!isInteger()) {
      throw new ArithmeticException(this + " is not an integer");
    }
    return numerator;
  }

  /**
   * Returns the integer that this is.
   *
   * @throws ArithmeticException if it is none, or does not fit a {@code long}
   */
  public long toLong() {
    return toBigInteger().longValueExact();
  }

  @Override
  public int compareTo(Value other) {
    if (isNaN() || other.isNaN()) {
      return Boolean.compare(isNaN(), other.isNaN());
    }
    return minus(other).signum(); // that of two equal infinities is NaN's, 0
  }

  /** Returns the text in isl's notation. */
  @Override
  public String toString() {
    if (!isFinite()) {
      return isNaN() ? "NaN" : signum() > 0 ? "infty" : "-infty";
    }
    return isInteger() ? numerator.toString() : numerator + "/" + denominator;
  }
}
