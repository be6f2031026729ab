package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bounds that a conjunction puts on single variables. Within them, one huge coefficient often
 * outweighs the rest of its row: where {@code 0 <= i <= 9}, the row {@code 2^70*j - i - 1 >= 0}
 * says just that {@code j >= 1}.
 */
final class Box {
  // For each variable, the greatest value of itself and of its negation.
  private final @Nullable BigInteger[] highest;
  private final @Nullable BigInteger[] highestNegated;

  Box(int width, List<Row> inequalities) {
    highest = new BigInteger[width];
    highestNegated = new BigInteger[width];
    for (Row row : inequalities) {
      if (!row.involves(1, row.last())) {
        (row.sign(row.last()) < 0 ? highest : highestNegated)[row.last()] = row.get(0);
      }
    }
  }

  /**
   * Returns bounds on single variables that say the same here as an inequality, if it finds any.
   */
  @Nullable List<Row> simplify(Row inequality) {
    List<Row> bounds = new ArrayList<>();
    BigInteger least = inequality.get(0);
    for (int column = 1; column <= inequality.last(); column++) {
      int sign = inequality.sign(column);
      if (sign != 0) {
        BigInteger factor = inequality.get(column).abs();
        BigInteger reach = (sign > 0 ? highestNegated : highest)[column];
        BigInteger others = greatestWithout(column, inequality);
        BigInteger allowed = others == null ? null : Integers.floorDivide(others, factor);
        if (allowed != null && (reach == null || allowed.compareTo(reach) < 0)) {
          reach = allowed;
          bounds.add(Row.combine(BigInteger.valueOf(sign), Row.unit(column), reach, Row.unit(0)));
        }
        if (reach == null) {
          return null;
        }
        least = least.subtract(factor.multiply(reach));
      }
    }
    return least.signum() >= 0 ? bounds : null;
  }

  /** Returns the greatest value of a form without one of its terms, if it has one. */
  private @Nullable BigInteger greatestWithout(int omitted, Row form) {
    BigInteger sum = form.get(0);
    for (int column = 1; column <= form.last(); column++) {
      if (column != omitted && form.sign(column) != 0) {
        BigInteger reach = (form.sign(column) > 0 ? highest : highestNegated)[column];
        if (reach == null) {
          return null;
        }
        sum = sum.add(form.get(column).abs().multiply(reach));
      }
    }
    return sum;
  }
}
