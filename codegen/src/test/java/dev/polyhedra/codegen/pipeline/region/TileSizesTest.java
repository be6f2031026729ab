package dev.polyhedra.codegen.pipeline.region;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Sizing;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the sizes of tiles come from: the environment, a history, or a list of versions. */
class TileSizesTest {
  private static final Options FORCE = Options.defaults().withForce(true);

  /** The region on line 4 has two bands, and the one on line 11 a wavefront. */
  private static final String PROGRAM =
      """
      int printf(const char *, ...);
      static double a[40][40], b[40][40], c[40][40], d[40][40];
      static void product(int n, int size0) { int i, j, k;
        for (i = 0; i < n; i++) for (j = 0; j <= i; j++) for (k = 0; k < size0; k++)
          c[i][j] += a[i][k] * b[k][j];
        for (i = 0; i < n; i++) for (j = 0; j < n; j++)
          d[i][j] = c[n - 1 - j][n - 1 - i] + c[i][j];
      }
      static void sweep(int n) {
        int t, i;
        for (t = 0; t < n; t++) for (i = 1; i < n; i++) d[5][i] = (d[5][i - 1] + d[5][i + 1]) / 3;
      }
      int main(void) {
        double sum = 0;
        int i = 0;
        do a[i / 40][i % 40] = i % 7 / 3.0, b[i / 40][i % 40] = i % 11 / 9.0; while (++i < 1600);
        product(37, 29);
        sweep(38);
        do i--, sum = sum * 0.999 + d[i / 40][i % 40]; while (i);
        printf("%.17g\\n", sum);
        return 0;
      }
      """;

  @AutoClose private static Workbench bench;
  private static Path source;
  private static String expected;

  @BeforeAll
  static void buildParametric() throws IOException {
    bench = new Workbench();
    source = bench.write("my nests.c", PROGRAM);
    expected = bench.run("gcc", source).out();
    Options options = FORCE.withOnly(List.of("product", "sweep")).withSizing(Sizing.PARAMETRIC);
    OptimisedFile file = new Optimiser(options).rewrite(new SourceFile(source, List.of("gcc")));
    String[] flags = {"-O1", "-fopenmp", "-std=c89", "-Wall", "-Wextra", "-pedantic", "-Werror"};
    assertThat(bench.run("gcc", bench.write("fast.c", file.bytes()), flags).trace())
        .containsExactly("4: optimised", "6: optimised", "11: optimised");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1                           | 1,1,1/1,1                   | 1,1
          7,3,5                       | 7,3,5/7,3                   | 7,3
          4,8,2,9,9                   | 4,8,2/4,8                   | 4,8
          ' 4 , 8 '                   | 4,8,8/4,8                   | 4,8
          2,3/5                       | 2,3,3/5,5                   | 2,3
          100000,2000000000           | 100000,1048576,1048576/100000,1048576 | 100000,1048576
          my nests.c:11=6,2           |                             | 6,2
          my nests.c:6=3;9;           | 3,3,3/3,3                   | 9,9
          nests.c:4=3;my nests.c:1=3  |                             |
          ''                          |                             |
          """)
  void theEnvironmentGivesSizes(String text, String product, String sweep) throws IOException {
    Workbench.Output output = bench.runAgain(Map.of("POLYHEDRA_TILE_SIZES", text));

    assertThat(output.out()).isEqualTo(expected);
    assertThat(given(output, "4")).isEqualTo(product);
    assertThat(given(output, "11")).isEqualTo(sweep);
    assertThat(output.err()).doesNotContain("warning");
  }

  private static String given(Workbench.Output output, String line) {
    String start = ".c:" + line + ": given sizes ";
    return output
        .err()
        .lines()
        .filter(text -> text.startsWith("polyhedra tuner: ") && text.contains(start))
        .map(text -> text.substring(text.indexOf(start) + start.length()))
        .findAny()
        .orElse(null);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0",
        "8,0",
        "-4",
        "8,-4",
        "big",
        "8x8",
        "8,",
        ",8",
        "8,,8",
        "8/",
        "1.5",
        "8 8",
        "%s%n",
        "99999999999999999999999",
        "my nests.c=8",
        "my nests.c:4=",
        ":4=8",
        "8;my nests.c:4=0",
        ";"
      })
  void badSizesGiveOneWarningAndTheModels(String text) throws IOException {
    Workbench.Output output = bench.runAgain(Map.of("POLYHEDRA_TILE_SIZES", text));

    assertThat(output.out()).isEqualTo(expected);
    assertThat(output.err())
        .containsOnlyOnce("warning: POLYHEDRA_TILE_SIZES is ignored")
        .doesNotContain("given sizes");
  }

  @Test
  void eachVersionGivesTheSameResult() throws IOException {
    Options options =
        FORCE
            .withOnly(List.of("sweep"))
            .withSizing(Sizing.TUNED)
            .withTileSizeVersions(List.of(2, 16, 5));
    OptimisedFile file = new Optimiser(options).prepare(new SourceFile(source, List.of("gcc")));
    assertThat(file.nests().get(0).regions().get(0).notes())
        .contains("tiled by 2 or 16 or 5 (tuned)");

    try (Workbench other = new Workbench()) {
      assertThat(other.run("gcc", other.write("tuned.i", file.bytes())).out()).isEqualTo(expected);
      Map<String, String> nearest = Map.of("2", "2,2", "16", "16,16", "4,16", "5,5", "99", "16,16");
      for (String size : nearest.keySet()) {
        Workbench.Output output = other.runAgain(Map.of("POLYHEDRA_TILE_SIZES", size));
        assertThat(output.out()).isEqualTo(expected);
        assertThat(given(output, "11")).isEqualTo(nearest.get(size));
      }
    }
  }

  @Test
  void aFingerprintFollowsTheCodeAlone() throws IOException {
    String fingerprint = fingerprint(PROGRAM);

    assertThat(fingerprint).matches("[0-9a-f]{16}");
    assertThat(fingerprint("/* moved */\n\n" + PROGRAM.replace(" ", "\t "))).isEqualTo(fingerprint);
    assertThat(fingerprint(PROGRAM.replaceAll("\\bk\\b", "depth").replaceAll("\\bc\\b", "out")))
        .isEqualTo(fingerprint);
    assertThat(fingerprint(PROGRAM.replace("b[k][j]", "b[j][k]"))).isNotEqualTo(fingerprint);
    assertThat(fingerprint(PROGRAM.replace("static double", "static float")))
        .isNotEqualTo(fingerprint);
  }

  @Test
  void tunedSizesGoToTheirRegionAlone() throws IOException {
    Options options = FORCE.withRegionTileSizes(Map.of(fingerprint(PROGRAM), "12,48,4/20"));
    OptimisedFile file = new Optimiser(options).rewrite(new SourceFile(source, List.of("gcc")));

    assertThat(file.nests().get(0).regions().get(0).notes())
        .contains("tiled 12x48x4 and 20x20 from the history");
    assertThat(file.nests().get(2).regions().get(0).notes().toString()).doesNotContain("history");
    assertThat(new String(file.bytes(), StandardCharsets.ISO_8859_1))
        .contains("48 * c")
        .doesNotContain("polyhedra_tune", "POLYHEDRA_TILE_SIZES");
  }

  private static String fingerprint(String program) throws IOException {
    SourceFile file = new SourceFile(bench.write("other.c", program), List.of("gcc"));
    Options options = FORCE.withOnly(List.of("product")).withSizing(Sizing.TUNED);
    return new Optimiser(options).explain(file).get(0).regions().get(0).fingerprint().orElseThrow();
  }
}
