package dev.polyhedra.core.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Value;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;

/** Functions of one variable against {@code double}s, in which quarters are exact. NaN is a gap. */
@PropertyDefaults(tries = 25)
class PiecewiseAffineTest {
  private record Sample(PiecewiseAffine function, LongFunction<Double> truth) {
    static Sample of(long seed) {
      Random random = new Random(seed);
      long a = random.nextInt(7) - 3;
      long b = random.nextInt(7) - 3;
      long d = 1 << random.nextInt(3);
      long cut = random.nextInt(7) - 3;
      long gap = random.nextInt(4);
      String text =
          "{ [i] -> [(%di + %d)/%d] : i < %d; [i] -> [floor(i/3) + %d] : i >= %d and i mod 3 != %d }"
              .formatted(a, b, d, cut, b, cut, gap);
      return new Sample(
          PiecewiseAffine.parse(text),
          i ->
              i < cut
                  ? (a * i + b) / (double) d
                  : Math.floorMod(i, 3) == gap ? Double.NaN : Math.floorDiv(i, 3) + b);
    }

    double at(long i) {
      return truth.apply(i);
    }

    double or(long i, double otherwise) {
      return Double.isNaN(at(i)) ? otherwise : at(i);
    }
  }

  @Property(seed = "1")
  void arithmetic(@ForAll long first, @ForAll long second) {
    Sample f = Sample.of(first);
    Sample g = Sample.of(second);
    assertIs(f.function.minus(g.function.times(3)), i -> f.at(i) - 3 * g.at(i));
    assertIs(f.function.divide(2).ceil(), i -> Math.ceil(f.at(i) / 2));
    assertIs(f.function.modulo(2), i -> f.at(i) - 2 * Math.floor(f.at(i) / 2));
    assertIs(f.function.min(g.function), i -> Math.min(f.at(i), g.at(i)));
    assertIs(f.function.max(g.function).coalesce(), i -> Math.max(f.at(i), g.at(i)));
    assertIs(
        PiecewiseAffine.parse(f.function.max(g.function).toString()),
        i -> Math.max(f.at(i), g.at(i)));
  }

  @Property(seed = "2")
  void combinations(@ForAll long first, @ForAll long second) {
    Sample f = Sample.of(first);
    Sample g = Sample.of(second);
    assertIs(f.function.orElse(g.function), i -> f.or(i, g.at(i)));
    assertIs(
        f.function.unionPlus(g.function),
        i -> Double.isNaN(f.at(i)) ? g.at(i) : f.at(i) + g.or(i, 0));
    assertIs(f.function.concat(g.function).output(1), i -> 0 * f.at(i) + g.at(i));
    assertIs(
        f.function.andThen(g.function), i -> f.at(i) % 1 == 0 ? g.at((long) f.at(i)) : Double.NaN);
    assertIs(f.function.toMap().toFunction(), i -> f.at(i) % 1 == 0 ? f.at(i) : Double.NaN);
    UnionSet context = g.function.domain();
    assertIs(f.function.gist(context).intersectDomain(context), i -> f.at(i) + 0 * g.at(i));
  }

  @Property(seed = "3")
  void comparisons(@ForAll long first, @ForAll long second) {
    Sample f = Sample.of(first);
    Sample g = Sample.of(second);
    assertHas(f.function.whereLess(g.function), i -> f.at(i) < g.at(i));
    assertHas(f.function.whereAtMost(g.function), i -> f.at(i) <= g.at(i));
    assertHas(f.function.whereEqual(g.function), i -> f.at(i) == g.at(i));
    assertHas(f.function.whereNotEqual(g.function), i -> Math.abs(f.at(i) - g.at(i)) > 0);
    assertHas(
        UnionSet.parse("{ [0:] }").preimage(f.function), i -> f.at(i) % 1 == 0 && f.at(i) >= 0);
  }

  @Example
  void evaluationNeedsTheParametersThatMatter() {
    PiecewiseAffine f = PiecewiseAffine.parse("[n] -> { S[i] -> [i/2, n] : i < n; T[i] -> [i] }");
    assertThat(f.fix("n", 5).evaluate(Point.of("S", 3)))
        .contains(List.of(Value.of(3, 2), Value.of(5)));
    assertThat(f.fix("n", 3).evaluate(Point.of("S", 3))).isEmpty();
    assertThat(PiecewiseAffine.parse("[n] -> { [n/2] }").fix("n", 6).evaluate())
        .contains(List.of(Value.of(3)));
    assertThat(f.evaluate(Point.of("T", 3))).contains(List.of(Value.of(3)));
    assertThatExceptionOfType(SpaceMismatchException.class)
        .isThrownBy(() -> f.evaluate(Point.of("S", 3)));
  }

  @Example
  void misfitsAreRefused() {
    PiecewiseAffine one = PiecewiseAffine.parse("{ [i] -> [i] }");
    assertThatExceptionOfType(SpaceMismatchException.class)
        .isThrownBy(() -> one.plus(one.concat(one)));
    assertThatExceptionOfType(SpaceMismatchException.class)
        .isThrownBy(() -> PiecewiseAffine.of(IntegerSet.parse("{ [i] }"), Affine.dimension(1)));
    assertThatIllegalArgumentException()
        .isThrownBy(IntegerMap.parse("{ [i] -> [0:1] }")::toFunction);
    assertThat(one.isEqual(one.concat(one))).isFalse();
  }

  private static void assertIs(PiecewiseAffine function, LongFunction<Double> expected) {
    for (long i = -8; i <= 8; i++) {
      double actual = Double.NaN;
      BigInteger input = BigInteger.valueOf(i);
      for (PiecewiseAffine.Piece piece : function.pieces()) {
        if (piece.domain().contains(i)) {
          assertThat(actual).as("pieces of %s overlap", function).isNaN();
          actual =
              piece.values().get(0).evaluate((Atom atom) -> input).doubleValue()
                  / piece.denominator().doubleValue();
        }
      }
      assertThat((Object) (actual + 0.0))
          .as("%s at %d", function, i)
          .isEqualTo(expected.apply(i) + 0.0);
    }
  }

  private static void assertHas(UnionSet set, LongPredicate expected) {
    assertThat(set.intersect(UnionSet.parse("{ [-8:8] }")).points().map(point -> point.get(0)))
        .isEqualTo(LongStream.rangeClosed(-8, 8).filter(expected).boxed().toList());
  }
}
