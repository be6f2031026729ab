package dev.polyhedra.core.arith;

import java.math.BigInteger;

/**
 * Rows of a simplex tableau. The row {@code [d, c, a2, a3, ...]}, with {@code d > 0}, gives an
 * unknown as {@code (c + a2*y2 + a3*y3 + ...) / d}, where {@code yk} is the unknown that owns
 * column {@code k}. Those are all zero at the tableau's vertex, so the row's <em>value</em> is
 * {@code c/d}.
 */
public final class Fractions {
  /** The column of {@code d}. */
  public static final int DENOMINATOR = 0;

  /** The column of {@code c}. */
  public static final int CONSTANT = 1;

  private Fractions() {}

  /** Returns the row of the unknown that owns a column; for {@link #CONSTANT}, the number 1. */
  public static Row owner(int column) {
    long[] entries = new long[column + 1];
    entries[DENOMINATOR] = 1;
    entries[column] = 1;
    return new Row(entries);
  }

  /** Returns the sum of {@code form[i] * rows[i]}. */
  public static Row combine(Row form, Row[] rows) {
    BigInteger denominator = BigInteger.ONE;
    for (int i = 0; i <= form.last(); i++) {
      if (form.sign(i) != 0 && !rows[i].isUnit(DENOMINATOR)) {
        denominator = Integers.lcm(denominator, rows[i].get(DENOMINATOR));
      }
    }
    Row scaled = form;
    if (!denominator.equals(BigInteger.ONE)) {
      BigInteger[] factors = form.toArray(form.last() + 1);
      for (int i = 0; i < factors.length; i++) {
        if (factors[i].signum() != 0) {
          factors[i] = factors[i].multiply(denominator.divide(rows[i].get(DENOMINATOR)));
        }
      }
      scaled = Row.of(factors);
    }
    return scaled.compose(rows).with(DENOMINATOR, denominator).reduce();
  }

  /**
   * Makes the unknown of {@code rows[pivot]} the owner of a column, and rewrites the first {@code
   * count} rows to match.
   *
   * <p>From {@code 2u = 3 + 4y + z}, pivoting on {@code y} gives {@code 4y = -3 + 2u - z}. A row
   * {@code v = 1 + 5y} then becomes {@code 4v = -11 + 10u - 5z}.
   *
   * @return the {@linkplain Row#cost cost} of the rows that changed
   */
  public static long pivot(Row[] rows, int count, int pivot, int column) {
    Row row = rows[pivot];
    // Scaling by |a| and adding b times this row turns b*y into b*(d*u - rest)*sign(a).
    Row change =
        Row.combine(-row.sign(column), row, 0, Row.ZERO)
            .with(DENOMINATOR, BigInteger.ZERO)
            .with(column, exchange(row, column));
    long cost = row.cost();
    for (int i = 0; i < count; i++) {
      if (i != pivot && rows[i].sign(column) != 0) {
        Row other = rows[i];
        rows[i] =
            (row.isSmall() && other.isSmall()
                    ? Row.combine(Math.abs(row.small[column]), other, other.small[column], change)
                    : Row.combine(row.get(column).abs(), other, other.get(column), change))
                .reduce();
        cost += rows[i].cost();
      }
    }
    rows[pivot] = owner(column);
    return cost;
  }

  private static BigInteger exchange(Row row, int column) {
    BigInteger difference = row.get(DENOMINATOR).subtract(row.get(column));
    return row.sign(column) > 0 ? difference : difference.negate();
  }

  /** Returns whether {@code sense} times the value is 1 or more. The sense is 1 or -1. */
  public static boolean reachesOne(Row row, int sense) {
    return row.sign(CONSTANT) == sense
        && (row.isSmall()
            ? Math.abs(row.small[CONSTANT]) >= row.small[DENOMINATOR]
            : row.get(CONSTANT).abs().compareTo(row.get(DENOMINATOR)) >= 0);
  }

  /** Returns whether the value is an integer. */
  public static boolean isInteger(Row row) {
    return row.isSmall()
        ? row.small[DENOMINATOR] == 1 || row.at(CONSTANT) % row.small[DENOMINATOR] == 0
        : row.get(CONSTANT).mod(row.get(DENOMINATOR)).signum() == 0;
  }

  /** Returns the value, rounded down. */
  public static BigInteger floor(Row row) {
    return row.isSmall()
        ? BigInteger.valueOf(Math.floorDiv(row.at(CONSTANT), row.small[DENOMINATOR]))
        : Integers.floorDivide(row.get(CONSTANT), row.get(DENOMINATOR));
  }
}
