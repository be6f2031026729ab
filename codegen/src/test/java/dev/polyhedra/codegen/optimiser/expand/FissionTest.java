package dev.polyhedra.codegen.optimiser.expand;

import static dev.polyhedra.codegen.Differential.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Matrices;
import dev.polyhedra.codegen.Options;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Statements are split by their stores and at their guards where that frees a part. */
class FissionTest {
  private static final int KERNELS = 6;

  private static final String TWO_SUMS =
      """
      UP(i, 0, n) UP(j, 0, m) UP(k, 0, i) { double x = a[i][k];
        c[k][j] += x * b[i][j]; c[i][j + m] += x * b[k][j]; }""";

  private static final String OFF_THE_DIAGONAL =
      "UP(i, 0, n) UP(j, 0, m) UP(k, 0, n) if (k != i) c[i][j] += a[i][k] * b[k][j];";

  @Test
  void eachPartGetsAMicroKernel() throws IOException {
    assertThat(Matrices.notes(TWO_SUMS, Options.defaults()))
        .contains("statements split", "micro-kernel");
    assertThat(Matrices.notes(OFF_THE_DIAGONAL, Options.defaults()))
        .contains("split at guards", "micro-kernel");
  }

  @Test
  void gccAgreesOnRandomStatements() throws IOException {
    Random random = new Random(1);
    List<String> bodies = new ArrayList<>(List.of(TWO_SUMS, OFF_THE_DIAGONAL));
    while (bodies.size() < KERNELS) {
      bodies.add(
          "UP(i, 1, n) UP(j, 1, m) UP(k, 0, n) { double x = %s, y = x * 2; %s %s %s }"
              .formatted(
                  pick(random, "a[i][k]", "a[i][k]", "c[i][k]", "b[k][j]"),
                  store(random),
                  pick(random, "", "y += 1;", "x = a[k][j];", "if (x > 0.02) y = 3;"),
                  store(random)));
    }
    Options forced = Options.defaults().withForce(true);
    assertThat(Matrices.compare(bodies, "{1, 1}, {2, 3}, {9, 17}, {30, 27}", 0, forced))
        .hasSize(KERNELS)
        .allMatch(line -> line.endsWith(": optimised"));
  }

  private static String store(Random random) {
    return pick(
        random,
        "c[i][j] += x * a[k][j];",
        "b[k][j] += y * a[i][j];",
        "c[i][j] = c[i][j - 1] / 2 + y;",
        "if (x > 0) { b[i][k] += x; y = 1; }",
        "if (y > 0.03) b[0][j] -= x;");
  }
}
