package dev.polyhedra.codegen.runtime.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search for tile sizes, on the made-up nests of {@code landscapes.c}, against a sweep. */
class SearchTest {
  @AutoClose private static Workbench bench;

  /** How much slower than the best some sizes are: 0.1 for 10 %. */
  private record Outcome(double model, double after15, double end, double tried, double samples) {}

  @BeforeAll
  static void build() throws IOException {
    bench = new Workbench();
    String text = CFiles.library("tuner/search.c") + CFiles.text("landscapes.c");
    bench.run("gcc", bench.write("landscapes.c", text), "-O2", "-lm");
  }

  private static List<Outcome> search(double noise, double least, double most) throws IOException {
    String out = bench.runAgain(Map.of("CASE", noise + " " + least + " " + most)).out();
    List<Outcome> outcomes =
        out.lines()
            .map(line -> Stream.of(line.split(" ")).map(Double::valueOf).toList())
            .map(n -> new Outcome(n.get(0), n.get(1), n.get(2), n.get(3), n.get(4)))
            .toList();
    assertThat(outcomes).hasSize(100).allMatch(outcome -> outcome.samples() <= 40);
    return outcomes;
  }

  private static double mean(List<Outcome> outcomes, ToDoubleFunction<Outcome> field) {
    return outcomes.stream().mapToDouble(field).average().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({"0, 0.02, 0.01, 0", "0.05, 0.04, 0.025, 3", "0.1, 0.06, 0.05, 12"})
  void comesNearTheBestAndTriesSizesThatAreOnAverageNoWorseThanTheModel(
      double noise, double after15, double end, int misses) throws IOException {
    List<Outcome> outcomes = search(noise, 0.05, 0.25);

    assertThat(mean(outcomes, Outcome::after15)).isLessThan(after15);
    assertThat(mean(outcomes, Outcome::end)).isLessThan(end);
    assertThat(outcomes)
        .filteredOn(outcome -> outcome.end() > 0.1)
        .hasSizeLessThanOrEqualTo(misses);
    assertThat(mean(outcomes, Outcome::tried)).isLessThan(mean(outcomes, Outcome::model));
  }

  @Test
  void luckRarelyLeadsItAwayFromAGoodModel() throws IOException {
    List<Outcome> outcomes = search(0.08, 0, 0.03);

    assertThat(outcomes).allMatch(outcome -> outcome.end() < outcome.model() + 0.08);
    assertThat(mean(outcomes, Outcome::end)).isLessThan(mean(outcomes, Outcome::model) + 0.005);
  }

  @Test
  void findsItsWayFromABadModel() throws IOException {
    assertThat(mean(search(0.05, 0.5, 2), Outcome::end)).isLessThan(0.05);
  }
}
