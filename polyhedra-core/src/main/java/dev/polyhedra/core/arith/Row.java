package dev.polyhedra.core.arith;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable vector of integers of any size, which goes on with zeros for ever. As an affine
 * form, it stands for {@code row[0] + row[1]*x1 + row[2]*x2 + ...}.
 *
 * <p>A row whose entries all fit in 62 bits is a {@code long[]}; any other is a {@code
 * BigInteger[]}. Each row knows the width of its largest entry, so an operation can tell before it
 * starts whether machine integers will do, and its loop checks nothing.
 */
public final class Row {
  private static final long[] NO_LONGS = {};
  private static final BigInteger[] NO_BIGS = {};
  private static final int SMALL_BITS = 62;
  private static final int TOP_BIT = Long.SIZE - 1;

  /** The form 0. */
  public static final Row ZERO = of(0);

  private static final Row[] UNITS = new Row[Long.SIZE];

  static {
    for (int column = 0; column < UNITS.length; column++) {
      UNITS[column] = newUnit(column);
    }
  }

  final long[] small;
  private final BigInteger[] big;
  private final int size;
  final int bits;
  private final long positives;
  private final long negatives;

  /** Takes over an array, no entry of which needs more than 62 bits. */
  Row(long[] entries) {
    int last = entries.length - 1;
    while (last > 0 && entries[last] == 0) {
      last--;
    }
    long magnitudes = Math.abs(entries[0]);
    long above = 0;
    long below = 0;
    for (int i = 1; i <= last; i++) { // without branches, as signs are hard to predict
      magnitudes |= Math.abs(entries[i]);
      above |= (-entries[i] >> TOP_BIT) & bit(i);
      below |= (entries[i] >> TOP_BIT) & bit(i);
    }
    small = entries;
    big = NO_BIGS;
    size = last + 1;
    bits = bitsOf(magnitudes);
    positives = above;
    negatives = below;
  }

  private Row(BigInteger[] entries, Row signs) {
    small = NO_LONGS;
    big = entries;
    size = signs.size;
    int widest = Long.SIZE;
    for (BigInteger entry : entries) {
      widest = Math.max(widest, entry.bitLength());
    }
    bits = widest;
    positives = signs.positives;
    negatives = signs.negatives;
  }

  /** Returns the row with these entries, of which there is at least one. */
  public static Row of(long... entries) {
    for (long entry : entries) {
      if (bitsOf(entry) > SMALL_BITS) {
        return of(Arrays.stream(entries).mapToObj(BigInteger::valueOf).toArray(BigInteger[]::new));
      }
    }
    return new Row(entries.clone());
  }

  /** Returns the row with these entries, of which there is at least one. */
  public static Row of(BigInteger[] entries) {
    boolean fits = true;
    for (BigInteger entry : entries) {
      fits &= entry.bitLength() < SMALL_BITS;
    }
    long[] longs = new long[entries.length];
    for (int i = 0; i < longs.length; i++) {
      longs[i] = fits ? entries[i].longValue() : entries[i].signum();
    }
    return fits ? new Row(longs) : new Row(entries.clone(), new Row(longs));
  }

  /** Returns the row that has 1 in a column, and 0 elsewhere. */
  public static Row unit(int column) {
    return column < UNITS.length ? UNITS[column] : newUnit(column);
  }

  private static Row newUnit(int column) {
    long[] entries = new long[column + 1];
    entries[column] = 1;
    return new Row(entries);
  }

  /** Returns a column's bit in the sign masks. All columns from 63 on share the top bit. */
  public static long bit(int column) {
    return 1L << Math.min(column, TOP_BIT);
  }

  static int bitsOf(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(Math.abs(value));
  }

  boolean isSmall() {
    return bits <= SMALL_BITS;
  }

  /** Returns roughly how many steps of a budget it is worth to compute this row. */
  public long cost() {
    long words = bits / Long.SIZE;
    return isSmall() ? 1 + size / 32 : size * (2 + words * words);
  }

  /** Returns whether a scalar product with entries of that many bits fits a {@code long}. */
  public boolean leavesRoomFor(int otherBits) {
    return bits + otherBits + bitsOf(size) <= SMALL_BITS;
  }

  /** Returns an entry of a row that {@linkplain #leavesRoomFor leaves room}. */
  public long at(int column) {
    return column < size ? small[column] : 0;
  }

