package dev.polyhedra.codegen.optimiser.stencil;

import static dev.polyhedra.codegen.Differential.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Sizing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stencils get diamond tiles, whatever their buffers and their boundaries, and keep their bits. */
class DiamondsTest {
  private static final Options FORCED = Options.defaults().withForce(true);
  private static final String DIAMONDS = "diamond tiles";
  private static final String FOLDED = "periodic grid folded";
  private static final int KERNELS = Integer.getInteger("kernels", 4);
  private static final long SEED = Long.getLong("seed", 1);
  private static final String RUNS =
      "{19, 61, 43}, {4, 7, 90}, {3, 30, 3}, {2, 1, 1}, {2, 2, 17}, {0, 5, 5}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UP(i, 1, n) UP(j, 1, m) b[i][j] = a[i - 1][j] + a[i + 1][j]; UP(i, 1, n) UP(j, 1, m) a[i][j] = b[i][j];  | true
          UP(k, 0, 2) UP(i, 1, n) for (int j = 1 + (i + k) % 2; j < m; j += 2) a[i][j] = a[i - 1][j] + a[i + 1][j]; | true
          UP(i, 1, n) UP(j, 1, m) a[i][j] = a[i - 1][j] + a[i + 1][j];                                              | false
          UP(i, 1, n) UP(j, 1, m) a[i][j] = a[i][j] * b[i][j];                                                      | false
          UP(i, 1, n) UP(j, 1, m) b[i][j] = a[i / 2][j]; UP(i, 1, n) UP(j, 1, m) a[i][j] = b[i][j];                 | false
          """)
  void theSweepsMustBeParallelAndReachOnlyNeighbours(String step, boolean tiled)
      throws IOException {
    List<String> notes =
        Grids.notes("double: UP(t, 0, steps) { " + step + " }", Options.defaults());
    assertThat(notes.contains(DIAMONDS)).as("%s", notes).isEqualTo(tiled);
  }

  @Test
  void gccAgreesForEveryWidth() throws IOException {
    Random random = new Random(SEED);
    List<String> nests = new ArrayList<>();
    while (nests.size() < KERNELS) {
      String sum = sum(random, "i + %d", "j + %d");
      nests.add(nest(random, nests.size(), "UP(i, 2, n + 2) UP(j, 2, m + 2)", "", sum));
    }
    Options options = FORCED.withSizing(Sizing.PARAMETRIC);
    Grids.compare(nests, DIAMONDS, RUNS, options, "1", "7,5", "12,1000");
  }

  @Test
  void gccAgreesOnPeriodicGrids() throws IOException {
    Random random = new Random(SEED);
    List<String> nests = new ArrayList<>();
    while (nests.size() < KERNELS) {
      nests.add(periodic(random, nests.size()));
    }
    Grids.compare(nests, FOLDED, RUNS, FORCED.withTileSizes(List.of(6, 16)));
  }

  @Test
  void aLoopIsCutWhereItsRemaindersWrap() throws IOException {
    List<String> nests = new ArrayList<>();
    for (String index :
        List.of(
            "(j + (unsigned char) (c[i][0] * 60)) % m",
            "((j - i - 3) % m + m) % m", "(j + i - 7u) % m", "(j + i + 25L) % 19 % m")) {

      nests.add("float: UP(i, 0, n) UP(j, 0, m) b[i][j] = a[i][" + index + "] + c[i][j];");
    }
    Grids.compare(nests, "parallel", "{1, 9, 100}, {1, 40, 17}, {1, 3, 4}", FORCED);
  }

  @Test
  void gccAgreesWhereTablesGiveTheShiftsAndDataTheRule() throws IOException {
    String lattice =
        """
        float: static const int dy[3] = {0, 1, -1}, dx[3] = {1, -1, 0}; static const float w[3] = {.5, .25, .125};
        UP(t, 0, steps) {
          UP(i, 0, n) UP(j, 0, m) { T s = c[i][j] / 8; UP(q, 0, 3) s += w[q] * a[(i - dy[q] + n) % n][(j - dx[q] + m) % m]; b[i][j] = s; }
          UP(i, 0, n) UP(j, 0, m) if (c[i][j] > 0.75f) a[i][j] = w[1] - a[i][j]; else a[i][j] = b[i][j] * w[0]; }""";
    String life =
        """
        unsigned char: UP(t, 0, steps) {
          UP(i, 0, n) UP(j, 0, m) { int left = (j + m - 1) % m, s = a[(i + 1) % n][left] + a[(i + n - 1) % n][j];
            b[i][j] = s % 4 == 3 || (s > 99 && a[i][j] > 9) ? s : 7; }
          UP(i, 0, n) UP(j, 0, m) a[i][j] = b[i][j]; }""";
    Grids.compare(
        List.of(lattice, life), FOLDED, "{9, 40, 72}, {3, 5, 8}", FORCED.withTileSizes(List.of(8)));
  }

  @Test
  void aConditionalLoadIsMadeInAllLanesOnlyIfTheRegionMakesItAnyway() throws IOException {
    String nest =
        """
        float: UP(t, 0, steps) { UP(i, 1, n) UP(j, 0, m) b[i][j] = a[i - 1][j] > 0 ? %s : a[i + 1][j];
          UP(i, 0, n + 1) UP(j, 0, m) a[i][j] = b[i][j]; }""";
    assertThat(Grids.code(nest.formatted("a[i][j]"))).contains("polyhedra_f32v4 result");
    assertThat(Grids.code(nest.formatted("c[i][j]"))).doesNotContain("polyhedra_f32v4 result");
  }

  @Test
  void rowsBehindPointersRunInExplicitVectorsToo() throws IOException {
    String nest =
        """
        float: extern T **p, **q; UP(t, 0, steps) { UP(i, 1, n) UP(j, 0, m) q[i][j] = p[i - 1][j] + p[i + 1][j];
          UP(i, 1, n) UP(j, 0, m) p[i][j] = q[i][j]; }""";
    assertThat(Grids.code(nest)).contains("polyhedra_f32v4 result");
  }

  private static String periodic(Random random, int number) {
    String loops = "UP(i, 0, n) UP(j, 0, m)";
    return switch (number % 4) {
      case 0 ->
          nest(
              random,
              random.nextInt(4),
              loops,
              "",
              sum(random, "(i + n + %d) %% n", "(j + m + %d) %% m"));
      case 1 ->
          nest(
              random,
              random.nextInt(2),
              loops,
              "",
              "a[i == 0 ? n - 1 : i - 1][j] + a[i == n - 1 ? 0 : i + 1][j + 1]");
      case 2 ->
          nest(
              random,
              random.nextInt(2),
              "UP(i, 2, n + 2) UP(j, 2, m + 2)",
              "UP(k, 0, 2) UP(j, 0, m + 4) { a[k][j] = a[n + k][j]; a[n + 2 + k][j] = a[2 + k][j]; }",
              sum(random, "i + %d", "j + %d"));
      default ->
          """
          float: UP(t, 0, steps) { UP(i, 0, n) { int up = (i + n - 1) % n, down = (i + 1) % n;
            UP(j, 0, m) b[i][j] = (a[up][j] + a[down][(j + 1) % m]) / 2; }
            UP(i, 0, n) UP(j, 0, m) a[i][j] = b[i][j]; }""";
    };
  }

  private static String sum(Random random, String row, String column) {
    StringJoiner terms = new StringJoiner(" + ");
    for (int rows : new int[] {-1, 1 + random.nextInt(2), random.nextInt(4) - 2}) {
      terms.add(
          "a[%s][%s]".formatted(row.formatted(rows), column.formatted(random.nextInt(5) - 2)));
    }
    return terms.toString();
  }

  /** Returns steps that copy back, swap, leapfrog or rotate. */
  private static String nest(Random random, int kind, String loops, String halo, String sum) {
    String step =
        switch (kind % 4) {
          case 0 -> "LOOPS b[i][j] = (SUM) / 3; LOOPS a[i][j] = b[i][j];";
          case 1 -> "LOOPS b[i][j] = (SUM) / 4 + c[i][j]; T (*old)[m + 4] = a; a = b; b = old;";
          case 2 ->
              "LOOPS b[i][j] += (SUM) / 64 - a[i][j] / 16; LOOPS a[i][j] += MIN(b[i][j], c[i][j]) / 8;";
          default ->
              "LOOPS { T s = SUM; c[i][j] = s / 4 - b[i][j] / 8; } T (*old)[m + 4] = b; b = a; a = c; c = old;";
        };
    return "%s: %s UP(t, 0, steps) { %s %s }"
        .formatted(
            pick(random, "double", "float", "unsigned"),
            pick(random, "", "UP(i, 0, n) UP(j, 0, m) a[i][j] += c[i][j];"),
            halo,
            step.replace("LOOPS", loops).replace("SUM", sum));
  }
}
