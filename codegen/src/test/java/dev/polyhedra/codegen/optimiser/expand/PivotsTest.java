package dev.polyhedra.codegen.optimiser.expand;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Matrices;
import dev.polyhedra.codegen.Options;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Sweeps over a matrix from its pivots keep their values in blocks. The updates here change the
 * pivots themselves, as negative cycles do, so a copy from the wrong moment would show.
 */
class PivotsTest {
  private static final String PATHS =
      """
      UP(k, 0, n) UP(i, 0, n) UP(j, 0, n) {
        double d = a[i][j] + a[i][k] * a[k][j] / 64; if (d < a[i][j]) a[i][j] = d; }""";

  private static final String ROUTES =
      """
      UP(k, 0, n) UP(i, 0, n) UP(j, 0, n) if (a[i][k] + a[k][j] < a[i][j]) {
        a[i][j] = a[i][k] + a[k][j]; b[i][j] = b[i][k]; }""";

  private static final String GAUSS_JORDAN =
      """
      UP(k, 0, n) UP(i, 0, n) if (i != k) { double f = a[i][k] / a[k][k];
        UP(j, k, n) a[i][j] -= f * a[k][j]; b[0][i] -= f * b[0][k]; }""";

  private static final String BACKWARDS_BY_ROWS =
      "DOWN(k, 1, n) UP(j, 0, m) DOWN(i, 0, n) a[i][j] += b[i][k] * a[k - 1][j];";

  @Test
  void theBulkGetsAMicroKernel() throws IOException {
    for (String nest : List.of(PATHS, GAUSS_JORDAN)) {
      assertThat(Matrices.notes(nest, Options.defaults()))
          .as(nest)
          .contains("pivots copied, split into blocks", "micro-kernel", "parallel");
    }
  }

  @Test
  void whatTheOriginalMayNeverReadIsNotCopied() throws IOException {
    assertThat(Matrices.notes(ROUTES, Options.defaults()))
        .contains("split at the pivots", "parallel");
  }

  @Test
  void gccAgreesAroundTheEdgesOfBlocks() throws IOException {
    List<String> nests = List.of(PATHS, ROUTES, GAUSS_JORDAN, BACKWARDS_BY_ROWS);
    String sizes = "{1, 1}, {2, 0}, {63, 9}, {64, 3}, {65, 30}, {129, 7}, {150, 70}";
    assertThat(Matrices.compare(nests, sizes, -0.3, Options.defaults().withForce(true)))
        .hasSize(nests.size())
        .allMatch(line -> line.endsWith(": optimised"));
  }
}
