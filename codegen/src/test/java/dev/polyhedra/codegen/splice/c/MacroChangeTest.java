package dev.polyhedra.codegen.splice.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.frontend.c.TranslationUnit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The new code runs with the macros that it was made with, and not if one that it needs changes.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MacroChangeTest {
  private static final String OPTIONS =
      "-DROWS=4 -DMODE=1 -DSTEP(x)=x+1 -DSCALE=0.5 -DNDEBUG -DREPEAT=1";

  private static final String HEADER =
      """
      #ifndef CONFIG_H
      #define CONFIG_H
      #ifndef COLUMNS
      #define COLUMNS 3
      #endif
      #ifdef SINGLE
      typedef float real;
      #else
      typedef double real;
      #endif
      #ifndef INDEX
      #define INDEX int
      #endif
      typedef INDEX index_t;
      #ifndef OFFSET_B
      #define OFFSET_B 2
      #endif
      #endif
      """;

  private static final String PROGRAM =
      """
      #include <assert.h>
      #include <limits.h>
      #include <stdio.h>
      #include <library.h>
      #include "config.h"
      #ifdef _OPENMP
      #include <omp.h>
      #endif
      #define PASTE(a, b) a##b
      #define COMPOUND(a) PASTE(a, =)
      #define LIMIT (INT_MAX - 1)
      enum { LENGTH = COLUMNS + 1 };
      #ifdef SHARED
      volatile
      #endif
      static real a[ROWS][LENGTH];
      static library_t weight = 2;
      double fabs(double);
      #ifdef OWN_FABS
      double fabs(double x) { return x; }
      #endif

      static void kernel(void) {
        index_t i, j = 0;
        double time = 0;
      #define LOCAL 7
      #ifdef _OPENMP
        time = omp_get_wtime();
      #endif
        for (i = 0; i < ROWS; i = STEP(i))
          for (j = 0; j < LENGTH && j < LIMIT; j++) {
      #if MODE == 1
            a[i][j] COMPOUND(+) SCALE * fabs(weight) + PASTE(OFFSET_, B) + LOCAL;
      #else
            a[i][j] = 1;
      #endif
          }
      #ifdef SHOW
        printf("%d", (int) j);
      #endif
        assert(i == ROWS);
        (void) time;
      }

      int main(void) {
        for (int run = 0; run < REPEAT; run++) kernel();
      #ifdef VERBOSE
        puts("done");
      #endif
        printf("%g", (double) a[1][1]);
      }
      """;

  private Workbench bench;
  private Path original;
  private String optimised;

  @BeforeAll
  void optimise() throws IOException {
    bench = new Workbench();
    bench.write("config.h", HEADER);
    bench.write(
        "library.h",
        "#ifdef LIBRARY_LONG\ntypedef float library_t;\n#else\ntypedef double library_t;\n#endif\n");
    original = bench.write("in.c", PROGRAM);
    List<String> command = new ArrayList<>(List.of("gcc"));
    command.addAll(flags(""));
    TranslationUnit unit = TranslationUnit.read(original, command);
    optimised = Splicing.rewrite(unit, FileRewriter.ofSource(unit));
  }

  @AfterAll
  void close() throws IOException {
    if (bench != null) {
      bench.close();
    }
  }

  private List<String> flags(String more) {
    List<String> flags = new ArrayList<>(List.of((OPTIONS + " " + more).trim().split(" ")));
    flags.add("-isystem" + original.getParent());
    return flags;
  }

  private String run(String compiler, String text, String more) throws IOException {
    Path file = bench.write("out.c", text);
    return bench.run(compiler, file, flags(more).toArray(String[]::new)).out();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-O2 -Wall -Wextra -Wundef -pedantic",
        "-fno-builtin -lm",
        "-fopenmp",
        "-DVERBOSE",
        "-UREPEAT -DREPEAT=2",
      })
  void theNewCodeRunsIfNothingThatItNeedsHasChanged(String more) throws IOException {
    assertThat(run("gcc", optimised, more)).startsWith(Splicing.NOTE);
  }

  @Test
  void theNewCodeRunsUnderAnotherCompiler() throws IOException {
    Workbench.require("clang-22");
    assertThat(run("clang-22", optimised, "-Wall -Wextra -pedantic"))
        .isEqualTo(Splicing.NOTE + "10");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-UROWS -DROWS=5",
        "-UROWS -DROWS=4u",
        "-USCALE -DSCALE=0.5f",
        "-USTEP -DSTEP(x)=x+2",
        "-UMODE -DMODE=2",
        "-DCOLUMNS=9",
        "-DSINGLE",
        "-DINDEX=char",
        "-DOFFSET_B=3",
        "-DSHARED",
        "-DOWN_FABS",
        "-DSHOW",
        "-UNDEBUG",
        "-DLIBRARY_LONG",
        "-Dfabs=cbrt",
        "-funsigned-char"
      })
  void theOriginalRunsAfterAChangeOfOptions(String more) throws IOException {
    assertThat(run("gcc", optimised, more + " -w -lm"))
        .doesNotContain(Splicing.NOTE)
        .isEqualTo(run("gcc", PROGRAM, more + " -w -lm"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#define LOCAL 7>#define LOCAL 8",
        "#define LIMIT (INT_MAX - 1)>#define LIMIT 2",
        "#include <stdio.h>\n>#include <stdio.h>\n#define SINGLE\n"
      })
  void theOriginalRunsAfterAnEdit(String edit) throws IOException {
    int arrow = edit.indexOf(">#");
    String edited = optimised.replace(edit.substring(0, arrow), edit.substring(arrow + 1));
    assertThat(run("gcc", edited, "")).isNotEmpty().doesNotContain(Splicing.NOTE);
  }
}
