package dev.polyhedra.core.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Value;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Quasi-polynomials, folds, bounds and chambers. */
class QuasiPolynomialTest {
  @Provide
  Arbitrary<Condition> any() {
    return Condition.arbitrary();
  }

  private static QuasiPolynomial parse(String text) {
    return QuasiPolynomial.parse(text);
  }

  @Example
  void textIsReadAndPrinted() {
    assertThat(parse("[n] -> { [i] -> 1/2*i^2 + floor(n/2)*i : i > 0 }"))
        .hasToString("[n] -> { [i] -> 1/2 * i^2 + i * floor((n)/2) : i >= 1 }");
    assertThat(parse("[n] -> { -n^2 + (2n - 1)^2/3 }"))
        .hasToString("[n] -> { 1/3 * n^2 - 4/3 * n + 1/3 }");
    assertThat(parse("{ [i] -> infty : i > 0; [i] -> -infty : i >= 5 }").evaluate(Point.of("", 5)))
        .isEqualTo(Value.NAN);
    assertThat(parse("[infty] -> { infty }").fix("infty", 3).evaluate()).isEqualTo(Value.of(3));
    assertThat(parse("{ infty }").plus(parse("{ 3 }"))).hasToString("{ infty }");
    assertThat(parse("{ [i] -> i : i > 0; [i] -> 1/2 : i < 9 }").evaluate(Point.of("", 3)))
        .isEqualTo(Value.of(7, 2));
  }

  @Example
  void badTextIsRefused() {
    for (String text :
        List.of(
            "{ n }",
            "[n] -> { n/0 }",
            "[n] -> { n^n }",
            "[n] -> { (n^1000)^1000 }",
            "{ ((2^1000)^1000)^1000 }",
            "[n] -> { floor(n*n/2) }",
            "[n] -> { 1 + max(n, 0) }",
            "[n] -> { max(n, 0) }",
            "[n] -> { n; [i] -> i }",
            "{ " + "(".repeat(100_000) + "1" + ")".repeat(100_000) + " }",
            "{ " + "-".repeat(100_000) + "1 }")) {
      assertThatThrownBy(() -> parse(text)).isInstanceOf(NotationException.class);
    }
    assertThatThrownBy(() -> Fold.parse("[n] -> { max(n) : n > 0; min(n) : n < 0 }"))
        .isInstanceOf(NotationException.class);
  }

  @Example
  void evaluationNeedsAllThatTheValueDependsOn() {
    assertThatThrownBy(parse("[n] -> { n }")::evaluate).isInstanceOf(SpaceMismatchException.class);
    assertThatThrownBy(parse("[n] -> { 1 : n > 0 }")::evaluate)
        .isInstanceOf(SpaceMismatchException.class);
    assertThatThrownBy(parse("{ [i] -> 1 }")::evaluate).isInstanceOf(SpaceMismatchException.class);
    assertThatThrownBy(() -> parse("{ [i] -> 1 }").plus(parse("{ 1 }")))
        .isInstanceOf(SpaceMismatchException.class);
    assertThat(parse("[n] -> { [i] -> n * i }").evaluate(Point.of("", 0))).isEqualTo(Value.ZERO);
  }

  @Example
  void piecesShowTheirTerms() {
    IntegerSet domain = IntegerSet.parse("{ [i] : i > 0 }");
    QuasiPolynomial n = QuasiPolynomial.of(domain, Affine.parameter("n"));
    QuasiPolynomial.Piece piece = n.times(n).times(Value.of(1, 2)).pieces().get(0);
    Atom factor = new Atom.Parameter("n");
    assertThat(piece.domain().isEqual(domain)).isTrue();
    assertThat(piece.terms())
        .containsExactly(new QuasiPolynomial.Term(Value.of(1, 2), List.of(factor, factor)));
    assertThat(n.minus(n).pieces()).isEmpty();
  }

  @Property(seed = "1", tries = 15)
  void arithmeticIsPointwise(@ForAll("any") Condition a, @ForAll("any") Condition b) {
    QuasiPolynomial f = parse("[n] -> { [i, j] -> i * j - n }").intersectDomain(a.set());
    QuasiPolynomial g = parse("[n] -> { [i, j] -> floor(j/2)^2 + n }").intersectDomain(b.set());
    QuasiPolynomial both = f.times(g).minus(f).plus(g).fix("n", 1);
    for (long i = -5; i <= 5; i++) {
      for (long j = -5; j <= 5; j++) {
        long x = a.holds(1, i, j) ? i * j - 1 : 0;
        long y = b.holds(1, i, j) ? (j >> 1) * (j >> 1) + 1 : 0;
        assertThat(both.evaluate(Point.of("", i, j))).isEqualTo(Value.of(x * y - x + y));
      }
    }
  }

