package dev.polyhedra.core.arith;

import java.math.BigInteger;

/** What the JDK lacks for single integers. */
public final class Integers {
  private Integers() {}

  /** Returns the quotient by a positive divisor, rounded down. */
  public static BigInteger floorDivide(BigInteger dividend, BigInteger divisor) {
    BigInteger[] division = dividend.divideAndRemainder(divisor);
    return division[1].signum() < 0 ? division[0].subtract(BigInteger.ONE) : division[0];
  }

  /** Returns the quotient by a positive divisor, rounded up. */
  public static BigInteger ceilDivide(BigInteger dividend, BigInteger divisor) {
    return floorDivide(dividend.negate(), divisor).negate();
  }

  /** Returns the remainder that is above {@code -divisor/2}, and at most {@code divisor/2}. */
  public static BigInteger nearestRemainder(BigInteger dividend, BigInteger divisor) {
    BigInteger remainder = dividend.mod(divisor);
    return remainder.shiftLeft(1).compareTo(divisor) > 0 ? remainder.subtract(divisor) : remainder;
  }

  /** Returns the least common multiple of two positive numbers. */
  public static BigInteger lcm(BigInteger a, BigInteger b) {
    return a.equals(BigInteger.ONE) || a.equals(b) ? b : a.divide(a.gcd(b)).multiply(b);
  }

  /** As {@link BigInteger#gcd} for numbers that are not negative, but quicker for small ones. */
  static BigInteger gcd(BigInteger a, BigInteger b) {
    return a.bitLength() < Long.SIZE && b.bitLength() < Long.SIZE
        ? BigInteger.valueOf(gcd(a.longValue(), b.longValue()))
        : a.gcd(b);
  }

  /** Returns the greatest common divisor of two numbers, neither negative, by Stein's method. */
  static long gcd(long a, long b) {
    if (a == 0 || b == 0) {
      return a | b;
    }
    int twos = Long.numberOfTrailingZeros(a | b);
    long odd = a >> Long.numberOfTrailingZeros(a);
    long other = b;
    while (other != 0 && odd != 1) {
      other >>= Long.numberOfTrailingZeros(other);
      long difference = Math.abs(other - odd);
      odd = Math.min(odd, other);
      other = difference;
    }
    return odd << twos;
  }
}
