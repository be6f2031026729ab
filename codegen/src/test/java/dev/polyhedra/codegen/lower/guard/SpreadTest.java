package dev.polyhedra.codegen.lower.guard;

import static dev.polyhedra.codegen.lower.guard.Bench.M;
import static dev.polyhedra.codegen.lower.guard.Bench.N;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.scop.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The tests on strides, against the list of an array's places. */
class SpreadTest {
  private static final long ELEMENT = 2;

  /** A constant, or else a parameter plus that. */
  private record Term(String parameter, long constant) {
    static Term random(Random random, int reach) {
      return new Term(
          List.of("", "", "n", "m").get(random.nextInt(4)), random.nextInt(2 * reach + 1) - reach);
    }

    long at(long n, long m) {
      return constant + (parameter.isEmpty() ? 0 : parameter.equals("n") ? n : m);
    }

    Affine affine() {
      return (parameter.isEmpty() ? Affine.ZERO : Affine.parameter(parameter)).plus(constant);
    }
  }

  /** The subscripts from {@code low} on, of which there are {@code count}. */
  private record Side(Term low, int count, Term origin, Term factor, long bytes) {
    static Side random(Random random) {
      return new Side(
          Term.random(random, 2),
          1 + random.nextInt(3),
          Term.random(random, 1),
          Term.random(random, 4),
          1 + random.nextInt(4));
    }

    LongStream places(long start, long n, long m) {
      return LongStream.range(0, count)
          .map(k -> start + (low.at(n, m) + k - origin.at(n, m)) * factor.at(n, m) * bytes);
    }
  }

  @Test
  void eachTestAgreesWithThePlaces() {
    Random random = new Random(1);
    int apart = 0;
    int rising = 0;
    for (int round = 0; round < 150; round++) {
      List<Side> sides =
          Stream.generate(() -> Side.random(random)).limit(1 + random.nextInt(3)).toList();
      Term offset = Term.random(random, 9);
      Bench bench = new Bench(10);
      Spread spread = spread(bench, offset, sides);
      Expr mayCollide = spread.mayCollide(ELEMENT);
      for (int tries = 0; tries < 2; tries++) {
        long n = random.nextInt(13) - 4;
        long m = random.nextInt(7) - 3;
        LongStream stream = LongStream.of(offset.at(n, m));
        for (Side side : sides) {
          stream = stream.flatMap(start -> side.places(start, n, m));
        }
        long[] places = stream.toArray();
        long[] sorted = LongStream.of(places).sorted().toArray();
        long last = sorted[sorted.length - 1];
        assertThat(bench.run(spread.least(), n, m)).isEqualTo(sorted[0]);
        assertThat(bench.run(spread.greatest(), n, m)).isEqualTo(last);
        assertThat(bench.run(spread.leaves(Type.U8), n, m) == 1)
            .isEqualTo(sorted[0] < 0 || last > 255);
        assertThat(bench.run(spread.leaves(Type.I8), n, m) == 1)
            .isEqualTo(sorted[0] < -128 || last > 127);
        if (bench.run(mayCollide, n, m) == 0) {
          assertThat(rises(sorted)).as("%s at %d, %d", sides, n, m).isTrue();
          apart++;
        }
        if (bench.run(spread.mayDescend(ELEMENT), n, m) == 0) {
          assertThat(rises(places)).as("%s at %d, %d", sides, n, m).isTrue();
          rising++;
        }
      }
    }
    assertThat(apart).isGreaterThan(150);
    assertThat(rising).isGreaterThan(60);
  }

  @Test
  void rowsThatTouchPassAndRowsThatShareAnElementFail() {
    Bench bench = new Bench(10);
    Term zero = new Term("", 0);
    Spread spread =
        spread(
            bench,
            zero,
            List.of(
                new Side(zero, 2, zero, new Term("n", 0), 1),
                new Side(zero, 3, zero, new Term("m", 0), 1)));
    for (Expr fails : List.of(spread.mayCollide(ELEMENT), spread.mayDescend(ELEMENT))) {
      assertThat(bench.run(fails, 6, 2)).isZero();
      assertThat(bench.run(fails, 5, 2)).isOne();
      assertThat(bench.run(fails, 6, 1)).isOne();
    }
  }

  @Test
  void placesPast60BitsAreTooFarInEitherDirection() {
    Bench bench = new Bench(48);
    Term zero = new Term("", 0);
    long big = 1L << 30;
    Spread spread =
        spread(bench, zero, List.of(new Side(new Term("n", 0), 1, zero, new Term("m", 0), 1)));
    for (long sign : new long[] {1, -1}) {
      assertThat(bench.run(spread.isTooFar(), sign * big, -big)).isZero();
      assertThat(bench.run(spread.isTooFar(), sign * (big + 1), big)).isOne();
      assertThat(bench.run(spread.leaves(Type.I64), big << 18, sign * big << 18)).isOne();
    }
    Layout.Dimension square = new Layout.Dimension(Affine.ZERO, List.of(N, M), 1);
    assertThatThrownBy(
            () ->
                new Spread(
                    "b",
                    new Layout(Affine.ZERO, List.of(square), false),
                    Bench.box("[i] : 0 <= i < n"),
                    bench.guard,
                    bench.arithmetic))
        .isInstanceOf(OverflowException.class);
  }

  @Test
  void equalStridesCollideUnlessOneSideHasOneSubscript() {
    Term zero = new Term("", 0);
    for (Term stride : List.of(new Term("", 2), new Term("n", 0))) {
      for (int count = 1; count <= 2; count++) {
        Bench bench = new Bench(10);
        Spread spread =
            spread(
                bench,
                zero,
                List.of(
                    new Side(zero, count, zero, stride, 1), new Side(zero, 3, zero, stride, 1)));
        assertThat(bench.run(spread.mayCollide(ELEMENT), 2, 0)).isEqualTo(count - 1);
        assertThat(bench.run(spread.mayDescend(ELEMENT), 2, 0)).isEqualTo(count - 1);
      }
    }
  }

  @Test
  void aConstantSubscriptFarBelowZeroIsTooFar() {
    Bench bench = new Bench(48);
    Term zero = new Term("", 0);
    Spread spread =
        spread(
            bench, zero, List.of(new Side(new Term("", -1L << 30), 1, zero, new Term("m", 0), 1)));
    assertThat(bench.run(spread.isTooFar(), 0, 1L << 30)).isZero();
    assertThat(bench.run(spread.isTooFar(), 0, (1L << 30) + 1)).isOne();
  }

  private static boolean rises(long[] places) {
    return IntStream.range(1, places.length).allMatch(k -> places[k] >= places[k - 1] + ELEMENT);
  }

  private static Spread spread(Bench bench, Term offset, List<Side> sides) {
    List<Constraint> bounds = new ArrayList<>();
    List<Layout.Dimension> dimensions = new ArrayList<>();
    for (Side side : sides) {
      Affine subscript = Affine.dimension(dimensions.size());
      bounds.add(subscript.atLeast(side.low.affine()));
      bounds.add(subscript.lessThan(side.low.affine().plus(side.count)));
      dimensions.add(
          new Layout.Dimension(side.origin.affine(), List.of(side.factor.affine()), side.bytes));
    }
    Box box = new Box(sides.size(), List.of(IntegerSet.of(Tuple.anonymous(sides.size()), bounds)));
    return new Spread(
        "a", new Layout(offset.affine(), dimensions, false), box, bench.guard, bench.arithmetic);
  }
}
