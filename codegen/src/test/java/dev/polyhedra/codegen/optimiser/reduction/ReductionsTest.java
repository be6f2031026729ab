package dev.polyhedra.codegen.optimiser.reduction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReductionsTest {
  private static final Options REASSOCIATE = Options.defaults().withReassociation(true);
  private static final String PARTIAL = "partial results";

  /** Sums whose bits show their order, and one whose parts overflow although it never does. */
  private static final String SUMS =
      """
      int printf(const char *, ...);
      static float x[100003];
      static int big[100003];
      static float sum(int n) { float s = 0; int i; for (i = 0; i < n; i++) s += x[i]; return s; }
      static int swing(int n) { int s = -2000000000, i; for (i = 0; i < n; i++) s += big[i]; return s; }
      static void count(int n, int *found) { int i; for (i = 0; i < n; i++) if (x[i] < 0) ++*found; }
      int main(void) {
        static const int constant = 7;
        int i;
        for (i = 0; i < 100003; i++) x[i] = 1.0f / (i + 1), big[i] = i < 2 ? 2000000000 : -1;
        count(100003, (int *) &constant);
        printf("%d\\n%.9f\\n", swing(100003), sum(100003));
        return 0;
      }
      """;

  private static List<NestReport> explain(String program, Options options) throws IOException {
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("nests.c", program);
      return new Optimiser(options).explain(new SourceFile(source, List.of("gcc")));
    }
  }

  private static List<String> notes(NestReport nest) {
    return nest.regions().stream().flatMap(region -> region.notes().stream()).toList();
  }

  @Test
  void onlyTheOptionReordersRealsAndNoTeamChangesThem() throws IOException {
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("sums.c", SUMS);
      String original = bench.run("gcc", source).out();
      String[] flags = {"-O2", "-fsanitize=undefined", "-fno-sanitize-recover=all"};
      Path exact = Differential.optimise(bench, source, Options.defaults().withForce(true));
      assertThat(bench.run("gcc", exact, flags).out()).isEqualTo(original);

      String reordered =
          bench.run("gcc", Differential.optimise(bench, source, REASSOCIATE), flags).out();
      assertThat(reordered).isNotEqualTo(original).startsWith("1999899999\n12.0901");
      for (String threads : List.of("1", "2", "8")) {
        assertThat(bench.runAgain(Map.of("OMP_NUM_THREADS", threads)).out()).isEqualTo(reordered);
      }
    }
  }

  @Test
  void extremesPassOverNansAndSurviveFastMath() throws IOException {
    String program =
        """
        int printf(const char *, ...);
        double fmax(double, double);
        static double x[999], y[999];
        __attribute__((noinline)) static double most(int n, double m) {
          int i;
          for (i = 0; i < n; i++) m = fmax(fmax(m, x[i]), y[i]);
          return m;
        }
        int main(void) {
          double none = -9999;
          int i;
          if (!__FINITE_MATH_ONLY__) none = __builtin_nan("");
          for (i = 0; i < 999; i++) x[i] = i % 2 ? none : -1000 - i, y[i] = i == 77 ? -5 : none;
          printf("%g\\n", most(999, none));
          return 0;
        }
        """;
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("most.c", program);
      for (String mode : List.of("-fno-fast-math", "-ffast-math")) {
        Optimiser optimiser = new Optimiser(REASSOCIATE.withOnly(List.of("most")));
        OptimisedFile file = optimiser.rewrite(new SourceFile(source, List.of("gcc", mode)));
        Workbench.Output output =
            bench.run("gcc", bench.write("after.c", file.bytes()), "-O2", mode, "-lm");
        assertThat(output.out()).isEqualTo("-5\n");
        assertThat(output.trace()).containsExactly("6: optimised");
      }
    }
  }

  @Test
  void theReportSaysWhereTheOptionWouldHelp() throws IOException {
    assertThat(explain(SUMS, Options.defaults().withOnly(List.of("sum"))).get(0).reasons())
        .singleElement()
        .matches(reason -> reason.remedy().startsWith("--reassociate"));
  }
}
