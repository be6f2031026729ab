package dev.polyhedra.core.counting;

import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;

/** Exact operations on the short, dense vectors that cones are made of. */
final class Vectors {
  private Vectors() {}

  static BigInteger dot(BigInteger[] x, BigInteger[] y) {
    BigInteger sum = BigInteger.ZERO;
    for (int i = 0; i < x.length; i++) {
      sum = sum.add(x[i].multiply(y[i]));
    }
    return sum;
  }

  /** Returns {@code (a*x - b*y) / divisor}, which must be integral. */
  static BigInteger[] cross(
      BigInteger a, BigInteger[] x, BigInteger b, BigInteger[] y, BigInteger divisor) {
    long words = ((long) a.bitLength() + b.bitLength() + x[0].bitLength()) / Long.SIZE;
    Meter.current().spend(x.length * (1 + words * words));
    BigInteger[] result = new BigInteger[x.length];
    for (int i = 0; i < result.length; i++) {
      result[i] = a.multiply(x[i]).subtract(b.multiply(y[i]));
      result[i] = divisor.equals(BigInteger.ONE) ? result[i] : result[i].divide(divisor);
    }
    return result;
  }

  static BigInteger[] negate(BigInteger[] x) {
    BigInteger[] negated = new BigInteger[x.length];
    for (int i = 0; i < x.length; i++) {
      negated[i] = x[i].negate();
    }
    return negated;
  }

  static BigInteger[] column(BigInteger[][] matrix, int column) {
    BigInteger[] entries = new BigInteger[matrix.length];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = matrix[i][column];
    }
    return entries;
  }
}
