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

  private static final Row[] OWNERS = new Row[Long.SIZE];

  static {
    for (int column = 0; column < OWNERS.length; column++) {
      OWNERS[column] = newOwner(column);
    }
  }

  private Fractions() {}

  /** Returns the row of the unknown that owns a column; for {@link #CONSTANT}, the number 1. */
  public static Row owner(int column) {
    return column < OWNERS.length ? OWNERS[column] : newOwner(column);
  }

  private static Row newOwner(int column) {
    long[] entries = new long[column + 1];
    entries[DENOMINATOR] = 1;
    entries[column] = 1;
    return new Row(entries);
  }

  /** Returns the sum of {@code form[i] * rows[i]}. */
  public static Row combine(Row form, Row[] rows) {
    long denominator = 1;
    int length = 1;
    int widest = 0;
    for (int i = 0; i <= form.last(); i++) {
      if (form.sign(i) != 0) {
        widest = Math.max(widest, rows[i].bits);
        if (!form.leavesRoomFor(widest + Row.bitsOf(denominator))) {
          return combineWide(form, rows);
        }
        long own = rows[i].small[DENOMINATOR];
        denominator *= own == 1 || own == denominator ? 1 : own / Integers.gcd(denominator, own);
        length = Math.max(length, rows[i].last() + 1);
      }
    }
    if (!form.leavesRoomFor(widest + Row.bitsOf(denominator))) {
      return combineWide(form, rows);
    }
    long[] sum = new long[length];
    for (int i = 0; i <= form.last(); i++) {
      if (form.small[i] != 0) {
        long[] row = rows[i].small;
        long factor = form.small[i] * (denominator == 1 ? 1 : denominator / row[DENOMINATOR]);
        for (int k = rows[i].last(); k > DENOMINATOR; k--) {
          sum[k] += factor * row[k];
        }
      }
    }
    sum[DENOMINATOR] = denominator;
    return new Row(sum).reduce();
  }

  private static Row combineWide(Row form, Row[] rows) {
    BigInteger denominator = BigInteger.ONE;
    for (int i = 0; i <= form.last(); i++) {
      if (form.sign(i) != 0 && !rows[i].isUnit(DENOMINATOR)) {
        denominator = Integers.lcm(denominator, rows[i].get(DENOMINATOR));
      }
    }
    BigInteger[] factors = form.toArray(form.last() + 1);
    for (int i = 0; i < factors.length; i++) {
      if (factors[i].signum() != 0) {
        factors[i] = factors[i].multiply(denominator.divide(rows[i].get(DENOMINATOR)));
      }
    }
    return Row.of(factors).compose(rows).with(DENOMINATOR, denominator).reduce();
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
    Row change = change(row, column);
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

  /**
   * With {@code a} the pivot, scaling a row by {@code |a|} and adding {@code b} times this one
   * turns its term {@code b*y} into {@code b*(d*u - rest)*sign(a)}.
   */
  private static Row change(Row row, int column) {
    int sign = row.sign(column);
    if (row.leavesRoomFor(0)) {
      long[] entries = new long[row.last() + 1];
      for (int k = CONSTANT; k < entries.length; k++) {
        entries[k] = -sign * row.small[k];
      }
      entries[column] += sign * row.small[DENOMINATOR];
      return new Row(entries);
    }
    Row moved = row.with(column, row.get(column).subtract(row.get(DENOMINATOR)));
    return Row.combine(-sign, moved.with(DENOMINATOR, BigInteger.ZERO), 0, Row.ZERO);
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
