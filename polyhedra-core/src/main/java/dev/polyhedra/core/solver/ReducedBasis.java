package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Short vectors that span a given lattice, by the method of Lenstra, Lenstra and Lovász (1982), in
 * de Weger's form without fractions (1987).
 */
public final class ReducedBasis {
  private static final BigInteger THREE = BigInteger.valueOf(3);

  private final Meter meter = Meter.current();
  private final List<Row> basis;

  // With b* the Gram-Schmidt vectors, volumes[k] is the product of |b*|^2 over the first k, and
  // overlaps[k][j] is volumes[j + 1] times the coefficient of b*[j] in vector k.
  private final BigInteger[] volumes;
  private final BigInteger[][] overlaps;

  private ReducedBasis(List<Row> vectors, int measured) {
    basis = new ArrayList<>(vectors);
    volumes = new BigInteger[basis.size() + 1];
    overlaps = new BigInteger[basis.size()][basis.size()];
    volumes[0] = BigInteger.ONE;
    for (int k = 0; k < basis.size(); k++) {
      Row vector = basis.get(k).prefix(measured);
      for (int j = 0; j <= k; j++) {
        BigInteger product = vector.dot(basis.get(j));
        for (int i = 0; i < j; i++) {
          BigInteger shared = overlaps[k][i].multiply(overlaps[j][i]);
          product = volumes[i + 1].multiply(product).subtract(shared).divide(volumes[i]);
        }
        overlaps[k][j] = product;
      }
      volumes[k + 1] = overlaps[k][k];
    }
  }

  /**
   * Returns a reduced basis of the lattice of some vectors.
   *
   * @param measured how many leading entries count for a vector's length. The vectors must be
   *     independent in these. Any further entries are just carried along.
   */
  public static List<Row> of(List<Row> vectors, int measured) {
    ReducedBasis lattice = new ReducedBasis(vectors, measured);
    int k = 1;
    while (k < vectors.size()) {
      lattice.shorten(k, k - 1);
      if (lattice.swapIfShorter(k)) {
        k = Math.max(1, k - 1);
      } else {
        for (int j = k - 2; j >= 0; j--) {
          lattice.shorten(k, j);
        }
        k++;
      }
    }
    return lattice.basis;
  }

  /** Subtracts from vector {@code k} the multiple of vector {@code j} that leaves it shortest. */
  private void shorten(int k, int j) {
    BigInteger volume = volumes[j + 1];
    BigInteger multiple = Integers.floorDivide(overlaps[k][j].add(volume.shiftRight(1)), volume);
    if (multiple.signum() != 0) {
      basis.set(k, Row.combine(BigInteger.ONE, basis.get(k), multiple.negate(), basis.get(j)));
      meter.spend(8 + basis.get(k).cost());
      for (int i = 0; i <= j; i++) {
        overlaps[k][i] =
            overlaps[k][i].subtract(multiple.multiply(i == j ? volume : overlaps[j][i]));
      }
    }
  }

  /** Exchanges vector {@code k} with the one before, if that takes a quarter off a volume. */
  private boolean swapIfShorter(int k) {
    BigInteger overlap = overlaps[k][k - 1];
    BigInteger volume =
        volumes[k - 1].multiply(volumes[k + 1]).add(overlap.multiply(overlap)).divide(volumes[k]);
    if (volume.shiftLeft(2).compareTo(volumes[k].multiply(THREE)) >= 0) {
      return false;
    }
    meter.spend(8 + basis.get(k).cost() * basis.size());
    Collections.swap(basis, k, k - 1);
    Collections.swap(Arrays.asList(overlaps), k, k - 1);
    overlaps[k][k - 1] = overlap;
    for (int i = k + 1; i < basis.size(); i++) {
      BigInteger old = overlaps[i][k];
      overlaps[i][k] =
          volumes[k + 1]
              .multiply(overlaps[i][k - 1])
              .subtract(overlap.multiply(old))
              .divide(volumes[k]);
      overlaps[i][k - 1] =
          volume.multiply(old).add(overlap.multiply(overlaps[i][k])).divide(volumes[k + 1]);
    }
    volumes[k] = volume;
    return true;
  }
}
