package dev.polyhedra.core.relation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.notation.Parser;
import dev.polyhedra.core.notation.Printer;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HullsTest {
  private static final int BOX = 5;

  private static Relation parse(String text) {
    return Parser.parse(text, false).get(0);
  }

  private static void assertSame(Relation actual, String expected) {
    assertThat(Subtraction.isEqual(actual, parse(expected)))
        .as("%s", Printer.print(List.of(actual)))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { [i] : 0 < 2i < 2 } | { [i] : false } | { [i] : false }
          { [0, 0]; [2, 0]; [0, 2] } | { [i, j] : i, j >= 0 and i + j <= 2 } | { [0:2, 0:2] }
          { [i, 0] : i >= 0; [0, 3] } | { [0:, 0:3] } | { [0:, 0:3] }
          { [i, i]; [0, 2] } | { [i, j] : 0 <= j - i <= 2 } | { [i, j] }
          { [i] : i mod 5 = 2 and 0 <= i <= 20 } | { [2:17] } | { [2:17] }
          [n] -> { [i, j] : 0 <= j <= i < n } | [n] -> { [i, j] : 0 <= j <= i < n } \
            | [n] -> { [i, j] : 0 <= i, j < n }
          [n] -> { : n = 1 or n = 4 } | [n] -> { : 1 <= n <= 4 } | [n] -> { : 1 <= n <= 4 }
          """)
  void findsHulls(String set, String convex, String box) {
    assertSame(Hulls.convex(parse(set)), convex);
    assertSame(Hulls.box(parse(set)), box);
  }

  @Test
  void boundsTheOutputsOfAMapByItsInputs() {
    Relation box = Hulls.box(Parser.parseOne("{ [t] -> [t, 0]; [t] -> [t + 2, 1] }", true));
    Relation expected = Parser.parseOne("{ [t] -> [i, 0:1] : t <= i <= t + 2 }", true);
    assertThat(Subtraction.isEqual(box, expected)).isTrue();
  }

  @Test
  void findsVerticesRaysAndLines() {
    Frame triangle = Frame.rational(parse("{ [i, j] : i, j >= 0 and 2i + 3j <= 7; [1, 1] }"));
    assertThat(triangle.vertices())
        .containsExactly(Row.of(1, 0, 0), Row.of(3, 0, 7), Row.of(2, 7, 0));
    assertThat(triangle.rays()).isEmpty();
    assertThat(Frame.rational(parse("[n] -> { [i, j] : 0 <= i < n }")))
        .isEqualTo(
            new Frame(
                List.of(Row.of(1, 1, 0, 0)),
                List.of(Row.of(0, 1, 0, 0), Row.of(0, 1, 1, 0)),
                List.of(Row.of(0, 0, 0, 1))));
    assertThat(Frame.rational(parse("{ [i] : false }")))
        .isEqualTo(new Frame(List.of(), List.of(), List.of()));
  }

  @Test
  void goesToCoefficientsAndBack() {
    String set = "[n] -> { S[i] : 0 <= i <= n }";
    Relation forms = Duals.coefficients(parse(set));
    assertSame(forms, "{ coefficients[[c, n] -> S[i]] : c, n, n + i >= 0 }");
    assertSame(Duals.solutions(forms), set);
    assertSame(Duals.solutions(parse(Printer.print(List.of(forms)))), set);
    assertSame(Duals.coefficients(parse("{ [i] : false }")), "{ coefficients[[c] -> [i]] }");
    assertSame(Duals.solutions(parse("{ [[c] -> [i]] }")), "{ [i] : false }");
    assertThatThrownBy(() -> Duals.solutions(parse(set)))
        .isInstanceOf(SpaceMismatchException.class);
  }

  @Property(seed = "5", tries = 80)
  void agreesWithPlaneGeometry(@ForAll long seed) {
    Relation set = parse(randomSet(new Random(seed)));
    NavigableSet<long[]> points = points(set);
    Relation convex = Hulls.convex(set);
    List<long[]> expected = new ArrayList<>();
    for (long i = -BOX; i <= BOX; i++) {
      for (long j = -BOX; j <= BOX; j++) {
        if (!canBeCutOff(i, j, points)) {
          expected.add(new long[] {i, j});
        }
      }
    }
    assertThat(points(convex)).containsExactlyElementsOf(expected);
    assertThat(Subtraction.isSubset(convex, Hulls.polyhedral(set))).isTrue();
    assertThat(Subtraction.isSubset(convex, Hulls.box(set))).isTrue();
    assertThat(Subtraction.isEqual(Duals.solutions(Duals.coefficients(set)), convex)).isTrue();
    for (Row vertex : Frame.rational(convex).vertices()) {
      assertThat(vertex.get(0)).isOne();
      assertThat(points)
          .contains(new long[] {vertex.get(1).longValue(), vertex.get(2).longValue()});
    }
  }

  /** The normal of an edge between points of the box is no longer than the box is wide. */
  private static boolean canBeCutOff(long i, long j, NavigableSet<long[]> points) {
    for (long a = -2 * BOX; a <= 2 * BOX; a++) {
      for (long b = -2 * BOX; b <= 2 * BOX; b++) {
        boolean separates = true;
        for (Iterator<long[]> rest = points.iterator(); separates && rest.hasNext(); ) {
          long[] point = rest.next();
          separates = a * (point[0] - i) + b * (point[1] - j) > 0;
        }
        if (separates) {
          return true;
        }
      }
    }
    return false;
  }

  private static String randomSet(Random random) {
    List<String> pieces = new ArrayList<>();
    for (int more = random.nextInt(3); more >= 0; more--) {
      StringBuilder piece = new StringBuilder("[i, j] : -%d <= i, j <= %d".formatted(BOX, BOX));
      for (int constraints = 2 + random.nextInt(3); constraints > 0; constraints--) {
        piece.append(
            " and (%di + %dj + %d) %s"
                .formatted(
                    random.nextInt(9) - 4,
                    random.nextInt(9) - 4,
                    random.nextInt(15) - 5,
                    random.nextInt(5) == 0 ? "mod 3 = 0" : ">= 0"));
      }
      pieces.add(piece.toString());
    }
    return "{ " + String.join("; ", pieces) + " }";
  }

  private static NavigableSet<long[]> points(Relation set) {
    NavigableSet<long[]> points = new TreeSet<>(Arrays::compare);
    new Scan(set)
        .forEachRemaining(
            p -> points.add(p.stream().mapToLong(BigInteger::longValueExact).toArray()));
    return points;
  }
}
