package dev.polyhedra.core.arith;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Rows against plain {@code BigInteger}s, at the widths where machine integers give out. */
class RowTest {
  private static final int[] WIDTHS = {1, 3, 29, 30, 31, 32, 59, 60, 61, 62, 63, 64, 90};
  private static final int SIZE = 4;

  private static BigInteger[] entries(Random random) {
    int width = WIDTHS[random.nextInt(WIDTHS.length)];
    BigInteger[] entries = new BigInteger[SIZE];
    for (int i = 0; i < SIZE; i++) {
      BigInteger magnitude =
          BigInteger.ONE.shiftLeft(width).subtract(BigInteger.valueOf(random.nextInt(2)));
      entries[i] = magnitude.multiply(BigInteger.valueOf(random.nextInt(3) - 1));
    }
    return entries;
  }

  @Property(seed = "1", tries = 3000)
  void arithmeticIsExact(@ForAll long seed) {
    Random random = new Random(seed);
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
}
