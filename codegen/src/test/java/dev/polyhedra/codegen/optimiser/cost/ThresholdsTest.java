package dev.polyhedra.codegen.optimiser.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.RegionReport;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Tier;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which path a call takes, under the default options. */
@EnabledOnOs(OS.LINUX)
class ThresholdsTest {
  @AutoClose private static Workbench bench;

  @BeforeAll
  static void build() throws IOException {
    bench = new Workbench();
    bench.run(
        "gcc", Differential.optimise(bench, bench.resource("shapes.c"), Options.defaults()), "-O1");
  }

  @Test
  void theReportedSizesAreThoseAtWhichThePathsChange() throws IOException {
    SourceFile source = new SourceFile(bench.resource("shapes.c"), List.of("gcc"));
    List<Tier> tiers =
        new Optimiser(Options.defaults()).explain(source).get(1).regions().get(0).tiers();
    assertThat(tiers)
        .extracting(Tier::path)
        .containsExactly(
            "one thread, after some calls", "one thread", "threads, after some calls", "threads");
    assertThat(columns(tiers.get(0).from() - 1, 300)).isEqualTo("small alone");
    assertThat(columns(tiers.get(0).from(), 300)).isEqualTo("optimised alone");
    assertThat(columns(tiers.get(1).from() - 2, 1)).isEqualTo("small alone");
    assertThat(columns(tiers.get(1).from() + 2, 1)).isEqualTo("optimised alone");
    assertThat(columns(tiers.get(2).from() - 2, 300)).isEqualTo("optimised alone");
    assertThat(columns(tiers.get(2).from() + 2, 300)).isEqualTo("optimised threads");
    assertThat(columns(tiers.get(3).from() - 10, 1)).isEqualTo("optimised alone");
    assertThat(columns(tiers.get(3).from() + 10, 1)).isEqualTo("optimised threads");
  }

  @Test
  void aLoopInBlocksCountsWithItsOwnLength() throws IOException {
    String symmetric =
        """
        void f(int m, int n, double c[m][n], double a[m][m], double b[m][n]) {
          for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++) {
              double below = 0;
              for (int k = 0; k < i; k++) {
                c[k][j] += b[i][j] * a[i][k];
                below += b[k][j] * a[i][k];
              }
              c[i][j] = 2 * c[i][j] + below;
            }
        }
        """;
    SourceFile source = new SourceFile(bench.write("symmetric.c", symmetric), List.of("gcc"));
    RegionReport region = new Optimiser(Options.defaults()).explain(source).get(0).regions().get(0);
    assertThat(region.notes()).contains("scratch in blocks");
    assertThat(region.tiers())
        .filteredOn(tier -> !tier.path().endsWith("after some calls"))
        .isNotEmpty()
        .allSatisfy(tier -> assertThat(tier.from()).isGreaterThan(64));
  }

  private static String columns(long size, int calls) throws IOException {
    return path("columns " + size + " " + size + " 0 " + calls);
  }

  private static String path(String call) throws IOException {
    Workbench.Output output = bench.runAgain(Map.of("CASE", call, "OMP_NUM_THREADS", "2"));
    String last = output.trace().get(output.trace().size() - 1);
    return last.substring(last.indexOf(' ') + 1) + " " + output.out().strip();
  }

  @ParameterizedTest
  @CsvSource({
    "product 6 6 6 1,        small,     alone",
    "product -1 500 500 1,   small,     alone",
    "product 40 40 40 1,     small,     alone",
    "product 100 100 100 1,  small,     alone",
    "product 100 100 100 4,  optimised, alone",
    "product 40 40 40 3000,  optimised, alone",
    "product 500 500 500 1,  optimised, threads",
    "product 700 700 1 1,    small,     alone",
    "product 1 700 700 1,    small,     alone",
    "triangle 16 200 0 1,    small,     alone",
    "triangle 32 200 0 1,    optimised, alone",
    "columns 200 200 0 1,    optimised, alone",
    "columns 200000 1 0 1,   small,     alone",
    "sum 400 400 0 1,        small,     alone",
    "sum 400 400 0 1000,     optimised, threads",
    "sum 1400 1400 0 1,      optimised, threads",
    "diagonal 50 50 0 1,     small,     alone",
    "diagonal 200 200 0 4,   optimised, alone",
    "diagonal 4 2500 0 1,    small,     alone",
    "diagonal 2500 4 0 1,    small,     alone",
    "light 150 150 0 100,    small,     alone",
    "light 1400 1400 0 1,    optimised, threads",
    "recur 100 100 0 1,      small,     alone",
    "recur 100 100 0 20,     optimised, alone",
    "recur 2 10000 0 1,      small,     alone",
    "recur 10000 3 0 1,      small,     alone",
    "window 1000 3 0 1,      small,     alone",
    "window 1000 100 0 1,    optimised, alone"
  })
  void aCallTakesThePathThatItsSizesRepay(String call, String outcome, String team)
      throws IOException {
    assertThat(path(call)).isEqualTo(outcome + " " + team);
  }
}
