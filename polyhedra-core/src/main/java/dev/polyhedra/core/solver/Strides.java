package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Congruences {@code f - d*e = 0}, whose last column is a local {@code e} used nowhere else. */
final class Strides {
  private Strides() {}

  /**
   * Returns the equalities with each stride in lowest terms and those that others imply left out,
   * or null if the strides are seen to contradict each other.
   */
  static @Nullable List<Row> normalize(List<Row> equalities, int firstLocal) {
    List<Row> result = new ArrayList<>(equalities.size());
    List<Row> strides = new ArrayList<>();
    for (Row equality : equalities) {
      if (equality.last() < firstLocal) {
        result.add(equality);
      } else if (!insert(lowestTerms(equality), strides)) {
        return null;
      }
    }
    result.addAll(strides);
    return result;
  }

  /** Reduces {@code f} by {@code d}, and picks the signs that make its last term positive. */
  private static Row lowestTerms(Row stride) {
    int local = stride.last();
    Row row = stride.plusMultiple(local, stride.shear(local)).reduce();
    Row form = row.with(local, BigInteger.ZERO);
    if (form.sign(form.last()) < 0) {
      row = row.negate();
      row = row.plusMultiple(local, row.shear(local));
    }
    return row.sign(local) < 0 ? row : row.with(local, row.get(local).negate());
  }

  private static boolean insert(Row stride, List<Row> strides) {
    Row form = stride.with(stride.last(), BigInteger.ZERO);
    BigInteger modulus = stride.get(stride.last()).negate();
    if (form.isConstant()) {
      return form.sign(0) == 0;
    }
    for (int i = 0; i < strides.size(); i++) {
      Row other = strides.get(i);
      BigInteger otherModulus = other.get(other.last()).negate();
      BigInteger lesser = modulus.min(otherModulus);
      if (modulus.max(otherModulus).mod(lesser).signum() == 0) {
        Row difference =
            Row.combine(1, form, -1, other.with(other.last(), BigInteger.ZERO)).modulo(lesser);
        if (difference.isConstant()) {
          strides.set(i, otherModulus.compareTo(modulus) >= 0 ? other : stride);
          return difference.sign(0) == 0;
        }
      }
    }
    strides.add(stride);
    return true;
  }
}
