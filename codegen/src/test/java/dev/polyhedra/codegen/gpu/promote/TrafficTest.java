package dev.polyhedra.codegen.gpu.promote;

import static dev.polyhedra.simulator.Counter.BANK_CONFLICTS;
import static dev.polyhedra.simulator.Counter.GLOBAL_LOADS;
import static dev.polyhedra.simulator.Counter.GLOBAL_STORES;
import static dev.polyhedra.simulator.Counter.LOCAL_ACCESSES;
import static dev.polyhedra.simulator.Counter.SECTORS;
import static dev.polyhedra.simulator.Counter.SHARED_LOADS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.simulator.Counts;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What promotion saves, counted on the simulator. Each run also checks the bits and the races. */
class TrafficTest {
  private static final String ROWS = "for (int i = 0; i < n; i++) ";
  private static final String GRID = ROWS + "for (int j = 0; j < m; j++) ";

  static final String PRODUCT =
      GRID + "{ c[i][j] = 0; for (int k = 0; k < p; k++) c[i][j] += a[i][k] * b[k][j]; }";
  static final String UPDATE =
      GRID + "{ c[i][j] *= 3; for (int k = 0; k < p; k++) c[i][j] += 5 * a[i][k] * b[k][j]; }";
  static final String FOUR_OPERANDS =
      ROWS
          + "for (int j = 0; j <= i; j++) for (int k = 0; k < p; k++)"
          + " c[i][j] += a[j][k] * b[i][k] + b[j][k] * a[i][k];";
  private static final String LOCAL_SUM =
      GRID + "{ T s = 0; for (int k = 0; k < p; k++) s += a[k][i] * b[j][k]; c[i][j] = s; }";
  private static final String TRIANGULAR =
      GRID + "for (int k = 0; k < i; k++) c[i][j] += a[i][k] * b[k][j];";
  private static final String DIAGONAL =
      GRID
          + "{ for (int k = 0; k < p; k++) c[i][j] += a[i][k] * b[k][j];"
          + " if (i == j) c[i][j] = 1; }";
  private static final String MATRIX_VECTOR = GRID + "y[i] += a[i][j] * x[j];";
  private static final String ROW_SCAN = GRID + "c[i][j + 1] = c[i][j] / 2 + a[i][j];";
  private static final String MIRROR = ROWS + "for (int j = i; j < n; j++) c[j][i] = c[i][j];";
  private static final String WAVEFRONT =
      GRID + "c[i + 1][j + 1] = (c[i][j + 1] + c[i + 1][j]) / 2;";
  private static final String STENCIL =
      GRID
          + "c[i][j] = a[i][j + 1] + a[i + 1][j] + a[i + 1][j + 1] + a[i + 1][j + 2]"
          + " + a[i + 2][j + 1];";
  private static final String INTERIOR =
      "for (int i = 1; i <= n; i++) for (int j = 1; j <= m; j++) c[i][j] = a[i - 1][j] + b[i][j];";
  private static final String SHIFTED = GRID + "c[i][j + 2] = a[i][j + 1] + b[i][j];";
  private static final String PIVOTS =
      "for (int k = 0; k < p; k++) " + GRID + "c[i][j] = c[i][j] / 2 + c[i][k] - c[k][j];";
  private static final String FOLDING =
      "for (int i = n - 1; i >= 0; i--) for (int j = i + 1; j < n; j++) {"
          + " if (j == i + 1) c[i][j] += 1; else c[i][j] += c[i + 1][j - 1];"
          + " for (int k = i + 1; k < j; k++) c[i][j] = c[i][j] / 2 + (c[i][k] - c[k][j]) / 64; }";
  private static final String SUM = GRID + "c[i][j] = a[i][j] + b[i][j];";

  private static final List<String> ALL =
      List.of(
          PRODUCT,
          UPDATE,
          FOUR_OPERANDS,
          LOCAL_SUM,
          TRIANGULAR,
          DIAGONAL,
          MATRIX_VECTOR,
          ROW_SCAN,
          MIRROR,
          WAVEFRONT,
          STENCIL,
          INTERIOR,
          SHIFTED,
          PIVOTS,
          FOLDING,
          SUM);

  private static Nests doubles;

  @BeforeAll
  static void build() throws IOException {
    doubles = new Nests("double", ALL, Nests.GPU);
  }

  @AfterAll
  static void close() throws IOException {
    doubles.close();
  }

  /** Counts a run on aligned rows, which must have no bank conflict and use no local memory. */
  private static Counts counts(Nests nests, String body, int n, int m, int p) throws IOException {
    Counts counts = nests.run(body, n, m, p, 264).counts();
    assertThat(counts.get(GLOBAL_STORES)).as("stores of %s", body).isPositive();
    assertThat(counts.get(BANK_CONFLICTS)).as("bank conflicts of %s", body).isZero();
    assertThat(counts.get(LOCAL_ACCESSES)).as("local accesses of %s", body).isZero();
    return counts;
  }

