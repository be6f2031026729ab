package dev.polyhedra.codegen.optimiser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Reason;
import dev.polyhedra.codegen.RegionReport;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.machine.Machine;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is chosen for nests of well-known shapes. That the code is right is tested elsewhere. */
class PlannerTest {
  /** Its last factor keeps it from a micro-kernel. */
  private static final String PRODUCT =
      "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) {"
          + " double s = 0; for (int k = 0; k < n; k++) s += a[i][k] * b[k][j] * b[i][j]; c[i][j] = s; }";

  @AutoClose private final Workbench bench = new Workbench();

  private NestReport nest(Options options, String loops) throws IOException {
    return nest(options, "double", loops);
  }

  private NestReport nest(Options options, String type, String loops) throws IOException {
    String text =
        "void f(int n, T a[n][n], T b[n][n], T c[n][n]) {".replace("T", type) + loops + "}";
    SourceFile source = new SourceFile(bench.write("nest.c", text), List.of("gcc"));
    return new Optimiser(options).explain(source).get(0);
  }

  private RegionReport region(String loops) throws IOException {
    return nest(Options.defaults(), loops).regions().get(0);
  }

  @Test
  void aProductIsTiledSharedAndJammed() throws IOException {
    assertThat(region(PRODUCT).notes())
        .contains("parallel", "unrolled and jammed", "vector loop innermost")
        .anyMatch(note -> note.matches("tiled \\d+x\\d+x\\d+"));
  }

  @Test
  void theUsersTileSizesOverride() throws IOException {
    Options options = Options.defaults().withTileSizes(List.of(32, 24, 8));
    assertThat(nest(options, PRODUCT).regions().get(0).notes()).contains("tiled 32x24 and 32x24x8");
  }

  private long[] sizes(Machine machine, String loops) throws IOException {
    String note =
        nest(Options.defaults().withMachine(machine), loops).regions().get(0).notes().get(0);
    return Stream.of(note.substring("tiled ".length()).split("x"))
        .mapToLong(Long::parseLong)
        .toArray();
  }

  @Test
  void aTileOfAProductSuitsTheCache() throws IOException {
    long before = 0;
    for (long cache : new long[] {32 << 10, 256 << 10, 2 << 20}) {
      long[] ijk = sizes(Machine.typical().withCaches(8 << 10, cache).withCores(2), PRODUCT);
      long reused = 8 * ijk[1] * Math.min(ijk[0], ijk[2]); // a block of b, or one of the sums

      assertThat(reused).as("sizes %s", Arrays.toString(ijk)).isBetween(before + 1, cache);
      before = reused;
    }
  }

  @Test
  void theParallelLoopOfADeepNestIsTakenToBeShort() throws IOException {
    String text =
        """
        void f(int n, int m, float in[n][m][m][m], float w[m][m][m], float out[n][m][m][m]) {
          for (int b = 0; b < n; b++) for (int o = 0; o < m; o++)
            for (int y = 0; y < m; y++) for (int x = 0; x < m; x++)
              for (int c = 0; c < m; c++) for (int k = 0; k <= x; k++)
                out[b][o][y][x] += in[b][c][y][x - k] * w[o][c][k] * w[o][y][x];
        }
        """;
    SourceFile source = new SourceFile(bench.write("deep.c", text), List.of("gcc"));
    Options options = Options.defaults().withMachine(Machine.typical());

    assertThat(new Optimiser(options).explain(source).get(0).regions().get(0).notes().get(0))
        .startsWith("tiled 1x");
  }

  @Test
  void moreCoresGetMoreTiles() throws IOException {
    assertThat(sizes(Machine.typical().withCores(32), PRODUCT)[0])
        .isLessThan(sizes(Machine.typical().withCores(2), PRODUCT)[0]);
  }

  @Test
  void theInnermostLoopRunsAlongRows() throws IOException {
    RegionReport region =
        region("for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) a[i][j] = b[i][j] + 1;");
    assertThat(region.details()).containsPattern("vector for \\((c\\d) .*\\s+S0\\(\\1, c\\d\\)");
    assertThat(region.notes()).noneMatch(note -> note.startsWith("tiled"));
  }

  @Test
  void aTranspositionIsTiled() throws IOException {
    assertThat(
            region("for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i][j] = b[j][i];")
                .notes())
        .anyMatch(note -> note.startsWith("tiled"));
  }

