package dev.polyhedra.codegen.print.ptx;

import static dev.polyhedra.codegen.print.ptx.Operand.suffix;

import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;

/**
 * Integer division. The GPU has no instruction for it, and in 64 bits it is a long routine, so a
 * constant divisor becomes a shift or a multiplication.
 */
final class Division {
  private final Code code;
  private final Integers integers;

  Division(Code code, Integers integers) {
    this.code = code;
    this.integers = integers;
  }

  private static BigInteger floor(BigInteger dividend, BigInteger divisor) {
    return dividend.subtract(dividend.mod(divisor)).divide(divisor);
  }

  /** Returns the quotient, rounded towards zero. */
  Linear truncate(Linear a, Linear b, Type type) {
    if (!isKnown(b)) {
      return byInstruction("div", a, b, type);
    }
    BigInteger divisor = b.constant().abs();
    Linear quotient;
    if (a.range().isNonNegative()) {
      quotient = floor(a, divisor, type);
    } else {
      // With s = -1 for a negative dividend and else 0, (q ^ s) - s is q with that sign.
      Linear sign = sign(a, type);
      Linear magnitude = unsigned(integers.magnitude(a, type), divisor);
      ValueRange range = a.range().within(type);
      Type kind = Integers.narrowest(type, range.hull(range.magnitude().negate()));
      Linear flipped = integers.apply(xor(kind), kind, magnitude, sign, ValueRange.of(kind));
      quotient =
          Linear.of(
              code.inRegister(integers.bits(flipped.minus(sign), kind)),
              new ValueRange(range.low().divide(divisor), range.high().divide(divisor)));
    }
    return b.constant().signum() < 0 ? quotient.negate() : quotient;
  }

  /** Returns the remainder that has the sign of the dividend. */
  Linear remainder(Linear a, Linear b, Type type) {
    if (!isKnown(b)) {
      return byInstruction("rem", a, b, type);
    }
    BigInteger divisor = b.constant().abs();
    if (a.range().isNonNegative()) {
      return modulo(a, Linear.of(divisor), type);
    }
    BigInteger most = divisor.subtract(BigInteger.ONE);
    Linear rest = a.minus(truncate(a, b, type).times(b.constant()));
    return knownWithin(rest, new ValueRange(most.negate(), most), type);
  }

  /** Returns the quotient by a positive divisor, rounded down. */
  Linear floor(Linear a, Linear b, Type type) {
    return isKnown(b)
        ? floor(a, b.constant(), type)
        : truncate(a, b, type).plus(sign(remainder(a, b, type), type));
  }

  /** Returns the quotient by a positive divisor, rounded up. */
  Linear ceil(Linear a, Linear b, Type type) {
    Operand inexact = integers.compare(Operator.NOT_EQUAL, modulo(a, b, type), Linear.ZERO, type);
    return floor(a, b, type).plus(integers.truth(inexact));
  }

  /** Returns the remainder by a positive divisor that is never negative. */
  Linear modulo(Linear a, Linear b, Type type) {
    ValueRange range = new ValueRange(BigInteger.ZERO, b.range().high().subtract(BigInteger.ONE));
    if (!isKnown(b)) {
      Linear rest = remainder(a, b, type);
      return knownWithin(
          rest.plus(integers.bitwise("and", sign(rest, type), b, type)), range, type);
    }
    BigInteger divisor = b.constant();
    Linear reduced = a.minus(a.wholeMultiplesOf(divisor).times(divisor));
    if (divisor.bitCount() == 1 && !hasOneQuotient(reduced.range(), divisor)) {
      return integers.bitwise("and", reduced, Linear.of(range.high()), type);
    }
    return knownWithin(a.minus(floor(a, divisor, type).times(divisor)), range, type);
  }

  private static boolean isKnown(Linear divisor) {
    return divisor.isConstant() && divisor.constant().signum() != 0;
  }

  private static boolean hasOneQuotient(ValueRange range, BigInteger divisor) {
    return floor(range.low(), divisor).equals(floor(range.high(), divisor));
  }

  /** Divides only what is not a multiple: {@code (t + 256) / 16} is {@code t / 16 + 16}. */
  private Linear floor(Linear a, BigInteger divisor, Type type) {
    Linear whole = a.wholeMultiplesOf(divisor);
    Linear rest = a.minus(whole.times(divisor));
    if (hasOneQuotient(rest.range(), divisor)) {
      return whole.plus(Linear.of(floor(rest.range().low(), divisor)));
    }
    return rest.range().fits(type)
        ? whole.plus(floorOfWhole(rest, divisor, type))
        : floorOfWhole(a, divisor, type);
  }