  @Test
  void aProductLoadsOnceFor64MultiplyAdds() throws IOException {
    try (Nests floats = new Nests("float", List.of(PRODUCT), Nests.GPU)) {
      for (Nests nests : List.of(floats, doubles)) {
        Counts counts = counts(nests, PRODUCT, 256, 128, 48);
        assertThat(counts.get(GLOBAL_LOADS)).isEqualTo(256 * 128 * 48 / 64);
        assertThat(counts.get(SHARED_LOADS)).isEqualTo(256 * 128 * 48 / 4);
        assertThat(counts.get(GLOBAL_STORES)).isEqualTo(256 * 128);
        assertThat(counts.usedFraction()).isEqualTo(1);
      }
    }
  }

  @Test
  void partialTilesLoadOnlyWhatIsInTheDomain() throws IOException {
    Counts counts = counts(doubles, UPDATE, 131, 37, 19);
    assertThat(counts.get(GLOBAL_LOADS)).isEqualTo(131 * 19 + 2 * 19 * 37 + 131 * 37);
    assertThat(counts.get(GLOBAL_STORES)).isEqualTo(131 * 37);
  }

  @Test
  void aLocalSumNeverReachesMemory() throws IOException {
    Counts counts = counts(doubles, LOCAL_SUM, 128, 128, 32);
    assertThat(counts.get(GLOBAL_LOADS)).isEqualTo(2 * 128 * 32);
    assertThat(counts.get(GLOBAL_STORES)).isEqualTo(128 * 128);
  }

  @Test
  void accumulatorsStayInRegistersUnderConditions() throws IOException {
    assertThat(counts(doubles, TRIANGULAR, 41, 35, 0).get(GLOBAL_STORES)).isEqualTo(40 * 35);
    assertThat(counts(doubles, FOUR_OPERANDS, 131, 0, 9).get(GLOBAL_STORES))
        .isEqualTo(131 * 132 / 2);
    assertThat(counts(doubles, DIAGONAL, 41, 35, 20).get(GLOBAL_STORES))
        .isBetween(41L * 35, 42L * 35);
  }

  @Test
  void rowsForEachThreadAreReadAcrossTheThreads() throws IOException {
    Counts counts = counts(doubles, MATRIX_VECTOR, 96, 132, 0);
    assertThat(counts.get(GLOBAL_LOADS)).isEqualTo(96 * 132 + 3 * 132 + 96);
    assertThat(counts.usedFraction()).isEqualTo(1);
  }

  @Test
  void writtenDataIsCoalescedAndWrittenBackExactly() throws IOException {
    Map<String, Integer> stores =
        Map.of(ROW_SCAN, 97 * 131, MIRROR, 97 * 98 / 2, WAVEFRONT, 97 * 131);
    for (String body : List.of(ROW_SCAN, MIRROR, WAVEFRONT)) {
      Counts counts = counts(doubles, body, 97, 131, 0);
      assertThat(counts.get(GLOBAL_STORES)).as(body).isEqualTo((long) stores.get(body));
      assertThat(counts.usedFraction()).as(body).isGreaterThan(0.85);
    }
  }

  @Test
  void aStencilLoadsEachTileAndItsHaloOnce() throws IOException {
    assertThat(counts(doubles, STENCIL, 64, 128, 0).get(GLOBAL_LOADS)).isEqualTo(4 * 18 * 130);
  }

  @Test
  void warpsStartOnSectorsWhateverTheHalo() throws IOException {
    assertThat(counts(doubles, INTERIOR, 20, 132, 0).usedFraction()).isEqualTo(1);
    assertThat(counts(doubles, SHIFTED, 20, 132, 0).usedFraction()).isEqualTo(1);
  }

  @Test
  void aPivotsColumnIsLoadedOnceAndNotStaged() throws IOException {
    Counts counts = doubles.run(PIVOTS, 33, 1, 1, 264).counts();
    assertThat(counts.get(GLOBAL_STORES)).isEqualTo(33);
    assertThat(counts.get(SECTORS)).as("the pivot is read once more").isEqualTo(33 + 33 + 1);
  }

  @Test
  void aStatementForOneFrontSharesTheOthersRegisters() throws IOException {
    assertThat(doubles.run(FOLDING, 40, 0, 0, 264).counts().get(GLOBAL_STORES))
        .isEqualTo(40 * 39 / 2);
  }

  @Test
  void whatIsUsedOnceAndCoalescedIsLeftAlone() throws IOException {
    assertThat(counts(doubles, SUM, 70, 70, 0).get(SHARED_LOADS)).isZero();
  }

  @Test
  void theSmallestSizesWork() throws IOException {
    for (String body : ALL) {
      assertThat(doubles.run(body, 2, 1, 0, 3).launches().isEmpty())
          .as(body)
          .isEqualTo(body.equals(FOUR_OPERANDS) || body.equals(PIVOTS));
    }
  }

  @ParameterizedTest
  @CsvSource({"float, 1", "double, 2", "short, 3"})
  void randomNestsKeepTheirBits(String type, long seed) throws IOException {
    List<String> bodies = new Random(seed).longs(5).mapToObj(RandomNest::write).toList();
    int staged = 0;
    try (Nests nests = new Nests(type, bodies, Nests.GPU)) {
      for (String body : bodies) {
        staged += Long.signum(nests.run(body, 131, 70, 19, 301).counts().get(SHARED_LOADS));
      }
    }
    assertThat(staged).isGreaterThanOrEqualTo(3);
  }
}
