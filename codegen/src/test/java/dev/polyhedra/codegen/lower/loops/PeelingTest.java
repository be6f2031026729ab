package dev.polyhedra.codegen.lower.loops;

import static dev.polyhedra.codegen.Differential.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Matrices;
import dev.polyhedra.codegen.Options;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests on counters leave the vector loops, and every instance still takes its own branch. */
class PeelingTest {
  private static final Options FORCED = Options.defaults().withForce(true);
  private static final int KERNELS = 12;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          j > 0 ? a[i][j - 1] : 0        | true
          j < m - 1 ? a[i][j + 1] : 0    | true
          i == j ? 1 : a[i][j]           | true
          a[i][j] > 0 ? a[i][j] : 0      | false
          (unsigned char) j ? a[i][j] : 0 | false
          """)
  void onlyAffineTestsArePeeled(String value, boolean peeled) throws IOException {
    String code = Matrices.code("UP(i, 0, n) UP(j, 0, m) b[i][j] = " + value + ";", FORCED);
    assertThat(code.contains("peeled_from")).isEqualTo(peeled);
  }

  @Test
  void gccAgreesOnRandomTests() throws IOException {
    Random random = new Random(1);
    List<String> bodies = new ArrayList<>();
    while (bodies.size() < KERNELS) {
      String loop =
          pick(
              random,
              "UP(j, 0, m)",
              "DOWN(j, 0, m)",
              "UP(j, i, n)",
              "for (unsigned long j = 0; j < (unsigned long) m; j++)",
              "for (unsigned j = 0; j < (unsigned) m; j++)");
      String body =
          pick(
              random,
              "b[i][j] = a[i][j] + (%s ? a[i][j + 1] : 1) * (%s ? 2 : c[j][i]);",
              "b[i][j] += %s || %s ? a[i][j] : c[i][j] / 3;",
              "if (a[i][j] > 0 && %s) b[i][j] = 1; else b[i][j] = !(%s) + c[i][j];",
              "{ double v = a[i][j]; if (v < 0.02) { if (%s) v = 7; else if (%s) v *= 2; } b[i][j] = v; }");
      bodies.add(
          pick(random, "", "", "UP(t, 0, 3) ")
              + "UP(i, 0, n) "
              + loop
              + body.formatted(test(random), test(random)));
    }
    assertThat(Matrices.compare(bodies, "{1, 1}, {2, 2}, {3, 0}, {9, 40}, {41, 37}", 1, FORCED))
        .filteredOn(line -> line.endsWith(": optimised"))
        .hasSizeGreaterThan(KERNELS * 3 / 4);
  }

  private static String test(Random random) {
    return pick(random, "j", "j", "j - 1", "j + 2", "i", "2 * j", "i + j", "(short) j", "m - j")
        + pick(random, " < ", " <= ", " > ", " >= ", " == ", " != ")
        + pick(random, "0", "1", "3", "i", "m - 1", "m - 2", "n - 1", "-1");
  }
}
