package dev.polyhedra.core.sets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Value;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Counts against enumeration and against known formulas. */
class CountingTest {
  private static final long[] WINDOW =
      LongStream.rangeClosed(-Condition.BOX - 1, Condition.BOX + 1).toArray();

  @Provide
  Arbitrary<Condition> any() {
    return Condition.arbitrary();
  }

  private static QuasiPolynomial card(String set) {
    return IntegerSet.parse(set).card();
  }

  @Property(seed = "1", tries = 60)
  void setsAndMapsHaveAsManyPointsAsEnumerationFinds(@ForAll("any") Condition a) {
    QuasiPolynomial ofSet = QuasiPolynomial.parse(a.set().card().toString());
    QuasiPolynomial ofMap = a.map().card();
    for (long n : WINDOW) {
      QuasiPolynomial rows = ofMap.fix("n", n);
      long total = 0;
      for (long i : WINDOW) {
        long row = LongStream.of(WINDOW).filter(j -> a.holds(n, i, j)).count();
        assertThat(rows.evaluate(Point.of("", i))).isEqualTo(Value.of(row));
        total += row;
      }
      assertThat(ofSet.fix("n", n).evaluate()).isEqualTo(Value.of(total));
    }
  }

  @Property(seed = "2", tries = 30)
  void skewedPolytopesHaveAsManyPointsAsEnumerationFinds(@ForAll long seed) {
    Random random = new Random(seed);
    long[][] cuts = {random.longs(6, -7, 8).toArray(), random.longs(6, -3, 4).toArray()};
    String text = "[n, m] -> { [i, j, k] : 0 <= i, j <= n and -2 <= k <= m";
    for (long[] c : cuts) {
      text +=
          " and %d + %di + %dj + %dk + %dn + %dm >= 0"
              .formatted(c[0], c[1], c[2], c[3], c[4], c[5]);
    }
    QuasiPolynomial count = card(text + " }");
    for (int trial = 0; trial < 8; trial++) {
      long n = random.nextInt(13) - 1;
      long m = random.nextInt(15) - 3;
      long expected = 0;
      for (long i = 0; i <= n; i++) {
        for (long j = 0; j <= n; j++) {
          for (long k = -2; k <= m; k++) {
            boolean inside = true;
            for (long[] c : cuts) {
              inside &= c[0] + c[1] * i + c[2] * j + c[3] * k + c[4] * n + c[5] * m >= 0;
            }
            expected += inside ? 1 : 0;
          }
        }
      }
      assertThat(count.fix("n", n).fix("m", m).evaluate())
          .as("%s at %d, %d", text, n, m)
          .isEqualTo(Value.of(expected));
    }
  }

  @Example
  void loopNestsHaveAsManyPointsAsTheyList() throws IOException {
    List<String> lines;
    try (InputStream cases = getClass().getResourceAsStream("counting.cases")) {
      lines = new String(cases.readAllBytes(), UTF_8).lines().toList();
    }
    assertThat(lines).hasSize(150);
    Random random = new Random(3);
    for (String line : lines) {
      IntegerSet set = IntegerSet.parse(line.substring("card(".length(), line.length() - 1));
      long n = 1 + random.nextInt(7);
      long m = random.nextInt(8);
      assertThat(set.card().fix("n", n).fix("m", m).evaluate())
          .as("%s at %d, %d", line, n, m)
          .isEqualTo(Value.of(set.fix("n", n).fix("m", m).points().count()));
    }
  }

  @Example
  void simpleSetsHaveSimpleCounts() {
    assertThat(card("[n] -> { [i, j] : 0 <= i <= j < n }"))
        .hasToString("[n] -> { 1/2 * n^2 + 1/2 * n : n >= 1 }");
    assertThat(card("[n] -> { [i] : 0 <= i < n and i mod 2 = 1 }"))
        .hasToString("[n] -> { floor((n)/2) : n >= 2 }");
    assertThat(card("[n] -> { [t, i] : 0 <= i < n and 32t <= i < 32t + 32 }"))
        .hasToString("[n] -> { n : n >= 1 }");
    assertThat(card("[n] -> { [i] : n < i < n }")).hasToString("[n] -> { 0 }");
    assertThat(card("[n, m] -> { [i] : 0 <= i < m or 0 <= i < n }").pieces()).hasSize(2);
    assertThat(card("{ [] }")).hasToString("{ 1 }");
    assertThat(card("[n] -> { : n > 3 }")).hasToString("[n] -> { 1 : n >= 4 }");
  }

