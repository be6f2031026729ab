package dev.polyhedra.core.counting;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;

/**
 * Short vectors that span a given lattice, by the method of Lenstra, Lenstra and Lovász (1982), in
 * de Weger's form without fractions (1987).
 */
final class ReducedBasis {
  private static final BigInteger THREE = BigInteger.valueOf(3);

  private final BigInteger[][] basis;
  private final BigInteger[] volumes; // [k]: the Gram determinant of the first k vectors
  private final BigInteger[][] leans; // [k][j]: Gram and Schmidt's coefficient, times volumes[j+1]

  private ReducedBasis(BigInteger[][] vectors) {
    basis = vectors.clone();
    volumes = new BigInteger[basis.length + 1];
    leans = new BigInteger[basis.length][basis.length];
    volumes[0] = ONE;
    for (int k = 0; k < basis.length; k++) {
      for (int j = 0; j <= k; j++) {
        BigInteger lean = Vectors.dot(basis[k], basis[j]);
        for (int i = 0; i < j; i++) {
          BigInteger shared = leans[k][i].multiply(leans[j][i]);
          lean = volumes[i + 1].multiply(lean).subtract(shared).divide(volumes[i]);
        }
        leans[k][j] = lean;
      }
      volumes[k + 1] = leans[k][k];
    }
  }

  /** Returns a reduced basis of the lattice of some independent vectors. */
  static BigInteger[][] of(BigInteger[][] vectors) {
    ReducedBasis lattice = new ReducedBasis(vectors);
    int k = 1;
    while (k < vectors.length) {
      for (int j = k - 1; j >= 0; j--) {
        lattice.shorten(k, j);
      }
      k = lattice.swapIfShorter(k) ? Math.max(1, k - 1) : k + 1;
    }
    return lattice.basis;
  }

  private void shorten(int k, int j) {
    BigInteger rest = Vectors.nearestRemainder(leans[k][j], volumes[j + 1]);
    if (!rest.equals(leans[k][j])) {
      BigInteger times = leans[k][j].subtract(rest).divide(volumes[j + 1]);
      basis[k] = Vectors.cross(ONE, basis[k], times, basis[j], ONE);
      leans[k][j] = rest;
      for (int i = 0; i < j; i++) {
        leans[k][i] = leans[k][i].subtract(times.multiply(leans[j][i]));
      }
    }
  }

  /** Exchanges vector {@code k} with the one before, if that takes a quarter off a volume. */
  private boolean swapIfShorter(int k) {
    BigInteger lean = leans[k][k - 1];
    BigInteger volume =
        volumes[k - 1].multiply(volumes[k + 1]).add(lean.multiply(lean)).divide(volumes[k]);
    if (volume.shiftLeft(2).compareTo(volumes[k].multiply(THREE)) >= 0) {
      return false;
    }
    Collections.swap(Arrays.asList(basis), k, k - 1);
    Collections.swap(Arrays.asList(leans), k, k - 1);
    leans[k][k - 1] = lean;
    for (int i = k + 1; i < basis.length; i++) {
      BigInteger old = leans[i][k];
      leans[i][k] =
          volumes[k + 1].multiply(leans[i][k - 1]).subtract(lean.multiply(old)).divide(volumes[k]);
      leans[i][k - 1] = volume.multiply(old).add(lean.multiply(leans[i][k])).divide(volumes[k + 1]);
    }
    volumes[k] = volume;
    return true;
  }
}