  /** Returns the last column whose entry is not zero, or 0 if the form is constant. */
  public int last() {
    return size - 1;
  }

  /** Returns whether the form has no variable. */
  public boolean isConstant() {
    return size == 1;
  }

  /** Returns the {@linkplain #bit mask} of the variables with a positive coefficient. */
  public long positives() {
    return positives;
  }

  /** Returns the {@linkplain #bit mask} of the variables with a negative coefficient. */
  public long negatives() {
    return negatives;
  }

  /** Returns an entry. */
  public BigInteger get(int column) {
    return isSmall() || column >= size ? BigInteger.valueOf(at(column)) : big[column];
  }

  /** Returns the sign of an entry. */
  public int sign(int column) {
    if (column > 0 && column < TOP_BIT) {
      return (int) (((positives >>> column) & 1) - ((negatives >>> column) & 1));
    }
    return column >= size ? 0 : isSmall() ? Long.signum(small[column]) : big[column].signum();
  }

  /** Returns whether an entry is 1 or -1. */
  public boolean isUnit(int column) {
    return isSmall() ? Math.abs(at(column)) == 1 : get(column).abs().equals(BigInteger.ONE);
  }

  /** Returns whether any entry from column {@code from} up to, not including, {@code to} is set. */
  public boolean involves(int from, int to) {
    for (int i = from; i < Math.min(to, size); i++) {
      if (sign(i) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Returns the column, from {@code from} on, of the least magnitude other than 0, or -1. */
  public int smallest(int from) {
    int best = -1;
    for (int i = size - 1; i >= from; i--) {
      if (sign(i) != 0 && (best < 0 || compareMagnitudes(i, best) < 0)) {
        best = i;
      }
    }
    return best;
  }

  private int compareMagnitudes(int i, int j) {
    return isSmall()
        ? Long.compare(Math.abs(small[i]), Math.abs(small[j]))
        : big[i].abs().compareTo(big[j].abs());
  }

  /** Returns whether the two forms differ only in their constants. */
  public boolean isParallelTo(Row other) {
    return positives == other.positives && negatives == other.negatives && matches(other, 1);
  }

  /** Returns whether the sum of the two forms is constant. */
  public boolean isOppositeTo(Row other) {
    return positives == other.negatives && negatives == other.positives && matches(other, -1);
  }

  private boolean matches(Row other, int sign) {
    boolean bothSmall = isSmall() && other.isSmall();
    // From the end, since the callers' masks tell only the first columns apart.
    for (int i = size - 1; i > 0; i--) {
      if (bothSmall
          ? small[i] != sign * other.at(i)
          : !get(i).equals(sign > 0 ? other.get(i) : other.get(i).negate())) {
        return false;
      }
    }
    return size == other.size;
  }

  /** Returns the sign of {@code this[0] + sign * other[0]}, where {@code sign} is 1 or -1. */
  public int signOfConstants(int sign, Row other) {
    return isSmall() && other.isSmall()
        ? Long.signum(small[0] + sign * other.small[0])
        : get(0).add(sign > 0 ? other.get(0) : other.get(0).negate()).signum();
  }

  /** Returns the sign of {@code this[i]*other[j] - this[j]*other[i]}. */
  public int crossSign(int i, int j, Row other) {
    return bits + other.bits <= SMALL_BITS
        ? Long.compare(at(i) * other.at(j), at(j) * other.at(i))
        : get(i).multiply(other.get(j)).compareTo(get(j).multiply(other.get(i)));
  }

  /** Returns the scalar product. With a point {@code [1, x1, x2, ...]}, it is the form's value. */
  public BigInteger dot(Row other) {
    int shared = Math.min(size, other.size);
    if (leavesRoomFor(other.bits)) {
      long sum = 0;
      for (int i = 0; i < shared; i++) {
        sum += small[i] * other.small[i];
      }
      return BigInteger.valueOf(sum);
    }
    BigInteger sum = BigInteger.ZERO;
    for (int i = 0; i < shared; i++) {
      sum = sum.add(get(i).multiply(other.get(i)));
    }
    return sum;
  }

  /** Returns {@code a*x + b*y}. */
  public static Row combine(long a, Row x, long b, Row y) {
    if (bitsOf(a) + x.bits >= SMALL_BITS || bitsOf(b) + y.bits >= SMALL_BITS) {
      return combineWide(BigInteger.valueOf(a), x, BigInteger.valueOf(b), y);
    }
    long[] sum = new long[Math.max(x.size, y.size)];
    for (int i = 0; i < x.size; i++) {
      sum[i] = a * x.small[i];
    }
    for (int i = 0; i < y.size; i++) {
      sum[i] += b * y.small[i];
    }
    return new Row(sum);
  }

  /** Returns {@code a*x + b*y}. */
  public static Row combine(BigInteger a, Row x, BigInteger b, Row y) {
    return a.bitLength() < SMALL_BITS && b.bitLength() < SMALL_BITS
        ? combine(a.longValue(), x, b.longValue(), y)
        : combineWide(a, x, b, y);
  }

  private static Row combineWide(BigInteger a, Row x, BigInteger b, Row y) {
    BigInteger[] sum = new BigInteger[Math.max(x.size, y.size)];
    for (int i = 0; i < sum.length; i++) {
      sum[i] = x.times(a, i).add(y.times(b, i));
    }
    return of(sum);
  }

  private BigInteger times(BigInteger factor, int column) {
    return sign(column) == 0 || factor.equals(BigInteger.ONE)
        ? get(column)
        : factor.multiply(get(column));
  }

  /** Returns the negation. */
  public Row negate() {
    return combine(-1, this, 0, ZERO);
  }

  /** Returns {@code -this - 1}, which is not negative exactly where this form is. */
  public Row complement() {
    return combine(-1, this, -1, unit(0));
  }

  /** Returns the form with a number added to its constant. */
  public Row plus(long constant) {
    return combine(1, this, constant, unit(0));
  }

  /** Returns the row with one entry replaced. */
  public Row with(int column, BigInteger value) {
    int length = Math.max(size, column + 1);
    if (isSmall() && value.bitLength() < SMALL_BITS) {
      long[] entries = Arrays.copyOf(small, length);
      entries[column] = value.longValue();
      return new Row(entries);
    }
    BigInteger[] entries = toArray(length);
    entries[column] = value;
    return of(entries);
  }

  /** Returns the first entries. */
  public BigInteger[] toArray(int length) {
    BigInteger[] entries = new BigInteger[length];
    for (int i = 0; i < length; i++) {
      entries[i] = get(i);
    }
    return entries;
  }

  /** Returns the row of the first entries, of which there is at least one. */
  public Row prefix(int length) {
    if (length >= size) {
      return this;
    }
    return isSmall() ? new Row(Arrays.copyOf(small, length)) : of(toArray(length));
  }

  /**
   * Moves entry {@code i} to {@code columns[i]}, or drops it if that is -1. Meeting entries add.
   */
  public Row move(int[] columns) {
    int length = 1;
    for (int i = 0; i < size; i++) {
      length = Math.max(length, columns[i] + 1);
    }
    if (leavesRoomFor(0)) {
      long[] moved = new long[length];
      for (int i = 0; i < size; i++) {
        if (columns[i] >= 0) {
          moved[columns[i]] += small[i];
        }
      }
      return new Row(moved);
    }
    BigInteger[] moved = ZERO.toArray(length);
    for (int i = 0; i < size; i++) {
      if (columns[i] >= 0) {
        moved[columns[i]] = moved[columns[i]].add(get(i));
      }
    }
    return of(moved);
  }

  /** Returns the sum of {@code this[i] * values[i]}: the form with its variables substituted. */
  public Row compose(Row[] values) {
    int length = 1;
    int widest = 0;
    for (int i = 0; i < size; i++) {
      if (sign(i) != 0) {
        length = Math.max(length, values[i].size);
        widest = Math.max(widest, values[i].bits);
      }
    }
    if (!leavesRoomFor(widest)) {
      Row sum = ZERO;
      for (int i = 0; i < size; i++) {
        sum = sign(i) == 0 ? sum : combine(BigInteger.ONE, sum, get(i), values[i]);
      }
      return sum;
    }
    long[] sum = new long[length];
    for (int i = 0; i < size; i++) {
      for (int j = 0; small[i] != 0 && j < values[i].size; j++) {
        sum[j] += small[i] * values[i].small[j];
      }
    }
    return new Row(sum);
  }

  /** Returns {@code this + this[column] * other}. */
  public Row plusMultiple(int column, Row other) {
    if (sign(column) == 0) {
      return this;
    }
    return isSmall()
        ? combine(1, this, small[column], other)
        : combine(BigInteger.ONE, this, big[column], other);
  }

  /**
   * Returns a positive multiple of this row plus the multiple of {@code by} that clears a column.
   */
  public Row eliminate(int column, Row by) {
    if (isSmall() && by.isSmall()) {
      long a = by.small[column];
      long b = at(column);
      return combine(Math.abs(a), this, a > 0 ? -b : b, by);
    }
    BigInteger a = by.get(column);
    return combine(a.abs(), this, a.signum() > 0 ? get(column).negate() : get(column), by);
  }

  /**
   * Returns the row {@code s}, with {@code s[column] = 0}, for which {@code plusMultiple(column,
   * s)} has every other entry reduced to its nearest remainder by {@code this[column]}.
   */
  public Row shear(int column) {
    if (isSmall()) {
      long divisor = Math.abs(small[column]);
      long[] quotients = new long[size];
      for (int i = 0; i < size; i++) {
        long nearest = Math.floorDiv(small[i] + (divisor - 1) / 2, divisor);
        quotients[i] = i == column ? 0 : -nearest * sign(column);
      }
      return new Row(quotients);
    }
    BigInteger divisor = big[column].abs();
    BigInteger half = divisor.subtract(BigInteger.ONE).shiftRight(1);
    BigInteger[] quotients = new BigInteger[size];
    for (int i = 0; i < size; i++) {
      BigInteger nearest = Integers.floorDivide(big[i].add(half), divisor);
      quotients[i] = i == column ? BigInteger.ZERO : sign(column) > 0 ? nearest.negate() : nearest;
    }
    return of(quotients);
  }

  /** Returns the remainders, none negative, of the entries by a positive number. */
  public Row modulo(BigInteger divisor) {
    if (isSmall() && divisor.bitLength() < SMALL_BITS) {
      long[] remainders = new long[size];
      for (int i = 0; i < size; i++) {
        remainders[i] = Math.floorMod(small[i], divisor.longValue());
      }
      return new Row(remainders);
    }
    BigInteger[] remainders = new BigInteger[size];
    for (int i = 0; i < size; i++) {
      remainders[i] = get(i).mod(divisor);
    }
    return of(remainders);
  }

  /** Returns the row divided by the greatest common factor of its entries. */
  public Row reduce() {
    return divideByFactorOf(0);
  }

  /**
   * Returns the tightest form with the same integer solutions of {@code this >= 0}: {@code 4x - 6y
   * + 7} becomes {@code 2x - 3y + 3}.
   */
  public Row tighten() {
    return divideByFactorOf(1);
  }

  /** Divides, rounding down, by the greatest common factor of the entries from {@code from} on. */
  private Row divideByFactorOf(int from) {
    if (isSmall()) {
      long factor = 0;
      for (int i = from; i < size && factor != 1; i++) {
        long entry = Math.abs(small[i]);
        factor = Integers.gcd(factor, entry >> 8 > factor && factor > 0 ? entry % factor : entry);
      }
      if (factor <= 1) {
        return this;
      }
      long[] quotients = new long[size];
      for (int i = 0; i < size; i++) {
        quotients[i] = small[i] == 0 ? 0 : Math.floorDiv(small[i], factor);
      }
      return new Row(quotients);
    }
    int least = smallest(from);
    BigInteger factor = least < 0 ? BigInteger.ONE : big[least].abs();
    for (int i = from; i < size && factor.bitLength() > 1; i++) {
      factor = i == least || sign(i) == 0 ? factor : Integers.gcd(factor, big[i].mod(factor));
    }
    if (factor.bitLength() <= 1) {
      return this;
    }
    BigInteger[] quotients = new BigInteger[size];
    for (int i = 0; i < size; i++) {
      quotients[i] = Integers.floorDivide(big[i], factor);
    }
    return of(quotients);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row that && isParallelTo(that) && signOfConstants(-1, that) == 0;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int i = 0; i < size; i++) {
      hash = hash * 31 + (isSmall() ? (int) small[i] : big[i].intValue());
    }
    return hash;
  }

  @Override
  public String toString() {
    return Arrays.toString(toArray(size));
  }
}
