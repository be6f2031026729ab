package dev.polyhedra.core.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClosureTest {
  private static final int SIDE = 4;

  private static UnionMap maps(String text) {
    return UnionMap.parse(text);
  }

  private static void assertExactly(Approximation<UnionMap> closure, String expected) {
    String text = closure.toString();
    assertThat(maps(expected).isSubset(closure.map())).as("%s is a superset", text).isTrue();
    assertThat(closure.map().isSubset(maps(expected))).as("%s is a subset", text).isTrue();
    assertThat(closure.isExact()).as("%s is known to be exact", text).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { } | { }
          { S[] -> S[] } | { S[] -> S[] }
          { A[i] -> B[i] } | { A[i] -> B[i] }
          [n] -> { [i] -> [i + 1] : 0 <= i < n } | [n] -> { [i] -> [j] : 0 <= i < j <= n }
          { [i] -> [i + 3] } | { [i] -> [j] : j > i and (j - i) mod 3 = 0 }
          { [i] -> [i + 2]; [i] -> [i + 3] } | { [i] -> [j] : j >= i + 2 }
          { [i] -> [i + 1]; [i] -> [i - 1] } | { [i] -> [j] }
          [n] -> { [i] -> [n - i] } | [n] -> { [i] -> [n - i]; [i] -> [i] }
          [n] -> { [i] -> [j] : n > 0 and j >= i + n } | [n] -> { [i] -> [j] : n > 0 and j >= i + n }
          [n] -> { [i] -> [j] : i < j <= i + n } | [n] -> { [i] -> [j] : n > 0 and j > i }
          { [i] -> [2i] : 0 < i < 5 } | { [i] -> [2i] : 0 < i < 5; [i] -> [4i] : 0 < i < 3; [1] -> [8] }
          { [i, j] -> [i, j + 1]; [i, j] -> [i + 1, j] } \
            | { [i, j] -> [k, l] : k >= i and l >= j and k + l > i + j }
          [n] -> { [i, j] -> [i, j + 1] : 0 <= i < n and 0 <= j < n - 1; \
                   [i, n - 1] -> [i + 1, 0] : 0 <= i < n - 1 } \
            | [n] -> { [i, j] -> [k, l] : 0 <= i, j, k, l < n and i, j << k, l }
          [n] -> { [t, i] -> [t + 1, j] : 0 <= i, j < n and -1 <= j - i <= 1 } \
            | [n] -> { [t, i] -> [u, j] : 0 <= i, j < n and u > t and t - u <= j - i <= u - t }
          { A[i] -> B[i]; B[i] -> A[i + 1] } \
            | { A[i] -> A[j] : j > i; A[i] -> B[j] : j >= i; B[i] -> A[j] : j > i; B[i] -> B[j] : j > i }
          """)
  void findsTheClosure(String map, String closure) {
    assertExactly(maps(map).transitiveClosure(), closure);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ [i] -> [2i] : i > 0 }",
        "[n] -> { [i] -> [i + n] : n > 0 }",
        "{ [i, j] -> [i + 1, j + i] }",
        // Each pair of the superset has a last step, but going back never reaches the start.
        "{ [i, j] -> [i, j + 1]; [0, j] -> [1, k]; [5, j] -> [6, k]; [i, j] -> [2i, k] : i > 9 }"
      })
  void admitsWhatNoFormulaCanSay(String map) {
    Approximation<UnionMap> closure = maps(map).transitiveClosure();
    assertThat(closure.isExact()).isFalse();
    assertThat(maps(map).union(maps(map).apply(maps(map))).isSubset(closure.map())).isTrue();
  }

  @Test
  void countsSteps() {
    UnionMap chain = maps("[n] -> { A[i] -> A[i + 2] : 0 <= i < n; A[i] -> B[] : i = 4 }");
    assertExactly(
        chain.power(),
        """
        [n] -> { [k] -> [A[i] -> A[i + 2k]] : k > 0 and i >= 0 and i + 2k - 2 < n;
                 [k] -> [A[6 - 2k] -> B[]] : k = 1 or (2 <= k <= 3 and n > 2) }""");
    assertExactly(
        maps("{ A[i] -> A[i + 1] : 0 <= i < 9; A[9] -> B[3, 4] }").pathLengths(),
        "{ A[i] -> [k] : 0 < k <= i <= 9; B[3, 4] -> [k] : 0 < k <= 10 }");
    assertExactly(
        maps("{ [i] -> [-i] }").power(),
        "{ [k] -> [[i] -> [j]] : k > 0 and (k mod 2 = 0 and j = i or k mod 2 = 1 and j = -i) }");
  }

  @Test
  void stopsAtTheBudget() {
    UnionMap map = maps("{ [i] -> [i + 2]; [i] -> [i + 3] }");
    assertThatThrownBy(() -> Budget.within(50, map::transitiveClosure))
        .isInstanceOf(BudgetExceededException.class);
  }

  @Property(seed = "3", tries = 40)
  void agreesWithASearchOfTheGraph(@ForAll long seed) {
    UnionMap map = maps(randomMap(new Random(seed)));
    Approximation<UnionMap> closure = map.transitiveClosure();
    for (int n = 1; n <= SIDE; n++) {
      Set<List<Long>> steps = pairs(map, n);
      Set<List<Long>> reached = new HashSet<>(steps);
      for (boolean grown = true; grown; ) {
        grown = reached.addAll(followedBy(reached, steps));
      }
      Set<List<Long>> found = pairs(closure.map(), n);
      assertThat(found.containsAll(reached)).as("%s", map).isTrue();
      assertThat(!closure.isExact() || found.equals(reached)).as("%s", map).isTrue();
    }
  }

  @Property(seed = "4", tries = 10)
  void powersAgreeWithRepeatedSteps(@ForAll long seed) {
    UnionMap map = maps(randomMap(new Random(seed)));
    Approximation<UnionMap> power = map.power();
    Set<List<Long>> steps = pairs(map, SIDE);
    Set<List<Long>> reached = steps;
    for (int k = 1; k <= 5; k++) {
      UnionSet length = UnionSet.parse("{ [" + k + "] }");
      Set<List<Long>> found = pairs(length.apply(power.map()), SIDE);
      assertThat(found.containsAll(reached)).as("%s", map).isTrue();
      assertThat(!power.isExact() || found.equals(reached)).as("%s", map).isTrue();
      assertThat(pairs(map.power(k), SIDE)).isEqualTo(reached);
      reached = followedBy(reached, steps);
    }
  }

  /** Returns up to three kinds of steps in a square of side n. */
  static String randomMap(Random random) {
    List<String> targets = List.of("i", "j", "i", "j", "n - 1", "0", "n - i");
    List<String> guards =
        List.of("true", "true", "true", "i <= j", "i mod 2 = 0", "j = n - 1", "i < 2", "n > 2");
    List<String> pieces = new ArrayList<>();
    for (int more = random.nextInt(3); more >= 0; more--) {
      boolean uniform = random.nextInt(3) > 0;
      int shift = random.nextInt(4) - 1;
      pieces.add(
          "[i, j] -> [k, l] : 0 <= i, j, k, l < n and k = %s + %d and %d <= l - (%s) <= %d and %s"
              .formatted(
                  uniform ? "i" : targets.get(random.nextInt(targets.size())),
                  random.nextInt(3),
                  shift,
                  uniform ? "j" : targets.get(random.nextInt(targets.size())),
                  shift + random.nextInt(4) / 3,
                  guards.get(random.nextInt(guards.size()))));
    }
    return "[n] -> { " + String.join("; ", pieces) + " }";
  }

  /** Returns the four coordinates of each pair, at one value of n. */
  private static Set<List<Long>> pairs(Presburger<?> pairs, int n) {
    return Set.copyOf(pairs.fix("n", n).points().map(Point::toLongs).toList());
  }

  private static Set<List<Long>> followedBy(Set<List<Long>> paths, Set<List<Long>> steps) {
    Set<List<Long>> longer = new HashSet<>();
    for (List<Long> path : paths) {
      for (List<Long> step : steps) {
        if (path.subList(2, 4).equals(step.subList(0, 2))) {
          longer.add(List.of(path.get(0), path.get(1), step.get(2), step.get(3)));
        }
      }
    }
    return longer;
  }
}
