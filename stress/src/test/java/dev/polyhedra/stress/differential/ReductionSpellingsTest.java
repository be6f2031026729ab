package dev.polyhedra.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.stress.programs.Family;
import dev.polyhedra.stress.programs.Reductions;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ReductionSpellingsTest {
  private static final String PARTIAL = "partial results";

  @Test
  void eachSpellingIsAReduction() throws IOException {
    Batch batch = new Batch(Family.REDUCTIONS, Reductions.spellings());
    Setup setup = Tools.setup(Route.C_DEFAULTS, "cc --reassociate", "gcc -march=native");

    assertThat(Tools.reports(batch, "--reassociate"))
        .allSatisfy(report -> assertThat(report).contains(PARTIAL, "parallel"))
        .filteredOn(report -> report.contains("a result for each lane"))
        .hasSize(9); // the floating ones, but for that with a load under a condition
    try (Bench bench = new Bench(Product.REAL)) {
      assertThat(bench.check(batch, setup, Tools.inputs(Family.REDUCTIONS)))
          .allMatch(verdict -> verdict.kind() == Verdict.Kind.AGREES);
    }
  }

  @Test
  void lookAlikesAreNoReductions() throws IOException {
    Tools.require("gcc");

    assertThat(
            Tools.reports(new Batch(Family.REDUCTIONS, Reductions.lookAlikes()), "--reassociate"))
        .noneMatch(report -> report.isEmpty() || report.contains(PARTIAL));
  }
}
