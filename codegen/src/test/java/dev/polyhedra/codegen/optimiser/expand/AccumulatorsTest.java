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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A sum lives in the element that receives it, wherever that keeps every value. */
class AccumulatorsTest {
  private static final Options FORCED = Options.defaults().withForce(true);
  private static final int KERNELS = 8;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double s = 0; UP(k, 0, n) s += a[i][k] * b[k][j]; c[i][j] = 2 * s;             | true
          double s = c[i][j]; UP(k, 0, j) s -= c[i][k] * b[k][j]; c[i][j] = s / b[j][j]; | true
          double s = 0; UP(k, 0, n) s += a[i][k] * b[k][j]; c[i][j] += s;                | false
          double s = 0; UP(k, 0, n) s += c[i][k] * b[k][j]; c[i][j] = s;                 | false
          double s = 0; UP(k, 0, n) s += a[i][k] * b[k][j]; if (s > 1) c[i][j] = s;      | false
          double s = 0; UP(k, 0, n) s += a[i][k] * b[k][j]; if (i != j) c[i][j] = s;     | false
          float s = 0; UP(k, 0, n) s += a[i][k] * b[k][j]; c[i][j] = s;                  | false
          """)
  void theElementMustBeDeadAndSurelyOverwritten(String body, boolean moved) throws IOException {
    List<String> notes = Matrices.notes("UP(i, 0, n) UP(j, 0, m) { " + body + " }", FORCED);
    assertThat(notes.contains("sums kept in place")).as("%s", notes).isEqualTo(moved);
  }

  @Test
  void gccAgreesOnRandomSums() throws IOException {
    Random random = new Random(1);
    List<String> bodies = new ArrayList<>();
    while (bodies.size() < KERNELS) {
      bodies.add(bodies.size() % 4 == 3 ? rowOfSums(random) : sum(random));
    }
    assertThat(Matrices.compare(bodies, "{9, 7}, {5, 12}, {1, 1}, {3, 0}", 1, FORCED))
        .hasSize(KERNELS)
        .allMatch(line -> line.endsWith(": optimised"));
  }

  private static String sum(Random random) {
    return "UP(i, 0, n) %s { %s double s = %s; UP(k, 0, %s) s += %s * b[k][j]; %s %s }"
        .formatted(
            pick(random, "UP(j, 0, m)", "DOWN(j, 0, m)", "UP(j, i, n)"),
            pick(random, "", "", "c[i][j] *= 3;"),
            pick(random, "0", "c[i][j]", "c[j][i] + 1", "c[i][j] * c[i][0]"),
            pick(random, "m", "j", "i"),
            pick(random, "a[i][k]", "a[i][k]", "c[i][k]", "c[k][j]"),
            pick(random, "", "", "a[i][j] = s;", "a[i][j] = c[i][j];"),
            pick(
                random,
                "c[i][j] = s;",
                "c[j][i] = s / 3;",
                "c[i][0] = s; a[j][i] += c[i][0];",
                "if (s > 0.1) c[i][j] = s; else c[i][j] = 0;",
                "c[i][j] = s + c[i][j + 1];"));
  }

  private static String rowOfSums(Random random) {
    return """
        UP(i, 0, n) { double s[N]; UP(j, 0, m) s[j] = %s;
          UP(k, 0, n) UP(j, 0, m) s[j] += a[i][k] * %s; UP(j, 0, %s) %s = s[j] * 2; }"""
        .formatted(
            pick(random, "0", "c[i][j]", "c[i][m - 1 - j]"),
            pick(random, "b[k][j]", "b[k][j]", "c[k][j]"),
            pick(random, "m", "m", "m - 1"),
            pick(random, "c[i][j]", "c[j][i]", "c[i][j / 2]"));
  }
}
