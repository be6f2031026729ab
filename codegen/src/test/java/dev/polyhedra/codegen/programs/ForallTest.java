package dev.polyhedra.codegen.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A loop under the user's own OpenMP directive keeps its meaning, with and without OpenMP. */
class ForallTest {
  private static final String PROGRAM =
      """
      int printf(const char *, ...);
      static double a[90][90], b[90][90], c[90][90];
      void product(int n, double (*z)[90], double (*x)[90], double (*y)[90]) {
        int i, j, k;
        double sum;
      #pragma omp parallel for collapse(2) private(k, sum) firstprivate(n) default(none) shared(x, y, z)
        for (i = 0; i < n; i++)
          for (j = 0; j < n; j++) {
            sum = 0;
            for (k = 0; k < n; k++) sum += x[i][k] * y[k][j];
            z[i][j] = sum;
          }
      }
      void shift(int n, int by) {
      #pragma omp parallel for simd schedule(static)
        for (int i = 0; i < n; i++) a[0][i + by] = a[0][i] + 1;
      }
      void chunks(int n) {
      #pragma omp parallel for schedule(static, 4)
        for (int i = 0; i < n; i++) if (i % 4) a[1][i] += a[1][i - 1];
      }
      void sweeps(int n) {
        for (int t = 0; t < 5; t++) {
      #pragma omp parallel for if (n > 9)
          for (int i = 1; i < n; i++)
      #pragma omp simd
            for (int j = 0; j < n; j++) b[i][j] = (c[i - 1][j] + c[i][j]) / 2;
      #pragma omp parallel for schedule(dynamic)
          for (int i = 1; i < n; i++)
            for (int j = 0; j < n; j++) c[i][j] = b[i][j] + 1;
        }
      }
      int hidden(int n) {
        int i;
        for (i = 0; i < 7; i++) a[2][i] = 1;
        (void) n;
      #pragma omp parallel for
        for (i = 0; i < n; i++) a[3][i] = 2;
        return i;
      }
      void team(int n) {
      #pragma omp parallel
        {
      #pragma omp for
          for (int i = 0; i < n; i++) a[4][i] += 1;
        }
      }
      int main(void) {
        for (int i = 0; i < 8100; i++) a[i / 90][i % 90] = b[i % 90][i / 90] = i % 13 / 7.0;
        product(40, c, a, b);
        product(40, (double (*)[90]) &a[0][45], a, b);
        shift(40, 41);
        chunks(80);
        sweeps(50);
        team(80);
        double sum = hidden(30);
        for (int i = 0; i < 8100; i++) sum = sum * 0.999 + a[i / 90][i % 90] + c[i / 90][i % 90];
        printf("%a\\n", sum);
        return 0;
      }
      """;

  private static final Optimiser FORCED =
      new Optimiser(Options.defaults().withForce(true).withTileSizes(List.of(8)));

  @Test
  void withOpenMpTheIterationsAreIndependent() throws IOException {
    OptimisedFile file = compare(false, List.of("-fopenmp"), "-fopenmp");
    assertThat(transformed(file)).containsExactly("product", "shift", "chunks", "sweeps", "hidden");
    assertThat(parallel(file)).contains("product", "shift", "sweeps");
  }

  @Test
  void withoutOpenMpTheNestsAreOrdinary() throws IOException {
    OptimisedFile file = compare(false, List.of(), "-O0");
    assertThat(transformed(file)).contains("shift", "team").filteredOn("hidden"::equals).hasSize(2);
    assertThat(parallel(file)).contains("product", "team").doesNotContain("shift");
  }

  @Test
  void rewrittenSourceIsRightWhetherOrNotItGetsOpenMp() throws IOException {
    OptimisedFile file = compare(true, List.of(), "-fopenmp", "-O0");
    assertThat(transformed(file)).contains("product", "shift", "sweeps").doesNotContain("team");
    assertThat(parallel(file)).doesNotContain("shift");
  }

  @Test
  void threadsAreNotTradedForABetterOrder() throws IOException {
    String nest =
        """
        double a[999][999];
        void f(int n) {
        #pragma omp parallel for schedule(static, 999)
          for (int j = 1; j < n; j++) for (int i = 1; i < n; i++) a[i][j] += a[i + n][j - 1] + a[i - 1][j] + a[i + 1][j - 1];
        }
        void g(int n) {
        #pragma omp parallel for
          for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i][j] += 1;
        }
        void h(int n) {
        #pragma omp parallel for
          for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) a[i][j] += 1;
        }
        """;
    try (Workbench bench = new Workbench()) {
      SourceFile source = new SourceFile(bench.write("nest.c", nest), List.of("gcc", "-fopenmp"));
      OptimisedFile file = new Optimiser(Options.defaults()).prepare(source);
      assertThat(transformed(file)).contains("h").doesNotContain("g").isEqualTo(parallel(file));
    }
  }

  /** Optimises with some flags, and compares a build with each of the others. */
  private static OptimisedFile compare(boolean source, List<String> flags, String... builds)
      throws IOException {
    try (Workbench bench = new Workbench()) {
      Path before = bench.write("before.c", PROGRAM);
      List<String> compiler = new ArrayList<>(List.of("gcc"));
      compiler.addAll(flags);
      SourceFile input = new SourceFile(before, compiler);
      OptimisedFile file = source ? FORCED.rewrite(input) : FORCED.prepare(input);
      Path after = bench.write(source ? "after.c" : "after.i", file.bytes());
      for (String flag : builds) {
        String expected = bench.run("gcc", before, flag).out();
        Workbench.Output output = bench.run("gcc", after, flag);
        assertThat(output.out()).as(flag).isEqualTo(expected);
        assertThat(output.trace())
            .contains("7: optimised")
            .anyMatch(line -> line.startsWith("7: original: ") && line.endsWith("do not overlap"));
      }
      return file;
    }
  }

  private static List<String> transformed(OptimisedFile file) {
    return file.nests().stream()
        .filter(nest -> nest.transformed() && !nest.function().equals("main"))
        .map(NestReport::function)
        .toList();
  }

  private static List<String> parallel(OptimisedFile file) {
    return file.nests().stream()
        .filter(
            nest ->
                nest.regions().stream()
                    .anyMatch(region -> region.notes().toString().contains("parallel")))
        .map(NestReport::function)
        .toList();
  }
}