  @Test
  void aSweepInPlaceGetsAWavefront() throws IOException {
    String sweep =
        "for (int t = 0; t < n; t++) for (int i = 1; i < n - 1; i++) for (int j = 1; j < n - 1; j++)"
            + " a[i][j] = (a[i - 1][j] + a[i][j - 1] + a[i + 1][j] + a[i][j + 1]) / 4;";
    assertThat(region(sweep).notes()).contains("parallel wavefront").doesNotContain("parallel");
  }

  @Test
  void aLoopThatOnlyReadsAheadKeepsItsVectors() throws IOException {
    String induction =
        "for (int t = n - 2; t >= 0; t--) for (int i = 0; i <= t; i++)"
            + " a[0][i] = b[0][0] * a[0][i + 1] + b[0][1] * a[0][i] - c[0][i + n - t];";

    assertThat(nest(Options.defaults(), induction).regions())
        .flatMap(RegionReport::notes)
        .doesNotContain("unrolled and jammed");
  }

  /** The compiler's own code is the faster one for the second type. */
  @ParameterizedTest(name = "{0}: {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          micro-kernel | int | short | for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[k][j];
          strips of vector lanes | float | unsigned char | a[i][j] += a[i][j - 1];
          vectors along diagonals | float | int | a[i][j] += a[i - 1][j] + a[i][j - 1] - a[i - 1][j - 1];
          strips of vector lanes | float | unsigned char | { __typeof__(+a[0][0]) s = 0; \
          for (int u = -1; u < 2; u++) for (int v = -1; v < 2; v++) s += a[i + u][j + v]; b[i][j] = s / 9; }
          """)
  void narrowOrQuickIntegersStayOutOfExplicitVectors(
      String plan, String gaining, String losing, String body) throws IOException {
    String loops = "for (int i = 1; i < n - 1; i++) for (int j = 1; j < n - 1; j++) " + body;
    assertThat(nest(Options.defaults(), gaining, loops).regions())
        .flatMap(RegionReport::notes)
        .contains(plan);
    assertThat(nest(Options.defaults(), losing, loops).regions())
        .flatMap(RegionReport::notes)
        .doesNotContain(plan);
  }

  @Test
  void aRemainderByAConstantIsCutOnlyInASubscript() throws IOException {
    assertThat(code("b[i][j] = a[i][(j + n) % 32];")).contains("room");
    assertThat(code("b[i][j] = a[i][j] + (j + n) % 32;"))
        .contains("polyhedra")
        .doesNotContain("room");
  }

  private String code(String body) throws IOException {
    String text =
        "void f(int n, int a[n][n], int b[n][n]) {"
            + " for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) "
            + body
            + " }";
    SourceFile source = new SourceFile(bench.write("wrap.c", text), List.of("gcc"));
    return new String(new Optimiser(Options.defaults()).rewrite(source).bytes(), ISO_8859_1);
  }

  @Test
  void integerIdiomsAreLeftToTheCompiler() throws IOException {
    String text =
        """
        int abs(int);
        void f(int n, unsigned char a[n][n], unsigned char b[n][n], int s[n][n]) {
          for (int y = 1; y < n; y++) for (int x = 1; x < n; x++)
            s[y][x] = a[y][x] + s[y - 1][x] + s[y][x - 1] - s[y - 1][x - 1];
        }
        void g(int n, unsigned char a[n][n], unsigned char b[n][n], int s[n][n]) {
          for (int u = 0; u < n - 16; u++) for (int v = 0; v < n - 16; v++) {
            int sum = 0;
            for (int i = 0; i < 16; i++) for (int j = 0; j < 16; j++)
              sum += abs(a[i][j] - b[u + i][v + j]);
            s[u][v] = sum;
          }
        }
        """;
    SourceFile source = new SourceFile(bench.write("bytes.c", text), List.of("gcc"));

    assertThat(new Optimiser(Options.defaults()).explain(source))
        .hasSize(2)
        .flatMap(NestReport::regions)
        .flatMap(RegionReport::notes)
        .doesNotContain("vectors along diagonals", "strips of vector lanes", "parallel wavefront");
  }

  @Test
  void whatCannotGainStaysUnlessForced() throws IOException {
    for (String loops :
        List.of(
            "for (int j = 1; j < n; j++) a[0][j] += a[0][j - 1];",
            "for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) a[i][j] = b[i][j];")) {
      assertThat(nest(Options.defaults(), loops).reasons())
          .extracting(Reason::code)
          .containsExactly(Reason.NO_GAIN);
      assertThat(nest(Options.defaults().withForce(true), loops).transformed()).isTrue();
    }
  }
}
