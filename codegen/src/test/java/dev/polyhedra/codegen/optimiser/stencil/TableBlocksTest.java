package dev.polyhedra.codegen.optimiser.stencil;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Options;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables over intervals are filled in blocks, if their terms may come in any order. */
class TableBlocksTest {
  private static final String BLOCKS = "table in blocks";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int   | a[i][j] = 9;           | a[i][j] = MIN(a[i][j], a[i][k] + a[k + 1][j]);      | true
          float | a[i][j] = 9;           | a[i][j] = MIN(a[i][j], a[i][k] + a[k + 1][j]);      | false
          int   | a[i][j] = 9;           | a[i][j] = 3 * a[i][j] + a[i][k] * a[k + 1][j];      | false
          int   | a[i][j] = 9;           | a[i][j] = MIN(a[i][j], a[i][k + 1] + a[k + 1][j]);  | false
          int   | a[i][j] = a[i][j - 1]; | a[i][j] = MIN(a[i][j], a[i][k] + a[k + 1][j]);      | false
          int   | a[i][j] += a[i][j - 1]; | a[i][j] = MIN(a[i][j], a[i][k] + a[k + 1][j]);     | false
          """)
  void theTermsMustCommuteAndTheStartBeKnown(
      String type, String start, String term, boolean blocked) throws IOException {
    String nest =
        "%s: DOWN(i, 0, n) UP(j, i + 1, n) { %s UP(k, i, j) %s }".formatted(type, start, term);
    List<String> notes = Grids.notes(nest, Options.defaults());
    assertThat(notes.contains(BLOCKS)).as("%s", notes).isEqualTo(blocked);
  }

  @ParameterizedTest
  @CsvSource({"float, true", "int, false"})
  void aTableWhoseBitsMayChangeSaysSo(String type, boolean changes) throws IOException {
    String nest =
        type + ": DOWN(i, 0, n) UP(j, i + 1, n) UP(k, i, j) a[i][j] += a[i][k] * a[k + 1][j];";
    List<String> notes = Grids.notes(nest, Options.defaults().withReassociation(true));
    assertThat(notes).contains(BLOCKS);
    assertThat(notes.contains("reassociated")).as("%s", notes).isEqualTo(changes);
  }

  @Test
  void gccAgreesInEveryOrderOfTheLoops() throws IOException {
    List<String> nests =
        List.of(
            """
            unsigned: DOWN(i, 0, n) UP(j, i + 1, n) { a[i][j] += a[i + 1][j - 1] ^ b[i][j];
              UP(k, i + 1, j) a[i][j] += a[i][k] * a[k + 1][j]; a[i][j] |= 1; }""",
            """
            unsigned: UP(i, 0, n) a[i][i] = 0; UP(length, 2, n + 1) UP(i, 0, n - length + 1) { int j = i + length - 1; a[i][j] = -1;
              UP(k, 0, length - 1) { unsigned cost = a[i][i + k] + a[i + k + 1][j] + b[0][i + k]; if (cost < a[i][j]) a[i][j] = cost; } }""",
            """
            unsigned: UP(j, 1, n) DOWN(i, 0, j) { DOWN(k, i, j) a[j][i] = MAX(a[j][i], a[k][i] * 5 + a[j][k + 1]); }""");
    Grids.compare(
        nests,
        BLOCKS,
        "{1, 200, 200}, {1, 65, 70}, {1, 2, 2}, {1, 0, 0}",
        Options.defaults().withForce(true));
  }
}