  @Property(seed = "2", tries = 15)
  void boundsEncloseEveryValue(@ForAll("any") Condition a) {
    QuasiPolynomial f =
        parse("[n] -> { [i, j] -> i * floor(j/2) + n * j }").intersectDomain(a.set());
    Fold upper = f.upperBound();
    Fold lower = Fold.parse(f.lowerBound().toString());
    for (long n = -5; n <= 5; n++) {
      LongSummaryStatistics values = new LongSummaryStatistics();
      for (long i = -4; i <= 4; i++) {
        for (long j = -4; j <= 4; j++) {
          if (a.holds(n, i, j)) {
            values.accept(i * (j >> 1) + n * j);
          }
        }
      }
      Optional<Value> high = upper.fix("n", n).evaluate();
      assertThat(high.isPresent()).isEqualTo(values.getCount() > 0);
      if (high.isPresent()) {
        assertThat(high.get().compareTo(Value.of(values.getMax())))
            .isBetween(0, upper.isExact() ? 0 : 1);
        assertThat(lower.fix("n", n).evaluate().orElseThrow())
            .isLessThanOrEqualTo(Value.of(values.getMin()));
      }
    }
  }

  @Example
  void boundsAreExactWhereAVertexWins() {
    Fold square = parse("[n] -> { [i] -> i^2 : 1 <= i <= n }").upperBound();
    assertThat(square).hasToString("[n] -> { max(n^2) : n >= 1 }");
    assertThat(square.isExact()).isTrue();
    Fold hill = parse("{ [i] -> i * (10 - i) : 0 <= i <= 10 }").upperBound();
    assertThat(hill).hasToString("{ max(50) }");
    assertThat(hill.isExact()).isFalse();
    assertThat(parse("{ [[i] -> [j]] -> i * j : 0 <= j <= i }").upperBound())
        .hasToString("{ [i] -> max(i^2) : i >= 0 }");
    assertThat(parse("{ [i] -> i : i >= 0 }").upperBound()).hasToString("{ max(infty) }");
  }

  @Example
  void foldsKeepTheCandidatesThatMayWin() {
    Fold fold = Fold.max(List.of(parse("[n] -> { n^2 : n > 0 }"), parse("[n] -> { 3n }")));
    assertThat(fold.fix("n", 2).evaluate()).contains(Value.of(6));
    assertThat(fold.fix("n", 4).evaluate()).contains(Value.of(16));
    assertThat(fold.fix("n", -4).evaluate()).contains(Value.of(-12));
    assertThat(fold.pieces()).extracting(piece -> piece.candidates().size()).containsExactly(2, 1);
    Fold least = Fold.parse("{ [i] -> min(i, i^2, i + 1) : i > 0 }");
    assertThat(least).hasToString("{ [i] -> min(i) : i >= 1 }");
    assertThat(least.evaluate(Point.of("", 0))).isEmpty();
    assertThatThrownBy(() -> fold.join(least)).isInstanceOf(IllegalArgumentException.class);
  }

  @Example
  void chambersHaveTheirOwnVertices() {
    List<Chamber> chambers =
        IntegerSet.parse("[n, m] -> { [i] : 0 <= i <= n and 2i <= m }").chambers();
    assertThat(chambers).hasSize(2);
    assertThat(chambers.get(0).parameters().isDisjoint(chambers.get(1).parameters())).isTrue();
    assertThat(verticesAt(chambers, 3, 100)).containsExactlyInAnyOrder("[0]", "[3]");
    assertThat(verticesAt(chambers, 100, 3)).containsExactlyInAnyOrder("[0]", "[3/2]");
    assertThat(verticesAt(chambers, -1, 3)).isEmpty();
    List<Chamber> segment =
        IntegerSet.parse("[n, m] -> { [i, j] : i + j = n and i >= m and j >= 0 }").chambers();
    assertThat(verticesAt(segment, 5, 2)).containsExactlyInAnyOrder("[2, 3]", "[5, 0]");
    assertThatThrownBy(IntegerSet.parse("{ [i] : i mod 2 = 0 }")::chambers)
        .isInstanceOf(IllegalArgumentException.class);
  }

  private static List<String> verticesAt(List<Chamber> chambers, long n, long m) {
    return chambers.stream()
        .flatMap(chamber -> chamber.vertices().stream())
        .flatMap(vertex -> vertex.fix("n", n).fix("m", m).evaluate(Point.of("")).stream())
        .map(List::toString)
        .toList();
  }

  @Example
  void thePiecesOfAValueCannotBeChanged() {
    QuasiPolynomial square = QuasiPolynomial.parse("{ [i] -> i^2 : 0 <= i < 4 }");
    QuasiPolynomial.Piece piece = square.pieces().get(0);
    assertThat(piece.terms()).isUnmodifiable();
    assertThat(piece.terms().get(0).factors()).isUnmodifiable();
    assertThat(square.upperBound().pieces().get(0).candidates()).isUnmodifiable();
  }
}
