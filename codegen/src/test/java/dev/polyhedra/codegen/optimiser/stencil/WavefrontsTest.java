package dev.polyhedra.codegen.optimiser.stencil;

import static dev.polyhedra.codegen.Differential.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Sizing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recurrences on a grid run in vectors along its diagonals, and keep their bits. */
class WavefrontsTest {
  private static final Options FORCED = Options.defaults().withForce(true);
  private static final String DIAGONALS = "vectors along diagonals";
  private static final int KERNELS = Integer.getInteger("kernels", 4);
  private static final long SEED = Long.getLong("seed", 1);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a[i][j] = MIN(a[i - 1][j], a[i][j - 1]) + b[i][j];                        | true
          a[i][j] = a[i][j - 1] + b[i][j];                                          | false
          a[i][j] = a[i - 1][j - 1] + a[i - 1][j + 1];                              | false
          if (b[i][j] > 0) a[i][j] = a[i - 1][j] + a[i][j - 1];                     | false
          if (b[i][j] > 0) a[i][j] = a[i - 1][j]; else a[i][j] = a[i][j - 1];       | false
          """)
  void bothLoopsMustCarryAndEveryCopiedElementBeAccessed(String point, boolean skewed)
      throws IOException {
    List<String> notes = Grids.notes("float: UP(i, 1, n) UP(j, 1, m) " + point, Options.defaults());
    assertThat(notes.contains(DIAGONALS)).as("%s", notes).isEqualTo(skewed);
  }

  @Test
  void gccAgreesOnSweepsInPlace() throws IOException {
    Random random = new Random(SEED);
    List<String> nests = new ArrayList<>();
    while (nests.size() < (KERNELS + 1) / 2) {
      nests.add(
          nest(
              random,
              "UP(t, 0, steps)",
              pick(
                  random,
                  "a[i + 1][j] + a[i][j + 1]",
                  "a[i + 1][j + 1] + b[i][j]",
                  "a[i][j] + c[0][j]")));
    }
    String runs = "{34, 170, 330}, {3, 20, 70}, {2, 70, 2}, {1, 1, 1}, {0, 4, 4}";
    Grids.compare(nests, DIAGONALS, runs, FORCED.withSizing(Sizing.PARAMETRIC), "5,100,77");
  }

  @Test
  void gccAgreesOnTables() throws IOException {
    Random random = new Random(SEED);
    List<String> nests = new ArrayList<>();
    while (nests.size() < KERNELS - 1) {
      nests.add(
          nest(
              random,
              "",
              pick(
                  random,
                  "a[i][j]",
                  "b[i][j] + b[i + 1][j - 2]",
                  "(c[i][0] < c[1][j])",
                  "c[j % 3][i] * i")));
    }
    nests.add(
        """
        unsigned: UP(i, 0, n) UP(j, 0, m) if (i == 0 || j == 0) a[i][j] = b[i][j] = 0; else {
          b[i][j] = MAX(b[i][j - 1] + 1, a[i][j - 1] + 2);
          if (c[0][j] % 4 == c[i][0] % 4) a[i][j] = a[i - 1][j - 1] + 9; else a[i][j] = MAX(a[i - 1][j], b[i][j]); }""");
    Grids.compare(nests, DIAGONALS, "{1, 140, 700}, {1, 33, 35}, {1, 70, 2}, {1, 1, 1}", FORCED);
  }

  @Test
  void gccAgreesOnRowPointersStructuresAndCalls() throws IOException {
    List<String> nests =
        List.of(
            """
            long: T *rows[n + 1]; for (volatile int r = 0; r <= n; r++) rows[r] = a[n - r]; T **p = rows;
            UP(i, 1, n) UP(j, 1, m) p[i][j] = (p[i - 1][j] ^ p[i][j - 1]) + 1;""",
            """
            double: struct { float match, gap; } (*s)[m + 4] = a0;
            UP(i, 1, n) UP(j, 1, m) { s[i][j].gap = MIN(s[i][j - 1].gap, s[i][j - 1].match + 1);
              s[i][j].match = (s[i - 1][j].match + s[i][j].gap) / 2; }""",
            """
            double: UP(i, 1, n) UP(j, 1, m)
              a[i][j] = __builtin_fabs(b[0][j] - c[i][0]) + __builtin_fmin(a[i - 1][j], a[i][j - 1]);""");
    Grids.compare(nests, DIAGONALS, "{1, 110, 600}, {1, 5, 5}", FORCED);
  }

  /** Returns a sweep in any direction and order, which reads what it has just written both ways. */
  private static String nest(Random random, String time, String term) {
    boolean down = random.nextInt(3) == 0;
    boolean left = random.nextInt(3) == 0;
    String rows = (down ? "DOWN" : "UP") + "(i, 2, n + 2)";
    String columns =
        (left ? "DOWN" : "UP")
            + "(j, 2, "
            + pick(random, "m + 2", "m + 2", "MIN(m + 2, 4 * i)")
            + ")";
    boolean byColumns = !columns.contains("MIN") && random.nextInt(4) == 0;
    String before =
        "a[i %s 1][j + %d]".formatted(down ? "+" : "-", byColumns ? 0 : random.nextInt(3) - 1);
    String beside = "a[i][j %s %d]".formatted(left ? "+" : "-", 1 + random.nextInt(2));
    return "%s: %s %s %s"
        .formatted(
            pick(random, "double", "float", "unsigned"),
            time,
            byColumns ? columns + " " + rows : rows + " " + columns,
            pick(
                    random,
                    "a[i][j] = (%s + %s + %s) / 5;",
                    "{ T x = MIN(%s, %s); c[i][3] += x; a[i][j] = x / 2 + (%s) / 4; }")
                .replace(
                    "c[i][3] += x;", time.isEmpty() && !term.contains("c[") ? "c[i][3] += x;" : "")
                .formatted(before, beside, term));
  }
}
