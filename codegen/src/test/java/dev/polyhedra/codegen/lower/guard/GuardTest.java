package dev.polyhedra.codegen.lower.guard;

import static dev.polyhedra.codegen.lower.guard.Bench.M;
import static dev.polyhedra.codegen.lower.guard.Bench.N;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.Location;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Runs guards on both sides of what they assume. */
class GuardTest {
  private static final long BASE = 1 << 20;

  @Test
  void aParameterPassesUpToItsLimit() {
    Bench signed = new Bench(40);
    Bench unsigned = new Bench(Type.U64, 40, "{ : }");
    long limit = 1L << 40;
    assertThat(signed.outcome(limit, -limit)).isEqualTo("optimised");
    assertThat(signed.outcome(limit + 1, 0))
        .isEqualTo("original: cannot assume that the magnitude of n is at most 2^40");
    assertThat(signed.outcome(0, -limit - 1)).contains("of m");
    assertThat(unsigned.outcome(0, limit)).isEqualTo("optimised");
    assertThat(unsigned.outcome(-1, 0)).contains("of n");
    assertThat(signed.arithmetic.magnitude("n")).isEqualTo(limit);
    assertThat(new Bench(Type.I32, 40, "{ : }").guard.assumptions()).isEmpty();
    assertThat(new Bench(Type.I32, 40, "{ : }").arithmetic.magnitude("n")).isEqualTo(1L << 31);
  }

  @Test
  void aViolationIsTestedUnlessWhatIsKnownRulesItOut() {
    Bench bench = new Bench(Type.I8, 40, "[n] -> { : n >= -3 }");
    bench.guard.requireOutside(
        IntegerSet.parse("[n, m] -> { : n < -3 or m > 127 or m < -128 }"), "nothing");
    bench.guard.refuseIf(Expr.Int.FALSE, "nothing");
    bench.guard.requireOutside(
        IntegerSet.parse("[n, m] -> { : n > m + 2 and n mod 2 = 0 }"), "order");
    bench.guard.refuseIf(
        bench.guard.contains(IntegerSet.parse("[m] -> { : m >= 127 or m <= -128 }")), "room");
    assertThat(bench.guard.assumptions()).containsExactly("order", "room");
    for (long n = -3; n <= 4; n++) {
      for (long m : new long[] {-128, -127, -5, -4, 0, 1, 2, 126, 127}) {
        assertThat(bench.outcome(n, m))
            .endsWith(
                n > m + 2 && n % 2 == 0 ? "order" : m == 127 || m == -128 ? "room" : "optimised");
      }
    }
  }

  @Test
  void aBoxHoldsEverySubscript() {
    String[] parts = {
      "[i] : 0 <= i < n and i <= m + 3",
      "[i] : 2i = n + m",
      "[i] : 1 <= i <= n and i >= -m",
      "[i] : 2 <= i <= n - 2",
      "[i] : -2 <= 3i <= m",
      "[i] : -1 <= i <= n + 1"
    };
    for (int chosen = 1; chosen < 1 << parts.length; chosen += 2 + chosen / 16) {
      int mask = chosen;
      String[] some =
          IntStream.range(0, parts.length)
              .filter(k -> (mask >> k & 1) == 1)
              .mapToObj(k -> parts[k])
              .toArray(String[]::new);
      Bench bench = new Bench(10);
      Box box = Bench.box(some);
      for (long[] at : new long[][] {{6, 0}, {4, -2}, {2, 12}, {7, -5}}) {
        long[] points =
            IntegerSet.parse("[n, m] -> { " + String.join("; ", some) + " }")
                .fix("n", at[0])
                .fix("m", at[1])
                .points()
                .mapToLong(p -> p.get(0))
                .toArray();
        long low = bench.run(box.low(0, bench.arithmetic), at[0], at[1]);
        long end = bench.run(box.high(0, 1, bench.arithmetic), at[0], at[1]);
        if (some.length == 1 && points.length > 0) {
          assertThat(new long[] {low, end - 1})
              .containsExactly(points[0], points[points.length - 1]);
        }
        IntegerSet facts =
            IntegerSet.of(Tuple.anonymous(1), box.facts(0, Affine.dimension(0)))
                .fix("n", at[0])
                .fix("m", at[1]);
        assertThat(LongStream.of(points))
            .as("%s", List.of(some))
            .allMatch(i -> low <= i && i < end && facts.contains(i));
      }
    }
  }

