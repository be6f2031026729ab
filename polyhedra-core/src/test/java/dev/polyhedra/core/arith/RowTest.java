package dev.polyhedra.core.arith;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.affine.Value;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Rows against plain {@code BigInteger}s, at the widths where machine integers give out. */
class RowTest {
  private static final int[] WIDTHS = {1, 3, 29, 30, 31, 32, 59, 60, 61, 62, 63, 64, 90};
  private static final int SIZE = 4;
  private static final int ROUNDS = 1000;

  private static BigInteger[] entries(Random random) {
    int width = WIDTHS[random.nextInt(WIDTHS.length)];
    BigInteger[] entries = new BigInteger[SIZE];
    for (int i = 0; i < SIZE; i++) {
      BigInteger magnitude =
          BigInteger.ONE.shiftLeft(width).subtract(BigInteger.valueOf(random.nextInt(3)));
      entries[i] = magnitude.multiply(BigInteger.valueOf(random.nextInt(3) - 1));
    }
    return entries;
  }

  private static void repeat(Consumer<Random> check) {
    Random random = new Random(1);
    for (int round = 0; round < ROUNDS; round++) {
      check.accept(random);
    }
  }

  @Test
  void sumsAndProductsAreExact() {
    repeat(RowTest::checkProducts);
  }

  @Test
  void divisionsAreExact() {
    repeat(RowTest::checkDivisions);
  }

  @Test
  void comparisonsSeeEveryColumn() {
    repeat(RowTest::checkComparisons);
  }

  @Test
  void tableauRowsKeepTheirValues() {
    repeat(RowTest::checkFractions);
  }

  @Test
  void machineIntegersOfAllWidthsAreTakenAsTheyAre() {
    for (long entry : new long[] {Long.MIN_VALUE, Long.MAX_VALUE, 1L << 62, (1L << 62) - 1}) {
      Row row = Row.of(entry);
      assertThat(row.negate().get(0)).isEqualTo(BigInteger.valueOf(entry).negate());
      assertThat(row.signOfConstants(1, row)).isEqualTo(Long.signum(entry));
    }
  }

  private static void checkProducts(Random random) {
    BigInteger[] x = entries(random);
    BigInteger[] y = entries(random);
    BigInteger[] factors = entries(random);
    BigInteger[] sum = new BigInteger[SIZE];
    Arrays.setAll(sum, i -> factors[0].multiply(x[i]).add(factors[1].multiply(y[i])));
    BigInteger product = BigInteger.ZERO;
    for (int i = 0; i < SIZE; i++) {
      product = product.add(x[i].multiply(y[i]));
    }
    Row combined = Row.combine(factors[0], Row.of(x), factors[1], Row.of(y));
    assertThat(combined.toArray(SIZE)).isEqualTo(sum);
    assertThat(combined).isEqualTo(Row.of(sum)).hasSameHashCodeAs(Row.of(sum));
    assertThat(Row.of(Arrays.copyOf(factors, 2)).compose(new Row[] {Row.of(x), Row.of(y)}))
        .isEqualTo(combined);
    assertThat(Row.of(x).dot(Row.of(y))).isEqualTo(product);
    assertThat(Row.of(x).crossSign(1, 2, Row.of(y)))
        .isEqualTo(x[1].multiply(y[2]).compareTo(x[2].multiply(y[1])));
    assertThat(Row.of(x).move(new int[SIZE]).get(0))
        .isEqualTo(Arrays.stream(x).reduce(BigInteger::add).orElseThrow());
  }

  private static BigInteger[] map(BigInteger[] entries, UnaryOperator<BigInteger> change) {
    return Arrays.stream(entries).map(change).toArray(BigInteger[]::new);
  }

  private static BigInteger floor(BigInteger dividend, BigInteger divisor) {
    return dividend.subtract(dividend.mod(divisor)).divide(divisor);
  }

