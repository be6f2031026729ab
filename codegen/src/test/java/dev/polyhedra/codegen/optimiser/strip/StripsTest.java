package dev.polyhedra.codegen.optimiser.strip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Reason;
import dev.polyhedra.codegen.Sizing;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Strips are chosen where they should be, and give gcc's bits at every size. */
class StripsTest {
  private static final String STRIPS = "strips of vector lanes";
  private static final Options FORCED = Options.defaults().withForce(true);

  private static final String FORCES =
      """
      for (int i = 0; i < n; i++) {
        ELEMENT f = 0;
        for (int j = 0; j < n; j++)
          if (j != i) f += (w[j] - w[i]) / (ELEMENT) sqrt(w[j] + w[i] + 1);
        x[i] = f;
      }
      """;

  private static final String FILTER =
      """
      for (int i = 0; i < n - m; i++)
        for (int j = 0; j < m; j++) x[i] += c[0][j] * w[i + j];
      """;

  private static final String SOLVES =
      """
      for (int t = 0; t < 3; t++)
        for (int i = 0; i < n; i++) {
          b[i][0] = 1;
          for (int j = 1; j < m; j++) b[i][j] = a[j][i] / (b[i][j - 1] + 2);
          for (int j = m - 1; j >= 0; j--) a[j][i] = b[i][j] + a[j + 1][i] / 2;
        }
      """;

  private static final String ORTHOGONALISES =
      """
      for (int k = 0; k < n; k++) {
        ELEMENT norm = 1;
        for (int i = 0; i < m; i++) norm += a[i][k] * a[i][k];
        for (int i = 0; i < m; i++) b[i][k] = a[i][k] / (ELEMENT) sqrt(norm);
        for (int j = k + 1; j < n; j++) {
          w[j] = 0;
          for (int i = 0; i < m; i++) w[j] += b[i][k] * a[i][j];
          for (int i = 0; i < m; i++) a[i][j] -= b[i][k] * w[j];
        }
      }
      """;

  private static final String COLUMN_SUMS =
      """
      for (int i = 0; i < n; i++)
        for (int j = 1; j < m; j++) a[j][i] += a[j - 1][i];
      """;

  @Test
  void sumsAndRecurrencesRunInStripsUnlessAVectorLoopSweepsRows() throws IOException {
    String kernels = kernels(FORCES, FILTER, SOLVES, ORTHOGONALISES, COLUMN_SUMS);

    List<List<String>> notes = compare(kernels, "double", Options.defaults(), "-O2");

    assertThat(notes.get(0)).contains(STRIPS, "parallel");
    assertThat(notes.get(1)).contains(STRIPS);
    assertThat(notes.get(2)).contains(STRIPS, "scratch copied");
    assertThat(notes.get(3)).contains(STRIPS, "columns packed", "parallel wavefront");
    assertThat(notes.get(4)).doesNotContain(STRIPS);
  }

  @Test
  void shortRowsAreNoCauseToGoWithoutCopies() throws IOException {
    String head = "void kernel(int n, int m, double a[][200], double b[][200]) {\n";
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("kernel.c", head + SOLVES + "}\n");

      List<NestReport> nests =
          new Optimiser(Options.defaults()).explain(new SourceFile(source, List.of("gcc")));

      assertThat(nests.get(0).regions().get(0).notes()).contains(STRIPS, "scratch copied");
    }
  }

  @Test
  void rowsThatCannotBeAllocatedLeaveAPlainLoop() throws IOException {
    // A thread's one row fits, and those of its lanes do not. They must have been asked for.
    String refusal =
        """
        static int asked, refused;
        void *__wrap_malloc(unsigned long bytes) {
          asked = 1;
          if (bytes > 4096 && bytes < 16384) return refused = 1, (void *) 0;
          return calloc(bytes, 1);
        }
        __attribute__((destructor)) static void check(void) { if (asked && !refused) abort(); }
        """;

    List<List<String>> notes =
        compare(refusal + kernels(SOLVES), "float", FORCED, "-Wl,--wrap=malloc");

    assertThat(notes.get(0)).contains(STRIPS, "scratch copied");
  }

  @Test
  void tilesOfColumnsMayHaveAnySize() throws IOException {
    Options options = FORCED.withSizing(Sizing.PARAMETRIC);

    assertThat(compare(kernels(ORTHOGONALISES), "float", options, "-O1").get(0))
        .contains(STRIPS, "columns packed");
  }

  static String kernels(String... bodies) {
    return Differential.kernels(
        0, bodies.length, (name, seed, number) -> function(name, bodies[number]));
  }

  /** Returns a function for the frame {@code strips.c} that has some body. */
  static String function(String name, String body) {
    return """
        static void %s(int n, int m, int side, void *pa, void *pb, void *pc, ELEMENT *x, ELEMENT *w) {
          ELEMENT (*a)[side] = pa, (*b)[side] = pb, (*c)[side] = pc;
          (void) a, (void) b, (void) c, (void) x, (void) w, (void) m;
        %s}
        """
        .formatted(name, body);
  }

  /** Checks that kernels print the same once optimised, and returns the notes on their nests. */
  static List<List<String>> compare(
      String kernels, String element, Options options, String... flags) throws IOException {
    try (Workbench bench = new Workbench()) {
      String frame = Files.readString(bench.resource("strips.c"));
      String program = frame.replace("KERNELS", kernels).replace("ELEMENT", element);
      Path source = bench.write("kernels.c", program);
      List<String> expected = bench.run("gcc", source, "-lm").out().lines().toList();
      OptimisedFile file = new Optimiser(options).prepare(new SourceFile(source, List.of("gcc")));
      assertThat(file.nests().stream().flatMap(nest -> nest.reasons().stream()))
          .noneMatch(reason -> reason.code().equals(Reason.INTERNAL_ERROR));

      List<String> all = new ArrayList<>(List.of(flags));
      all.addAll(List.of("-Wall", "-Wextra", "-Wno-misleading-indentation", "-lm"));
      Path after = bench.write("after.i", file.bytes());
      assertThat(bench.run("gcc", after, all.toArray(String[]::new)).out().lines())
          .containsExactlyElementsOf(expected);
      return file.nests().stream()
          .filter(nest -> nest.function().startsWith("kernel"))
          .map(nest -> nest.regions().stream().flatMap(region -> region.notes().stream()).toList())
          .toList();
    }
  }
}
