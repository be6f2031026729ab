package dev.polyhedra.codegen.plan.unroll;

import static dev.polyhedra.codegen.Differential.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random steps on tiny matrices keep their bits when they are unrolled into vectors. */
class UnrolledTest {
  private static final int KERNELS = 6;

  /**
   * Each array ends at a page that cannot be read, or starts at one, so a wide load would fault.
   */
  private static final String MAIN =
      """
      int printf(const char *, ...), mprotect(void *, unsigned long, int);
      static char pages[9][8192] __attribute__((aligned(8192)));
      int main(void) {
        for (int p = 0; p < 9; p += 2) mprotect(pages[p], 8192, 0);
        for (unsigned k = 0; k < sizeof kernels / sizeof *kernels; k++)
          for (int atEnd = 0; atEnd < 2; atEnd++) {
            T *a[4];
            for (int p = 0; p < 4; p++) {
              a[p] = (T *) pages[2 * p + 1 + atEnd] - atEnd * N * N;
              for (int e = 0; e < N * N; e++) a[p][e] = (T) (1 + (e * 37 + p * 11) % 101) / 64;
            }
            printf("%u %a", k, (double) kernels[k](N, 1.25, a[0], a[1], a[2], a[3]));
            for (int e = 0; e < 4 * N * N; e++) printf(" %a", (double) a[e % 4][e / 4]);
            printf("\\n");
          }
        return 0;
      }
      """;

  @ParameterizedTest
  @CsvSource({"gcc, double, 6", "gcc, float, 3", "clang-22, float, 7"})
  void theCompilerAgrees(String compiler, String type, int size) throws IOException {
    Workbench.require(compiler);
    String kernels = Differential.kernels(size, KERNELS, (name, own, number) -> write(name, own));
    try (Workbench bench = new Workbench()) {
      String head = "typedef " + type + " T;\nenum { N = " + size + " };\n";
      Path source = bench.write("kernels.c", head + kernels + MAIN);
      Options options =
          Options.defaults().withAssumptions(List.of("n = " + size)).withBudget(300_000);
      OptimisedFile file =
          new Optimiser(options).rewrite(new SourceFile(source, List.of(compiler)));
      Workbench.Output after =
          bench.run(compiler, bench.write("after.c", file.bytes()), "-march=native");

      assertThat(after.out().lines())
          .as(kernels)
          .containsExactlyElementsOf(bench.run(compiler, source).out().lines().toList());
      assertThat(after.trace()).isNotEmpty().allMatch(line -> line.endsWith(": n = " + size));
      String text = new String(file.bytes(), StandardCharsets.ISO_8859_1);
      assertThat(text.lines().filter(line -> line.startsWith("#if POLYHEDRA_PACK_BYTES")))
          .as("unrolled nests")
          .hasSizeGreaterThanOrEqualTo(KERNELS / 3);
    }
  }

  private static String write(String name, long seed) {
    Random random = new Random(seed);
    StringBuilder text =
        new StringBuilder("T " + name + "(int n, T f, T *a, T *b, T *c, T *d) {\n");
    for (int nest = random.nextInt(2); nest < 2; nest++) {
      String target = element(random, "i", "j");
      String term =
          element(random, "i", "k") + pick(random, " * ", " * ", " / ") + element(random, "k", "j");
      String start = pick(random, "0", "f", "-" + element(random, "i", "j"), target);
      text.append("  for (int i = 0; i < n; i++)\n")
          .append("    for (int j = " + pick(random, "0", "0", "0", "1", "i") + "; j < n; j++) {\n")
          .append("      T s = " + start + ";\n")
          .append("      for (int k = 0; k < " + pick(random, "n", "n", "n", "i") + "; k++)\n")
          .append("        s " + pick(random, "+=", "-=") + " " + term + ";\n")
          .append(
              "      "
                  + target
                  + " = "
                  + pick(random, "s", "s", "f * f", "s / 4", "s * (i + 1) / 64")
                  + ";\n")
          .append("    }\n");
    }
    return text + "  return f;\n}\n";
  }

  private static String element(Random random, String row, String column) {
    String index =
        pick(random, "%s * n + %s", "%s * n + %s", "%2$s * n + %1$s", "%s * n + n - 1 - %s");
    return pick(random, "a", "b", "c", "d") + "[" + index.formatted(row, column) + "]";
  }
}