  private static void checkDivisions(Random random) {
    BigInteger factor = BigInteger.valueOf(1 + random.nextInt(6));
    BigInteger[] x = map(entries(random), factor::multiply);
    x[0] = x[0].add(BigInteger.valueOf(random.nextInt(3)));
    x[1] = entries(random)[0].multiply(factor);
    BigInteger divisor = entries(random)[0].abs().add(BigInteger.ONE);
    Row row = Row.of(x);
    BigInteger ofVariables = x[1].gcd(x[2]).gcd(x[3]);
    BigInteger ofAll = ofVariables.gcd(x[0]);
    assertThat(row.tighten())
        .isEqualTo(Row.of(map(x, e -> floor(e, ofVariables.max(BigInteger.ONE)))));
    assertThat(row.reduce()).isEqualTo(Row.of(map(x, e -> floor(e, ofAll.max(BigInteger.ONE)))));
    assertThat(row.modulo(divisor)).isEqualTo(Row.of(map(x, e -> e.mod(divisor))));
    assertThat(Integers.ceilDivide(x[0], divisor))
        .isEqualTo(floor(x[0].add(divisor).subtract(BigInteger.ONE), divisor));
    assertThat(Integers.lcm(factor, divisor).multiply(factor.gcd(divisor)))
        .isEqualTo(factor.multiply(divisor));
    if (x[1].signum() != 0) {
      BigInteger[] nearest = map(x, e -> Integers.nearestRemainder(e, x[1].abs()));
      nearest[1] = x[1];
      assertThat(row.plusMultiple(1, row.shear(1))).isEqualTo(Row.of(nearest));
      Row other = Row.of(entries(random));
      assertThat(other.eliminate(1, row))
          .isEqualTo(
              Row.combine(
                  x[1].abs(),
                  other,
                  other.get(1).multiply(BigInteger.valueOf(-x[1].signum())),
                  row));
    }
  }

  private static void checkComparisons(Random random) {
    int first = List.of(1, 1, 61, 62, 63).get(random.nextInt(5));
    BigInteger[] x = new BigInteger[first + SIZE];
    Arrays.fill(x, BigInteger.ZERO);
    System.arraycopy(entries(random), 0, x, first, SIZE);
    x[0] = entries(random)[0];
    int column = first + random.nextInt(SIZE);
    x[column] = BigInteger.valueOf(random.nextInt(5) - 2);
    Row row = Row.of(x);
    Row changed = row.with(column, x[column].add(entries(random)[0]));
    boolean isSame = changed.get(column).equals(x[column]);
    assertThat(row.sign(column)).isEqualTo(x[column].signum());
    assertThat(row.isUnit(column)).isEqualTo(x[column].abs().equals(BigInteger.ONE));
    assertThat(row.involves(column, column + 1)).isEqualTo(x[column].signum() != 0);
    assertThat(row.equals(changed))
        .isEqualTo(isSame)
        .isEqualTo(row.plus(1).isParallelTo(changed))
        .isEqualTo(row.complement().isOppositeTo(changed));
    assertThat(row.prefix(column))
        .isEqualTo(Row.of(Arrays.copyOf(x, column)))
        .isNotEqualTo(row.plus(1));
    assertThat(row.signOfConstants(1, changed.plus(1)))
        .isEqualTo(x[0].shiftLeft(1).add(BigInteger.ONE).signum());
    assertThat(row.isConstant() ? BigInteger.ZERO : row.get(row.smallest(1)).abs())
        .isEqualTo(
            Arrays.stream(x)
                .skip(1)
                .map(BigInteger::abs)
                .filter(e -> e.signum() > 0)
                .min(BigInteger::compareTo)
                .orElse(BigInteger.ZERO));
  }

  private static Row fraction(Random random) {
    BigInteger[] entries = entries(random);
    entries[0] = entries(random)[0].abs().add(BigInteger.ONE);
    return Row.of(entries);
  }

  private static Value valueOf(Row fraction, Value y, Value z) {
    Value sum =
        Value.of(fraction.get(1))
            .plus(y.times(Value.of(fraction.get(2))))
            .plus(z.times(Value.of(fraction.get(3))));
    return sum.divide(Value.of(fraction.get(0)));
  }

  private static void checkFractions(Random random) {
    Row[] rows = {fraction(random), fraction(random)};
    BigInteger[] form = Arrays.copyOf(entries(random), 2);
    Value y = Value.of(3);
    Value z = Value.of(-5);
    Value first = valueOf(rows[0], y, z);
    Value second = valueOf(rows[1], y, z);
    Value atVertex = valueOf(rows[0], Value.ZERO, Value.ZERO);
    assertThat(Fractions.floor(rows[0])).isEqualTo(atVertex.floor().numerator());
    assertThat(Fractions.isInteger(rows[0])).isEqualTo(atVertex.isInteger());
    assertThat(Fractions.reachesOne(rows[0], 1)).isEqualTo(atVertex.compareTo(Value.ONE) >= 0);
    assertThat(valueOf(Fractions.combine(Row.of(form), rows), y, z))
        .isEqualTo(first.times(Value.of(form[0])).plus(second.times(Value.of(form[1]))));
    if (rows[0].sign(2) != 0) {
      Fractions.pivot(rows, 2, 0, 2);
      assertThat(valueOf(rows[1], first, z)).isEqualTo(second);
      assertThat(rows[1].sign(0)).isPositive();
    }
  }
}
