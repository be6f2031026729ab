package dev.polyhedra.codegen.optimiser.expand;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Matrices;
import dev.polyhedra.codegen.Options;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Factorisations and triangular products are split into blocks, in any order of their loops. */
class EliminationTest {
  private static final List<String> NESTS =
      List.of(
          // LU by rows of the pivot, with a local factor and a right-hand side
          """
          UP(k, 0, n) UP(i, k + 1, n) { double f = a[i][k] / a[k][k];
            UP(j, k + 1, n) a[i][j] -= f * a[k][j]; b[0][i] -= f * b[0][k]; }""",
          // LU by columns, from 1
          """
          UP(j, 1, n) { UP(k, 1, j) UP(i, k + 1, n) a[i][j] -= a[i][k] * a[k][j];
            UP(i, j + 1, n) a[i][j] /= a[j][j]; }""",
          // LDL with a local sum
          """
          UP(j, 0, n) UP(i, j, n) { double s = a[i][j];
            UP(k, 0, j) s -= a[i][k] * a[j][k] / a[k][k]; a[i][j] = s; }""",
          // back substitution
          """
          UP(s, 0, m) DOWN(i, 0, n) { DOWN(k, i + 1, n) b[i][s] -= a[i][k] * b[k][s];
            b[i][s] /= a[i][i]; }""",
          // a triangular inverse
          """
          UP(j, 0, n) UP(i, j + 1, n) { UP(k, j, i) b[i][j] -= a[i][k] * b[k][j];
            b[i][j] /= a[i][i]; }""",
          // a triangular product in place, from the right
          "UP(i, 0, m) UP(j, 0, n) UP(k, j + 1, n) b[i][j] += b[i][k] * a[k][j];");

  @Test
  void theBulkGetsAMicroKernel() throws IOException {
    for (String nest : NESTS) {
      assertThat(Matrices.notes(nest, Options.defaults()))
          .as(nest)
          .contains("split into blocks", "micro-kernel", "parallel");
    }
  }

  @Test
  void aSumThatStartsWithTheNewestValueIsNotSplit() throws IOException {
    String nest = "UP(s, 0, m) DOWN(i, 0, n) UP(k, i + 1, n) b[i][s] -= a[i][k] * b[k][s];";
    assertThat(Matrices.notes(nest, Options.defaults().withForce(true)))
        .isNotEmpty()
        .doesNotContain("split into blocks");
  }

  @Test
  void gccAgreesAroundTheEdgesOfBlocks() throws IOException {
    String sizes = "{1, 1}, {5, 0}, {63, 9}, {64, 3}, {65, 30}, {66, 1}, {129, 7}, {150, 70}";
    assertThat(Matrices.compare(NESTS, sizes, 3, Options.defaults().withForce(true)))
        .hasSize(NESTS.size())
        .allMatch(line -> line.endsWith(": optimised"));
  }
}