  private Linear floorOfWhole(Linear a, BigInteger divisor, Type type) {
    ValueRange range = a.range().within(type);
    Type kind = Integers.narrowest(type, a.range());
    ValueRange quotients =
        new ValueRange(floor(range.low(), divisor), floor(range.high(), divisor));
    if (divisor.bitCount() == 1) {
      Operand count = Operand.integer(Type.U32, divisor.getLowestSetBit());
      return Linear.of(
          code.cheap(kind, "shr" + suffix(kind), integers.bits(a, kind), count), quotients);
    } else if (range.isNonNegative()) {
      return unsigned(knownWithin(a, range, type), divisor);
    }
    // For a negative a, floor(a / d) is ~(~a / d), and ~a is not negative.
    Linear sign = sign(a, type);
    Linear folded = integers.apply(xor(kind), kind, a, sign, range.magnitude());
    return integers.apply(xor(kind), kind, unsigned(folded, divisor), sign, quotients);
  }

  /** Divides a value from 0 to below 2^64. */
  private Linear unsigned(Linear a, BigInteger divisor) {
    ValueRange range = a.range();
    ValueRange quotients =
        new ValueRange(range.low().divide(divisor), range.high().divide(divisor));
    if (hasOneQuotient(range, divisor)) {
      return Linear.of(quotients.low());
    } else if (divisor.bitCount() == 1) {
      return floorOfWhole(a, divisor, Type.U64);
    } else if (range.isNarrow()) {
      // ptxas finds the multiplication for 32 bits itself.
      return integers.apply("div.u32", Type.U32, a, Linear.of(divisor), quotients);
    }
    return Linear.of(byReciprocal(integers.bits(a, Type.U64), range.high(), divisor), quotients);
  }

  /**
   * Granlund and Montgomery (1994): with {@code 2^(l-1) < d < 2^l} and {@code m} the quotient
   * {@code 2^(n+l) / d} rounded up, {@code a / d} is {@code a * m / 2^(n+l)} for all {@code a <=
   * 2^n}. For {@code n = 64}, {@code m} has a 65th bit, which adds {@code a} to the product's high
   * half.
   */
  private Operand byReciprocal(Operand a, BigInteger most, BigInteger divisor) {
    int l = divisor.bitLength();
    int n = most.compareTo(BigInteger.ONE.shiftLeft(63)) <= 0 ? 63 : 64;
    BigInteger m = BigInteger.ONE.shiftLeft(n + l).divide(divisor).add(BigInteger.ONE);
    Operand high = code.cheap(Type.U64, "mul.hi.u64", a, Operand.integer(Type.U64, m));
    if (n == 64) {
      Operand gap = code.cheap(Type.U64, "sub.u64", a, high);
      Operand half = code.cheap(Type.U64, "shr.u64", gap, Operand.integer(Type.U32, 1));
      high = code.cheap(Type.U64, "add.u64", high, half);
    }
    return code.cheap(Type.U64, "shr.u64", high, Operand.integer(Type.U32, l - 1));
  }

  private Linear byInstruction(String operation, Linear a, Linear b, Type type) {
    ValueRange both = a.range().hull(b.range());
    ValueRange most = a.range().magnitude();
    ValueRange result = both.isNonNegative() ? most : most.hull(most.negate());
    // The least int over -1 does not fit 32 bits, but only a long can have that quotient.
    Type kind = Integers.narrowest(type, both.hull(result.within(type)));
    Operand value =
        code.costly(kind, operation + suffix(kind), integers.bits(a, kind), integers.bits(b, kind));
    return Linear.of(value, result.within(type));
  }

  /** Returns -1 for a negative value, and else 0. */
  private Linear sign(Linear value, Type type) {
    return integers.truth(integers.compare(Operator.LESS, value, Linear.ZERO, type)).negate();
  }

  /** Returns a value with a range that its terms do not show. */
  private Linear knownWithin(Linear value, ValueRange range, Type type) {
    if (value.range().hull(range).isSameAs(range)) {
      return value;
    }
    ValueRange possible = range.within(type);
    Operand bits = integers.bits(value, Integers.narrowest(type, possible));
    return Linear.of(code.inRegister(bits), possible);
  }

  private static String xor(Type kind) {
    return "xor" + Operand.registerSuffix(kind);
  }
}