  @Test
  void aSubscriptWithoutABoundIsRefused() {
    assertThatThrownBy(() -> Bench.box("[i, j] : 0 <= i < n and j >= i"))
        .isInstanceOf(OverflowException.class);
  }

  @Test
  void scalarsAndLocationsOverlapIfTheyShareAByte() {
    Bench bench = new Bench(10);
    assertCovers(bench, bench.guard.span("x", bench.first, Type.I64), 0, 8);
    assertCovers(
        bench,
        bench.guard.span("y", bench.first, new Location(Build.ZERO, N.times(-8).plus(2), 4)),
        -38,
        -34);
  }

  @Test
  void rowsReachFromTheirFirstCornerToTheirLast() {
    Bench bench = new Bench(10);
    ScopArray matrix = Bench.array(Layout.rows(Affine.constant(16), List.of(M), 4), Type.I32);
    assertCovers(
        bench,
        bench.guard.span(matrix, bench.first, Bench.box("[i, j] : -1 <= i < n and 2 <= j < m")),
        16 + 4 * (-7 + 2),
        16 + 4 * (4 * 7 + 7));
    ScopArray vector = Bench.array(Layout.rows(Affine.ZERO, List.of(), 4), Type.I32);
    assertCovers(
        bench, bench.guard.span(vector, bench.first, Bench.box("[i] : 0 <= i < n")), 0, 20);
    assertCovers(
        bench, bench.guard.span(vector, bench.first, Bench.box("[i] : 2 <= i <= 3")), 8, 16);
    assertCovers(
        bench,
        bench.guard.span(Bench.array(Layout.NONE, Type.I32), bench.first, new Box(0, List.of())),
        0,
        4);
  }

  @Test
  void aStridedArrayReachesFromItsLeastPlaceToItsGreatest() {
    Bench bench = new Bench(10);
    Layout layout =
        new Layout(
            Affine.ZERO, List.of(new Layout.Dimension(Affine.constant(1), List.of(M), -2)), false);
    Spread spread =
        new Spread("a", layout, Bench.box("[i] : 0 <= i < n"), bench.guard, bench.arithmetic);
    assertCovers(
        bench, bench.guard.span(Bench.array(layout, Type.I16), bench.first, spread), -42, 16);
  }

  @Test
  void rowsWhoseSizeMightPass128BitsAreRefused() {
    Bench bench = new Bench(48);
    ScopArray cube = Bench.array(Layout.rows(Affine.ZERO, List.of(M, M), 8), Type.I64);
    assertThatThrownBy(
            () -> bench.guard.span(cube, bench.first, Bench.box("[i, j, k] : 0 <= i, j, k < n")))
        .isInstanceOf(OverflowException.class);
  }

  /** Moves two bytes past both ends of a span, where {@code n} is 5 and {@code m} is 7. */
  private static void assertCovers(Bench bench, Guard.Span span, long begin, long end) {
    Guard.Span probe = bench.guard.span("probe", bench.second, Type.I16);
    for (long at : new long[] {begin - 3, begin - 2, begin - 1, begin, end - 1, end, end + 1}) {
      long expected = at + 2 > begin && at < end ? 1 : 0;
      assertThat(bench.run(Guard.overlap(span, probe), 5, 7, BASE, BASE + at))
          .as("at %d", at)
          .isEqualTo(expected)
          .isEqualTo(bench.run(Guard.overlap(probe, span), 5, 7, BASE, BASE + at));
    }
  }
}
