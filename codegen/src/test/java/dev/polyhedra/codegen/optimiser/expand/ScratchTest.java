package dev.polyhedra.codegen.optimiser.expand;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.Matrices;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scratch storage that outlives a nest is copied where that frees a loop, and keeps its values. */
class ScratchTest {

  @Test
  void eachThreadHasItsOwnRowEvenInATeamOfTheUsers() throws IOException {
    String program =
        """
        int printf(const char *, ...);
        static double a[2][40][9000], row[2][9000];
        static void kernel(int n, int m, double a[][9000], double *row) {
          for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) row[j] = a[i][j] + i + j;
            for (int j = 0; j < m; j++) a[i][j] = row[m - 1 - j];
          }
        }
        int main(void) {
          double sum = 0;
          kernel(40, 9000, a[0], row[0]);
        #pragma omp parallel for num_threads(2)
          for (int t = 0; t < 2; t++) { volatile int u = t; kernel(40, 8999, a[u], row[u]); }
          for (volatile int e = 0; e < 2 * 40 * 9000; e++) sum += e % 11 * a[e % 2][e / 2 % 40][e / 80];
          printf("%a %a\\n", sum, row[1][8192]);
          return 0;
        }
        """;
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("rows.c", program);
      String expected = bench.run("gcc", source).out();
      Path optimised = Differential.optimise(bench, source, Options.defaults().withForce(true));
      Workbench.Output after = bench.run("gcc", optimised, "-fopenmp", "-fsanitize=address");
      assertThat(after.out()).isEqualTo(expected);
      assertThat(after.trace()).containsExactly("4: optimised");
    }
  }

  @Test
  void productsWorkInBlocksOfTheirScratchStorage() throws IOException {
    List<String> nests =
        List.of(
            """
            UP(i, 0, n) UP(j, 0, m) { double s = 0;
              UP(k, 0, n) s += a[i][k] * b[k][j]; c[i][j] = s / 3 + c[i][j] * 2; }""",
            """
            UP(t, 0, 2) DOWN(i, 0, n) UP(j, 0, m) { float s = t;
              UP(k, 0, i) { c[k][j] += b[i][j] * a[i][k]; s += b[k][j] * a[i][k]; } c[i][j] += s; }""",
            """
            UP(i, 1, n) { UP(j, 0, m) { c[0][j] = 0; UP(k, 0, m) c[0][j] += a[i][k] * b[k][j]; }
              UP(j, 0, m) a[i][j] = c[0][j]; }""",
            """
            UP(i, 0, n) { double row[N], total = 1;
              UP(j, 0, i) { row[j] = 0; UP(k, 0, m) row[j] += a[i][k] * b[j][k]; total += row[j]; }
              UP(k, 0, m) { double s = 0; UP(j, 0, i) s += row[j] * b[j][k]; c[i][k] = s / total; } }""");
    for (String nest : nests) {
      assertThat(Matrices.notes(nest, Options.defaults()))
          .as(nest)
          .contains("scratch in blocks", "micro-kernel", "parallel");
    }
    String sizes = "{1, 1}, {3, 0}, {72, 9}, {73, 129}, {150, 128}";
    assertThat(Matrices.compare(nests, sizes, 1, Options.defaults().withForce(true)))
        .hasSize(nests.size())
        .allMatch(line -> line.endsWith(": optimised"));
  }

  @Test
  void aForallKeepsItsPromiseInBlocks() throws IOException {
    String text =
        """
        void kernel(int n, int d, double a[n][n], double b[n][n], double c[n][n]) {
        #pragma omp parallel for collapse(2)
          for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) {
              double s = 0;
              for (int k = 0; k < n; k++) s += a[i][k] * b[k][j];
              c[i][j] += s + c[i + d][j];
            }
        }
        """;
    try (Workbench bench = new Workbench()) {
      SourceFile file = new SourceFile(bench.write("kernel.c", text), List.of("gcc", "-fopenmp"));
      NestReport nest = new Optimiser(Options.defaults()).explain(file).get(0);
      assertThat(nest.reasons()).isEmpty();
      assertThat(nest.regions().get(0).notes()).contains("scratch in blocks", "parallel");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          EACH row[j] = a[i][j] / 3; EACH a[i][j] = row[n - 1 - j] / row[j];            | true
          EACH { s = a[i][j] / 3; if (s > 1) a[i][j] = 1 / s; }                         | true
          EACH row[j] += a[i][j] / 3; EACH a[i][j] = row[n - 1 - j] / row[j];           | false
          EACH if (a[i][j] > 0) row[j] = a[i][j]; EACH a[i][j] = row[n - 1 - j];        | false
          EACH row[j] = a[i][j] / 3; EACH a[i][j] = row[n - j] / row[j];                | false
          """)
  void theOuterLoopIsParallelIfEachIterationWritesWhatItReads(String body, boolean parallel)
      throws IOException {
    String text =
        """
        #define EACH for (int j = 0; j < n; j++)
        double kernel(int n, double a[n][n], double *row) {
          double s = 0;
          for (int i = 0; i < n; i++) { %s }
          return s;
        }
        """
            .formatted(body);
    try (Workbench bench = new Workbench()) {
      SourceFile file = new SourceFile(bench.write("kernel.c", text), List.of("gcc"));
      List<String> notes =
          new Optimiser(Options.defaults()).explain(file).get(0).regions().get(0).notes();
      assertThat(notes.contains("parallel") && notes.contains("scratch copied"))
          .as("%s", notes)
          .isEqualTo(parallel);
    }
  }
}
