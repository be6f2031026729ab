package dev.polyhedra.frontend.interpreter;

import dev.polyhedra.frontend.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;

/**
 * A {@code long double} of the x87: 64 significant bits, rounded to nearest with ties to even.
 *
 * <p>A finite value other than zero is {@code significand * 2^exponent}. Zeros, infinities and NaN
 * have a significand of 0 and are held in {@code kind}, which for other values is 1 or -1. So the
 * rules for signs and special values can be left to {@code double}.
 */
final class Extended extends Number {
  private static final long serialVersionUID = 1L;

  private static final int PRECISION = 64;

  /** The exponents of the last bit of the least value, and of the greatest. */
  private static final int MIN_EXPONENT = -16445;

  private static final int MAX_EXPONENT = 16320;

  private static final int SPECIAL_FIELD = 0x7fff;

  private final double kind;
  private final BigInteger significand;
  private final int exponent;

  private Extended(double kind, BigInteger significand, int exponent) {
    this.kind = kind;
    this.significand = significand;
    this.exponent = exponent;
  }

  static Extended of(double value) {
    if (value == 0 || !Double.isFinite(value)) {
      return new Extended(value, BigInteger.ZERO, 0);
    }
    int exponent = Math.getExponent(value) - 52;
    return nearest(BigInteger.valueOf((long) Math.scalb(value, -exponent)), exponent);
  }

  /** Returns the value nearest to {@code number * 2^exponent}. */
  static Extended nearest(BigInteger number, int exponent) {
    Extended rounded = round(number, exponent, PRECISION, MIN_EXPONENT);
    return rounded.exponent > MAX_EXPONENT ? of(rounded.kind * Double.POSITIVE_INFINITY) : rounded;
  }

  /** Parses the digits of a finite {@code Expr.Real}. */
  static Extended parse(String digits) {
    String text = digits.toLowerCase(Locale.ROOT);
    if (text.startsWith("0x")) {
      int power = text.indexOf('p');
      int point = text.indexOf('.');
      BigInteger number = new BigInteger(text.substring(2, power).replace(".", ""), 16);
      int fraction = point < 0 ? 0 : 4 * (power - point - 1);
      return nearest(number, Integer.parseInt(text.substring(power + 1)) - fraction);
    }
    BigDecimal decimal = new BigDecimal(text);
    BigInteger power = BigInteger.TEN.pow(Math.abs(decimal.scale()));
    return decimal.scale() <= 0
        ? nearest(decimal.unscaledValue().multiply(power), 0)
        : quotient(decimal.unscaledValue(), power, 0);
  }

  static Extended fromBits(BigInteger bits) {
    BigInteger low = Type.U64.wrap(bits);
    int field = bits.shiftRight(PRECISION).intValue() & SPECIAL_FIELD;
    Extended magnitude =
        field == SPECIAL_FIELD
            ? of(low.bitCount() == 1 ? Double.POSITIVE_INFINITY : Double.NaN)
            : nearest(low, Math.max(field, 1) - 1 + MIN_EXPONENT);
    return bits.testBit(79) ? magnitude.negate() : magnitude;
  }

  BigInteger toBits() {
    BigInteger low = significand.abs();
    int field = low.bitLength() == PRECISION ? exponent - MIN_EXPONENT + 1 : 0;
    if (!isFinite()) {
      field = SPECIAL_FIELD;
      low = BigInteger.valueOf(Double.isNaN(kind) ? 3 : 2).shiftLeft(PRECISION - 2);
    }
    int sign = Math.copySign(1, kind) < 0 ? 0x8000 : 0;
    return BigInteger.valueOf(sign | field).shiftLeft(PRECISION).or(low);
  }

  boolean isFinite() {
    return Double.isFinite(kind);
  }

  Extended negate() {
    return new Extended(-kind, significand.negate(), exponent);
  }

  Extended add(Extended other) {
    if (!isFinite() || !other.isFinite() || (kind == 0 && other.kind == 0)) {
      return of(kind + other.kind);
    }
    int least = Math.min(exponent, other.exponent);
    BigInteger left = significand.shiftLeft(exponent - least);
    return nearest(left.add(other.significand.shiftLeft(other.exponent - least)), least);
  }

  Extended multiply(Extended other) {
    return isSpecial() || other.isSpecial()
        ? of(kind * other.kind)
        : nearest(significand.multiply(other.significand), exponent + other.exponent);
  }

  Extended divide(Extended other) {
    return isSpecial() || other.isSpecial()
        ? of(kind / other.kind)
        : quotient(significand, other.significand, exponent - other.exponent);
  }

  /** Returns a number that compares to zero as this value does to the other. */
  double compare(Extended other) {
    return !isFinite() && kind == other.kind ? 0 : add(other.negate()).kind;
  }

  /** Returns the integer part of a finite value. */
  BigInteger truncate() {
    return significand.abs().shiftLeft(exponent).multiply(BigInteger.valueOf((long) kind));
  }

  @Override
  public int intValue() {
    return truncate().intValue();
  }

  @Override
  public long longValue() {
    return truncate().longValue();
  }

  @Override
  public float floatValue() {
    return (float) narrow(24, -149);
  }

  @Override
  public double doubleValue() {
    return narrow(53, -1074);
  }

  /** Rounds once, to a format that {@code double} holds exactly. */
  private double narrow(int precision, int minExponent) {
    Extended rounded = isSpecial() ? this : round(significand, exponent, precision, minExponent);
    return rounded.isSpecial()
        ? rounded.kind
        : Math.scalb(rounded.significand.doubleValue(), rounded.exponent);
  }

  private boolean isSpecial() {
    return significand.signum() == 0;
  }

  private static Extended quotient(BigInteger dividend, BigInteger divisor, int exponent) {
    // Two bits beyond the precision, and one that says whether anything is left.
    int shift = PRECISION + 2 + divisor.bitLength();
    BigInteger[] parts = dividend.abs().shiftLeft(shift).divideAndRemainder(divisor.abs());
    BigInteger sticky = parts[0].shiftLeft(1).add(BigInteger.valueOf(parts[1].signum()));
    boolean negative = dividend.signum() * divisor.signum() < 0;
    return nearest(negative ? sticky.negate() : sticky, exponent - shift - 1);
  }

  private static Extended round(BigInteger number, int exponent, int precision, int minExponent) {
    BigInteger magnitude = number.abs();
    int dropped = Math.max(magnitude.bitLength() - precision, minExponent - exponent);
    BigInteger kept = magnitude.shiftRight(dropped);
    if (dropped > 0
        && magnitude.testBit(dropped - 1)
        && (kept.testBit(0) || magnitude.getLowestSetBit() < dropped - 1)) {
      kept = kept.add(BigInteger.ONE);
    }
    if (kept.signum() == 0) {
      return of(number.signum() < 0 ? -0.0 : 0.0);
    }
    int carry = kept.bitLength() > precision ? 1 : 0;
    kept = kept.shiftRight(carry);
    return new Extended(
        number.signum(), number.signum() < 0 ? kept.negate() : kept, exponent + dropped + carry);
  }
}
