package dev.polyhedra.codegen.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.frontend.ArrayHandle;
import dev.polyhedra.frontend.Expression;
import dev.polyhedra.frontend.Program;
import dev.polyhedra.frontend.ProgramBuilder;
import dev.polyhedra.frontend.ScalarType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The printed C builds cleanly, and behaves as the original does. */
class GeneratedCodeTest {
  private static final Optimiser FORCED =
      new Optimiser(Options.defaults().withForce(true).withTileSizes(List.of(8, 8, 8)));

  @AutoClose private final Workbench bench = new Workbench();

  @ParameterizedTest
  @CsvSource({
    "gcc, -std=c89, -O3 -fopenmp",
    "gcc, -std=gnu17, -O1 -fsanitize=undefined -fno-sanitize-recover=all",
    "clang-22, -std=c89, -O2",
    "clang-22, -std=c11, -O2 -fopenmp"
  })
  void rewrittenFilesBuildWithoutWarnings(String compiler, String standard, String flags)
      throws IOException {
    Workbench.require(compiler);
    Path source = bench.resource("dialects.c");
    OptimisedFile file = FORCED.rewrite(new SourceFile(source, List.of(compiler, standard)));
    assertThat(text(file)).contains("#pragma omp parallel", "#pragma omp for", "grid[");
    String strict = standard + " " + flags + " -Wall -Wextra -pedantic -Werror -lm";
    Workbench.Output after =
        bench.run(compiler, bench.write("after.c", file.bytes()), strict.split(" "));
    assertThat(after.out()).isEqualTo(bench.run(compiler, source, "-lm").out());
    assertThat(after.trace())
        .contains("19: optimised", "30: optimised", "40: optimised", "45: optimised");
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @CsvSource({
    "rewrite, gcc -fopenmp",
    "prepare, gcc",
    "prepare, gcc -fopenmp",
    "prepare, clang-22 -fopenmp"
  })
  void threadsFollowTheCallerThroughModesForksAndTeams(String form, String command)
      throws IOException {
    List<String> compiler = List.of(command.split(" "));
    Workbench.require(compiler.get(0));
    SourceFile source = new SourceFile(bench.resource("threads.c"), compiler);
    Path optimised =
        form.equals("rewrite")
            ? bench.write("after.c", FORCED.rewrite(source).bytes())
            : bench.write("after.i", FORCED.prepare(source).bytes());
    List<String> flags = new ArrayList<>(List.of("-O2", "-lm"));
    flags.addAll(compiler.subList(1, compiler.size()));
    Workbench.Output after = bench.run(compiler.get(0), optimised, flags.toArray(String[]::new));
    assertThat(after.out())
        .isEqualTo(bench.run(compiler.get(0), source.path(), flags.toArray(String[]::new)).out());
    assertThat(after.trace()).contains("15: optimised");
    assertThat(after.err()).contains("Threads:\t3");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aStaticProgramRunsOnOneThreadWithoutALibrary() throws IOException {
    Path source = bench.resource("threads.c");
    OptimisedFile file = FORCED.prepare(new SourceFile(source, List.of("gcc")));
    Workbench.Output after =
        bench.run("gcc", bench.write("after.i", file.bytes()), "-static", "-lm");
    assertThat(after.out()).isEqualTo(bench.run("gcc", source, "-lm").out());
    assertThat(after.err()).contains("15: optimised", "Threads:\t1");
  }

  @ParameterizedTest
  @CsvSource({
    "-41, optimised",
    "-40, optimised",
    "-39, original",
    "0, original",
    "39, original",
    "40, optimised"
  })
  void theOverlapTestIsExactToTheElement(int distance, String outcome) throws IOException {
    Workbench.Output after =
        compare(
            """
            static void kernel(int n, int m, float to[n][m], float from[n][m]) {
              for (int j = 0; j < m; j++)
                for (int i = 0; i < n; i++) to[i][j] = from[i][j] + 1;
            }
            int main(void) {
              static float data[130];
              kernel(5, 8, (void *) (data + 45), (void *) (data + 45 + DISTANCE));
              for (int i = 0; i < 130; i++) __builtin_printf("%g ", data[i]);
            }
            """
                .replace("DISTANCE", Integer.toString(distance)));
    assertThat(after.trace()).singleElement().asString().startsWith("2: " + outcome);
  }

  @Test
  void everyTypeKeepsItsArithmetic() throws IOException {
    assertThat(compare(Files.readString(bench.resource("types.c"))).trace())
        .containsExactly("22: optimised", "34: optimised", "46: optimised");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void withoutMemoryForABufferTheOriginalRuns() throws IOException {
    Path source =
        bench.write(
            "before.c",
            """
            static double a[2000];
            static void reverse(int rounds, int n) {
              for (int t = 0; t < rounds; t++) {
                double copy[n];
                for (int i = 0; i < n; i++) copy[i] = a[i] + i;
                for (int i = 0; i < n; i++) a[i] = copy[n - 1 - i];
              }
            }
            void *__wrap_malloc(unsigned long bytes) { return 0; }
            int main(void) { reverse(3, 2000); __builtin_printf("%g", a[7]); }
            """);
    OptimisedFile file = FORCED.prepare(new SourceFile(source, List.of("gcc")));
    Workbench.Output after =
        bench.run("gcc", bench.write("after.i", file.bytes()), "-Wl,--wrap=malloc");
    assertThat(after.out()).isEqualTo(bench.run("gcc", source).out());
    assertThat(after.trace())
        .containsExactly("3: original: cannot assume that there is memory for the copies of copy");
  }

  @Test
  void boundsAtTheEndsOfTheirTypesDoNotOverflow() throws IOException {
    Workbench.Output after =
        compare(
            """
            static int a[20][20];
            static void narrow(int lo, int hi) {
              for (int i = lo; i < hi; i++)
                for (int j = lo; j < hi; j++) a[i - lo + 1][j - lo] += a[i - lo][j - lo + 1] + 1;
            }
            static void wide(long lo, long hi) {
              for (long i = lo; i < hi; i++)
                for (long j = lo; j < hi; j++) a[i - lo + 1][j - lo] += a[i - lo][j - lo + 1] + 1;
            }
            int main(void) {
              narrow(__INT_MAX__ - 9, __INT_MAX__);
              narrow(-__INT_MAX__ - 1, -__INT_MAX__ + 9);
              wide(__LONG_MAX__ - 9, __LONG_MAX__);
              wide(-9, 9);
              for (int i = 0; i < 20; i++) __builtin_printf("%d ", a[i][19 - i] + a[i][i]);
            }
            """);
    assertThat(after.trace())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("3: optimised"),
            line ->
                assertThat(line)
                    .matches(
                        "7: original: cannot assume that the magnitude of .. is at most 2\\^48"),
            line -> assertThat(line).isEqualTo("7: optimised"));
  }

  @Test
  void anOddFileNameReachesTheTraceAsItIs() throws IOException {
    Path source =
        bench.write(
            "a \"b\" %s??(.c",
            "int a[9][9];\nint main(void) {\n"
                + "for (int i = 0; i < 9; i++) for (int j = 0; j < 9; j++) a[j][i] = i;\n}\n");
    OptimisedFile file = FORCED.rewrite(new SourceFile(source, List.of("gcc")));
    assertThat(bench.run("gcc", bench.write("after.c", file.bytes()), "-std=c99").err())
        .isEqualTo("polyhedra: " + source + ":3: optimised\n");
  }

  @Test
  void optimisedCodeCanBeOptimisedAgain() throws IOException {
    Path source = bench.resource("dialects.c");
    Path once =
        bench.write("once.c", FORCED.rewrite(new SourceFile(source, List.of("gcc"))).bytes());
    Optimiser again =
        new Optimiser(Options.defaults().withForce(true).withOnly(List.of("product")));
    OptimisedFile twice = again.rewrite(new SourceFile(once, List.of("gcc")));
    assertThat(bench.run("gcc", bench.write("twice.c", twice.bytes()), "-fopenmp", "-lm").out())
        .isEqualTo(bench.run("gcc", source, "-lm").out());
  }

  @Test
  void registerVariablesGetTheirFinalValues() throws IOException {
    Path source =
        bench.write(
            "before.c",
            """
            static double a[9][9];
            int main(int count, char **words) {
              register int i, j;
              register double sum = 0.5;
              for (i = 0; i < 8 + count; i++)
                for (j = 0; j < 7; j++) sum += a[j][i] = i + j;
              __builtin_printf("%d %a", i, sum);
              return !words;
            }
            """);
    OptimisedFile file = FORCED.rewrite(new SourceFile(source, List.of("gcc")));
    Workbench.Output after =
        bench.run("gcc", bench.write("after.c", file.bytes()), "-O2", "-Wall", "-Wextra");
    assertThat(after.out()).isEqualTo(bench.run("gcc", source).out());
    assertThat(after.trace()).containsExactly("5: optimised");
  }

  @Test
  void aBuiltProgramBecomesAFunctionWithTheInterpretersResults() throws IOException {
    ProgramBuilder b = new ProgramBuilder("add_transposed");
    Expression n = b.parameter("n", ScalarType.INT32);
    ArrayHandle to = b.array("to", ScalarType.INT32, n, n);
    ArrayHandle from = b.array("from", ScalarType.INT32, n, n);
    b.loop(
        "i",
        Expression.of(0),
        n,
        i ->
            b.loop(
                "j",
                Expression.of(0),
                n,
                j -> b.set(to.at(j, i), to.at(j, i).plus(from.at(i, j)))));
    Program program = b.build();
    int[] x = {1, 2, 3, 4};
    program.run(2, x, new int[] {10, 20, 30, 40});
    program.run(2, x, x);
    OptimisedFile file = FORCED.translate(program);
    assertThat(file.nests()).extracting(NestReport::transformed).containsExactly(true);
    String main =
        """
        int main(void) {
          int x[] = {1, 2, 3, 4}, y[] = {10, 20, 30, 40};
          add_transposed(2, x, y);
          add_transposed(2, x, x);
          return __builtin_printf("[%d, %d, %d, %d]", x[0], x[1], x[2], x[3]) < 0;
        }
        """;
    Path source = bench.write("built.c", text(file) + main);
    assertThat(bench.run("gcc", source, "-std=c89", "-Wall", "-Wextra", "-fopenmp").out())
        .isEqualTo(Arrays.toString(x));
  }

  /** Checks that the program prints the same after, under the sanitizer. */
  private Workbench.Output compare(String program) throws IOException {
    Path source = bench.write("before.c", program);
    OptimisedFile file = FORCED.prepare(new SourceFile(source, List.of("gcc")));
    Path optimised = bench.write("after.i", file.bytes());
    Workbench.Output after =
        bench.run("gcc", optimised, "-fsanitize=undefined", "-fno-sanitize-recover=all", "-lm");
    assertThat(after.out()).isEqualTo(bench.run("gcc", source, "-lm").out());
    return after;
  }

  private static String text(OptimisedFile file) {
    return new String(file.bytes(), StandardCharsets.ISO_8859_1);
  }
}