  @Example
  void equalitiesLeaveCongruences() {
    QuasiPolynomial count = card("[n] -> { [i, j] : i, j >= 0 and 6i + 10j = n }");
    for (long n = -2; n < 70; n++) {
      long sum = n;
      long ways =
          LongStream.range(0, 12).filter(i -> 6 * i <= sum && (sum - 6 * i) % 10 == 0).count();
      assertThat(count.fix("n", n).evaluate()).isEqualTo(Value.of(ways));
    }
  }

  @Example
  void waysToPayAgreeWithATable() {
    long[] ways = new long[1_000_000];
    ways[0] = 1;
    for (int coin : new int[] {1009, 577, 4001, 331}) {
      for (int sum = coin; sum < ways.length; sum++) {
        ways[sum] += ways[sum - coin];
      }
    }
    QuasiPolynomial count =
        card("[n] -> { [a, b, c, d] : a, b, c, d >= 0 and 1009a + 577b + 4001c + 331d = n }");
    for (int n = 0; n < ways.length; n += 49_999) {
      assertThat(count.fix("n", n).evaluate()).isEqualTo(Value.of(ways[n]));
    }
  }

  @Example
  void verticesMayLieOnManyFacets() {
    QuasiPolynomial octahedron =
        card("[n] -> { [x, y, z] : max(x, -x) + max(y, -y) + max(z, -z) <= n }");
    for (long n : new long[] {0, 1, 2, 1000}) {
      assertThat(octahedron.fix("n", n).evaluate())
          .isEqualTo(Value.of((2 * n + 1) * (2 * n * n + 2 * n + 3), 3));
    }
  }

  @Example
  void theWorkDependsOnTheLengthOfTheNumbersAndNotOnTheirSize() {
    // Below the diagonal of a rectangle with coprime sides lie half of its points, and one more.
    BigInteger a = BigInteger.TWO.pow(100);
    BigInteger b = BigInteger.valueOf(3).pow(60);
    String triangle = "{ [x, y] : x, y >= 0 and %dx + %dy <= %d }".formatted(a, b, a.multiply(b));
    BigInteger rectangle = a.add(BigInteger.ONE).multiply(b.add(BigInteger.ONE));
    assertThat(Budget.within(1_000_000, () -> card(triangle)).evaluate().toBigInteger())
        .isEqualTo(rectangle.shiftRight(1).add(BigInteger.ONE));
    QuasiPolynomial chain = card("[n] -> { [a, b, c, d, e, f] : 0 <= a < b < c < d < e < f < n }");
    assertThat(chain.fix("n", 49).evaluate()).isEqualTo(Value.of(13_983_816));
  }

  @Example
  void unionsCountEachTuple() {
    UnionSet set = UnionSet.parse("[n] -> { S[i] : 0 <= i < n; T[i, j] : 0 <= i, j < 3 }");
    assertThat(set.card().fix("n", 5).evaluate()).isEqualTo(Value.of(14));
    QuasiPolynomial images =
        UnionMap.parse("{ S[i] -> A[j] : 0 <= j < i; S[i] -> B[]; T[i] -> A[0:9] }").card();
    assertThat(images.evaluate(Point.of("S", 7))).isEqualTo(Value.of(8));
    assertThat(images.evaluate(Point.of("T", 7))).isEqualTo(Value.of(10));
  }

  @Example
  void anInfiniteCountIsRefused() {
    for (String set :
        List.of(
            "{ [i] }", "[n] -> { [i] : i >= 0 and (i < 9 or n = 7) }", "{ [i, j] : 3i = 5j }")) {
      assertThatThrownBy(() -> card(set)).as(set).isInstanceOf(UnboundedException.class);
    }
    assertThat(card("{ [i, j, k] : 1 <= 3i - j <= 2 and j = 3k }")).hasToString("{ 0 }");
  }

  @Example
  void aBudgetStopsIt() {
    IntegerSet set =
        IntegerSet.parse("[n] -> { [i, j, k] : i, j, k >= 0 and 97i + 89j + 83k <= n }");
    assertThatThrownBy(() -> Budget.within(2000, set::card))
        .isInstanceOf(BudgetExceededException.class);
    assertThat(set.card().fix("n", 97).evaluate()).isEqualTo(Value.of(4));
  }
}
