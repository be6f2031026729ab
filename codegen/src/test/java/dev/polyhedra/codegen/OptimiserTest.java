package dev.polyhedra.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OptimiserTest {
  private static final Options FORCE = Options.defaults().withForce(true);
  private static final String PROGRAM =
      """
      void report(int);
      void fused(int n, double a[n][n], double b[n][n]) {
        for (int j = 0; j < n; j++)
          for (int i = 0; i < n; i++) a[i][j] = b[i][j] + 1;
        for (int j = 0; j < n; j++)
          for (int i = 0; i < n; i++) b[i][j] = 2 * a[i][j];
      }
      void partly(int n, double a[n][n]) {
        for (int t = 0; t < n; t++) {
          report(t);
          for (int j = 0; j < n; j++)
            for (int i = 0; i < n; i++) a[i][j] += t;
        }
      }
      """;

  @AutoClose private final Workbench bench = new Workbench();

  @Test
  void reportsEachOutermostLoop() throws IOException {
    List<NestReport> nests = new Optimiser(FORCE).explain(source(PROGRAM));
    assertThat(nests)
        .extracting(
            NestReport::function, NestReport::line, NestReport::nestClass, NestReport::transformed)
        .containsExactly(
            tuple("fused", 3, "dynamic", true),
            tuple("fused", 5, "dynamic", true),
            tuple("partly", 9, "none", false));
    RegionReport region = nests.get(0).regions().get(0);
    assertThat(nests.get(1).regions()).containsExactly(region);
    assertThat(region.assumptions()).anyMatch(assumption -> assumption.contains("overlap"));
    assertThat(region.details()).contains("domains:", "dependences:", "schedule:", "loops:");
    assertThat(nests.get(2).reasons())
        .extracting(Reason::code, Reason::line)
        .containsExactly(tuple("call", 10));
    assertThat(nests.get(2).regions())
        .extracting(RegionReport::line, RegionReport::transformed)
        .containsExactly(tuple(11, true));
  }

  @Test
  void onlyNarrowsTheSearch() throws IOException {
    assertThat(new Optimiser(FORCE.withOnly(List.of("partly"))).explain(source(PROGRAM)))
        .extracting(NestReport::function)
        .containsExactly("partly");
  }

  @Test
  void aSpentBudgetLeavesTheFileAsItWas() throws IOException {
    SourceFile source =
        source(
            """
            void smooth(int n, double a[n]) {
              for (int t = 0; t < n; t++)
                for (int i = 1; i < n - 1; i++) a[i] = a[i - 1] + a[i + 1];
            }
            """);
    OptimisedFile file = new Optimiser(FORCE.withBudget(1)).rewrite(source);
    assertThat(file.changed()).isFalse();
    assertThat(file.bytes()).isEqualTo(Files.readAllBytes(source.path()));
    assertThat(file.nests().get(0).reasons())
        .extracting(Reason::code, Reason::line)
        .containsExactly(tuple("budget", 2));
  }

  @Test
  void theSameInputGivesTheSameBytes() throws IOException {
    SourceFile source = new SourceFile(bench.resource("dialects.c"), List.of("gcc"));
    assertThat(new Optimiser(FORCE).rewrite(source).bytes())
        .isEqualTo(new Optimiser(FORCE).rewrite(source).bytes());
  }

  @Test
  void aTemporaryOfOneIterationNeedsNoBuffer() throws IOException {
    SourceFile source =
        source(
            """
            void f(int n, double a[n][n]) {
              for (int j = 0; j < n; j++)
                for (int i = 0; i < n; i++) {
                  double twice = 2 * a[i][j];
                  a[i][j] = twice * twice;
                }
            }
            """);
    assertThat(
            new String(new Optimiser(FORCE).rewrite(source).bytes(), StandardCharsets.ISO_8859_1))
        .contains("__restrict a")
        .doesNotContain("malloc");
  }

  @Test
  void smallSizesRunTheOriginal() throws IOException {
    SourceFile source =
        source(
            """
            static double a[400][400], b[400][400], c[400][400];
            static void product(int n) {
              for (int i = 0; i < n; i++)
                for (int j = 0; j < n; j++)
                  for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[k][j];
            }
            int main(void) { product(2); product(3); product(400); product(2); }
            """);
    OptimisedFile file = new Optimiser(Options.defaults()).prepare(source);
    assertThat(bench.run("gcc", bench.write("after.i", file.bytes()), "-O1").trace())
        .containsExactly("3: small", "3: optimised");
  }

  @Test
  void badInputNamesItsCause() throws IOException {
    SourceFile source = source("#include \"missing.h\"\n");
    assertThatThrownBy(() -> new Optimiser(FORCE).rewrite(source))
        .isInstanceOf(SourceException.class)
        .hasMessageContaining("missing.h");
    assertThatThrownBy(() -> FORCE.withTileSizes(List.of(32, 0))).hasMessageContaining("not 0");
  }

  private SourceFile source(String text) throws IOException {
    return new SourceFile(bench.write("program.c", text), List.of("gcc"));
  }
}
