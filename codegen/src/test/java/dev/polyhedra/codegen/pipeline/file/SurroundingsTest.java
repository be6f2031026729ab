package dev.polyhedra.codegen.pipeline.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Backend;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Sizing;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated code fits into the program around it, or stays out. */
class SurroundingsTest {
  private static final Optimiser FORCED = new Optimiser(Options.defaults().withForce(true));

  @AutoClose private final Workbench bench = new Workbench();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gcc                                                      | void *malloc();              | true
          gcc -ffreestanding                                       | ''                           | false
          gcc                                                      | static int getpid;           | false
          gcc                                                      | int free[8];                 | false
          gcc                                                      | char *getenv() { return 0; } | false
          clang-22 --target=x86_64-linux-gnu                       | ''                           | true
          clang-22 --target=x86_64-linux-gnu -mno-sse              | ''                           | false
          clang-22 --target=aarch64-linux-gnu -mgeneral-regs-only  | ''                           | false
          clang-22 --target=aarch64-none-elf                       | ''                           | false
          clang-22 --target=x86_64-w64-mingw32                     | ''                           | false
          """)
  void aFileChangesOnlyIfTheSupportCodeCanRun(String command, String declaration, boolean changes)
      throws IOException {
    List<String> compiler = List.of(command.split(" "));
    Workbench.require(compiler.get(0));
    String nest = "void f(int n, int *a) { for (int i = 0; i < n; i++) a[i] = i; }\n";
    SourceFile source = new SourceFile(bench.write("host.c", nest + declaration), compiler);

    assertThat(FORCED.prepare(source).changed()).isEqualTo(changes);
    assertThat(FORCED.rewrite(source).changed()).isEqualTo(changes);
  }

  @ParameterizedTest
  @CsvSource({
    "nanosleep, FIXED, CPU, true",
    "nanosleep, PARAMETRIC, PTX, true",
    "nanosleep, TUNED, CPU, false",
    "exit, TUNED, CPU, true",
    "exit, FIXED, PTX, false"
  })
  void aNameIsInTheWayOnlyOfCodeThatNeedsIt(
      String name, Sizing sizing, Backend backend, boolean changes) throws IOException {
    String nest = "void f(int n, int *a) { for (int i = 0; i < n; i++) a[i] = i; }\n";
    Path file = bench.write("host.c", nest + "static int " + name + ";");
    Options options = Options.defaults().withForce(true).withSizing(sizing).withBackend(backend);

    assertThat(new Optimiser(options).prepare(new SourceFile(file, List.of("gcc"))).changed())
        .isEqualTo(changes);
  }

  @Test
  void questionMarksInAPathMakeNoTrigraph() throws IOException {
    String text =
        """
        int printf(const char *, ...), a[99];
        int main(void) {
          int i;
          for (i = 0; i < 99; i++) a[i] = i;
          return printf("%s", __FILE__) < 0;
        }
        """;
    Path source = bench.write("what??!.c", text);
    byte[] optimised = FORCED.rewrite(new SourceFile(source, List.of("gcc", "-std=c89"))).bytes();

    Workbench.Output output =
        bench.run("gcc", bench.write("after.c", optimised), "-std=c89", "-Wtrigraphs");
    assertThat(output.trace()).containsExactly("4: optimised");
    assertThat(output.out()).isEqualTo(source.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-22"})
  void anInputThatIsSetOnlyWhereItIsUsedRaisesNoWarning(String compiler) throws IOException {
    Workbench.require(compiler);
    Path source =
        bench.write(
            "before.c",
            """
            #include <stdio.h>
            double a[9][9], weights[9] = {1, 2, 3};
            void scale(int n, int wanted) {
              double factor, *w;
              int first;
              if (wanted) { factor = 1.0 / n; w = weights; first = n / 4; }
              for (int j = 0; j < n; j++)
                if (wanted)
                  for (int i = first; i < n; i++) a[i][j] = i * factor + w[j];
            }
            int main(void) {
              scale(9, 0);
              scale(8, 1);
              return printf("%a %a\\n", a[1][2], a[5][2]) < 0;
            }
            """);
    OptimisedFile file = FORCED.rewrite(new SourceFile(source, List.of(compiler)));

    Workbench.Output after =
        bench.run(compiler, bench.write("after.c", file.bytes()), "-O2", "-Wall", "-Wextra");

    assertThat(after.out()).isEqualTo(bench.run(compiler, source).out());
    assertThat(after.trace()).contains("7: optimised");
  }

  @Test
  void typeGenericCallsChooseByTheirArguments() throws IOException {
    Path source =
        bench.write(
            "before.c",
            """
            #include <stdio.h>
            #include <tgmath.h>
            long double a[9][4];
            int main(void) {
              for (int i = 0; i < 9; i++) {
                float x = i / 7.0f;
                a[i][0] = sqrt(x) + fabs(-x);
                a[i][1] = pow(x, 3) + exp(i);
                a[i][2] = atan2(x + 1.0L, 0.3);
                a[i][3] = fma(x, x, x);
              }
              for (int i = 0; i < 36; i++) printf("%La\\n", a[i / 4][i % 4]);
            }
            """);
    OptimisedFile file = FORCED.prepare(new SourceFile(source, List.of("gcc")));

    Workbench.Output after = bench.run("gcc", bench.write("after.i", file.bytes()), "-lm");

    assertThat(after.out()).isEqualTo(bench.run("gcc", source, "-lm").out());
    assertThat(after.trace()).containsExactly("5: optimised");
  }

  @Test
  void aReasonNamesTheUsersVariable() throws IOException {
    String text =
        """
        void pack(int n, double *to, double from[n][n]) {
          int next = 0;
          for (int i = 0; i < n; i++)
            for (int j = 0; j < i; j++) to[next++] = from[i][j];
        }
        """;
    SourceFile source = new SourceFile(bench.write("pack.c", text), List.of("gcc"));

    assertThat(FORCED.prepare(source).nests().get(0).reasons().get(0).message())
        .startsWith("nothing limits this subscript of to,");
  }

  @Test
  void noCounterHidesAParameterThatOnlySubscriptsUse() throws IOException {
    Path source =
        bench.write(
            "before.c",
            """
            int printf(const char *, ...);
            int a[50][50], b[50][50];
            void shift(int n, int c0, int c1) {
              for (int i = 0; i < n; i++)
                for (int j = 0; j < n; j++) a[i][j] = b[i + c0][j + c1] + 1;
            }
            int main(void) {
              b[5][6] = 3;
              shift(40, 2, 3);
              return printf("%d", a[3][3]) < 0;
            }
            """);
    byte[] optimised = FORCED.prepare(new SourceFile(source, List.of("gcc"))).bytes();

    Workbench.Output output = bench.run("gcc", bench.write("after.i", optimised));
    assertThat(output.trace()).containsExactly("4: optimised");
    assertThat(output.out()).isEqualTo("4");
  }
}
