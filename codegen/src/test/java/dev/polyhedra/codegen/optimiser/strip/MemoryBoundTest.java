package dev.polyhedra.codegen.optimiser.strip;

import static dev.polyhedra.codegen.optimiser.strip.StripsTest.compare;
import static dev.polyhedra.codegen.optimiser.strip.StripsTest.kernels;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Sizing;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pipelines, single passes over a matrix and held elements give gcc's bits. */
class MemoryBoundTest {
  private static final String FUSED = "stages fused by rows";
  private static final String ONE_PASS = "one pass over a matrix";
  private static final Options FORCED = Options.defaults().withForce(true);

  private static final String STAGES =
      """
      static void smooth(int n, int side, ELEMENT (*from)[side], ELEMENT (*to)[side]) {
        for (int i = 1; i < n; i++)
          for (int j = 0; j < n; j++) to[i][j] = from[i - 1][j] + from[i + 1][j];
      }
      static void turn(int n, int side, ELEMENT (*from)[side], ELEMENT (*to)[side]) {
        for (int i = 0; i < n; i++)
          for (int j = 0; j < n; j++) to[i][j] = from[j][i];
      }
      """;

  private static final String NORMAL_EQUATIONS =
      """
      for (int i = 0; i < n; i++) {
        ELEMENT s = 0;
        for (int j = 0; j < m; j++) s += a[i][j] * x[j];
        for (int j = 0; j < m; j++) w[j] += a[i][j] * s;
      }
      """;

  /** The second product needs all of the first. */
  private static final String THERE_AND_BACK =
      """
      for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) w[j] += a[i][j] * x[i];
      for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) x[i] += a[i][j] * w[j];
      """;

  private static final String SUBSTITUTION =
      """
      for (int i = 0; i < n; i++) {
        for (int j = 0; j < i; j++) x[i] -= a[i][j] * x[j] * 0.001;
        x[i] /= a[i][i] + 1;
      }
      """;

  /** Where {@code j} is {@code i}, the sum reads itself. */
  private static final String SUM_OF_ITSELF =
      """
      for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++) x[i] -= a[i][j] * x[j] * 0.001;
      """;

  @Test
  void callsAreFusedOnlyIfTheyAreStages() throws IOException {
    String kernels =
        kernels(
            "smooth(n, side, a, b); smooth(n, side, b, c);\n",
            "smooth(n, side, a, b); smooth(n, side, b, (void *) &a[0][1]);\n",
            "turn(n, side, a, b); for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) b[i][j]++;\n");

    List<List<String>> notes = compare(STAGES + kernels, "double", FORCED, "-O1");

    assertThat(notes.get(0)).contains(FUSED, "parallel");
    assertThat(notes.get(notes.size() - 1)).contains("parallel").doesNotContain(FUSED);
  }

  @Test
  void productsShareAPassUnlessOneNeedsAllOfTheOther() throws IOException {
    String kernels = kernels(NORMAL_EQUATIONS, THERE_AND_BACK);

    List<List<String>> notes =
        compare(kernels, "double", FORCED.withSizing(Sizing.PARAMETRIC), "-O1");

    assertThat(notes.get(0)).contains(ONE_PASS, "parallel");
    assertThat(notes.get(1)).doesNotContain(ONE_PASS);
  }

  @Test
  void aSumIsHeldOnlyIfItNeverReadsItself() throws IOException {
    compare(kernels(SUBSTITUTION, SUM_OF_ITSELF), "double", FORCED, "-O1");

    assertThat(code(SUBSTITUTION)).containsPattern("x_held\\w* -= ");
    assertThat(code(SUM_OF_ITSELF)).doesNotContain("x_held");
  }

  private static String code(String body) throws IOException {
    try (Workbench bench = new Workbench()) {
      String function = StripsTest.function("kernel", body).replace("ELEMENT", "double");
      Path source = bench.write("kernel.c", function.replace("static ", ""));
      Optimiser optimiser = new Optimiser(Options.defaults());
      byte[] text = optimiser.rewrite(new SourceFile(source, List.of("gcc"))).bytes();
      return new String(text, StandardCharsets.ISO_8859_1);
    }
  }
}
