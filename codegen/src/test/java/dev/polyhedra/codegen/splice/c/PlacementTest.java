package dev.polyhedra.codegen.splice.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.ir.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the new text goes, and that all else stays as it was. */
class PlacementTest {
  private static final String[] STRICT = {
    "-std=c89",
    "-pedantic",
    "-Wall",
    "-Wextra",
    "-Wundef",
    "-Wno-unknown-pragmas",
    "-Wno-invalid-utf8"
  };

  /** Prints a {@code |} where each of its eight nests starts. */
  private static final String AWKWARD =
      """
      /* Caf\351 */
      #include <stdio.h>
      #define HERE printf("%s:%d ", __FILE__, __LINE__)
      #define START printf("|")
      #define count 3
      #define FOR(v, n) for (v = 0; v < (n); v++)
      #define OPEN(n) FOR(i, n) { FOR(j, n) {
      #define CLOSE } }
      #define API
      #if 0
      an open ( "/*" here
      #endif
      int i, j; API static void kernel(int n) { START; for (i = 0; i < n; i++) HERE; HERE;
        START;
        if (n > 0)
          for (i = 0; i < n; i++) if (i > 5) HERE; else HERE; /* a comment
          that goes on */
        else
          HERE;
        START; OPEN(
          2) HERE; CLOSE HERE;
        START;
      #ifdef MISSING
        for (i = 0; i < 9; i++)
      #else
        for (i = 0; i < count; i++)
      #endif
        {
      #include "body.inc"
        }
        START;
      #pragma scop
      #pragma GCC unroll 2
      \tfo\\
      r (i = 0; i < n; i++) HERE;\\
      HERE;
      #pragma endscop
        START;
      #include "nest.inc"
        START;
        switch (n) { case 2: FOR(i, n) HERE; break; default: HERE; }
      }
      #line 500 "grammar.y"
      static void kernel2(void) { START;
        FOR(i, 1) HERE;
        HERE; }
      int main(void) { kernel(2); kernel2(); HERE; return 0; }
      """;

  @AutoClose private final Workbench bench = new Workbench();

  private Path writeAwkward(String text) throws IOException {
    bench.write("body.inc", "HERE;\n");
    bench.write("nest.inc", "FOR(j, 2) HERE;\n");
    return bench.write("my file.c", text);
  }

  private String expectedOf(String compiler, Path awkward) throws IOException {
    return bench.run(compiler, awkward).out().replace("|", "|" + Splicing.NOTE);
  }

  @ParameterizedTest
  @CsvSource({"gcc, gcc, false", "gcc, clang-22, true", "clang-22, gcc, true"})
  void sourceOnlyGainsText(String reader, String compiler, boolean windows) throws IOException {
    Workbench.require(reader);
    Workbench.require(compiler);
    String text = windows ? SourceText.BYTE_ORDER_MARK + AWKWARD.replace("\n", "\r\n") : AWKWARD;
    Path file = writeAwkward(text);
    TranslationUnit unit = Splicing.read(file, reader + " -std=c89");
    String result = Splicing.rewrite(unit, FileRewriter.ofSource(unit));

    assertThat(bench.run(compiler, bench.write("out.c", result), STRICT).out())
        .isEqualTo(expectedOf("gcc", file));
    assertThat(isSubsequence(text, result)).isTrue();
    assertThat(result.startsWith(SourceText.BYTE_ORDER_MARK)).isEqualTo(windows);
    assertThat(result.replace("\r\n", "").contains("\n")).isEqualTo(!windows);
  }

  private static boolean isSubsequence(String part, String whole) {
    int at = -1;
    for (char c : part.toCharArray()) {
      at = whole.indexOf(c, at + 1);
      if (at < 0) {
        return false;
      }
    }
    return true;
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-22"})
  void preprocessedTextRunsTheSame(String compiler) throws IOException {
    Workbench.require(compiler);
    Path file = writeAwkward(AWKWARD);
    TranslationUnit unit = Splicing.read(file, compiler);
    String result = Splicing.rewrite(unit, FileRewriter.ofPreprocessed(unit));
    assertThat(bench.run(compiler, bench.write("out.i", result), "-w").out())
        .isEqualTo(expectedOf(compiler, file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-22"})
  void preprocessedTextKeepsLinesAndTheMacrosOfPragmas(String compiler) throws IOException {
    Workbench.require(compiler);
    bench.write("kernel.h", "static void kernel(int n) {\n  TWICE(LINE;) LINE;\n}\n");
    String text =
        """
        #include <stdio.h>
        #define LINE printf("%d ", __builtin_LINE())
        #define TWICE(body) do { for (int i = 0; i < n; i++) body } while (0);
        #define BYTES 2
        #include "kernel.h"
        #pragma pack(BYTES)
        struct s { char c; long l; };
        int main(void) { kernel(2); LINE; printf("%s %zu", __builtin_FILE(), sizeof(struct s)); }
        """;
    Path file = bench.write("main.c", text);
    TranslationUnit unit = Splicing.read(file, compiler + " -Dcount=1");
    String result = Splicing.rewrite(unit, FileRewriter.ofPreprocessed(unit));
    assertThat(bench.run(compiler, bench.write("out.i", result), "-w").out())
        .isEqualTo(Splicing.NOTE + bench.run(compiler, file, "-w").out())
        .contains("2 2 2 8 ");
  }

  @Test
  void linesAreRightAfterABranchWithInsertionsIsSkipped() throws IOException {
    String text =
        """
        #include <stdio.h>
        #ifndef OFF
        void kernel(int n) {
          for (; n > 0; n--) puts("");
        }
        #else
        int first = __LINE__;
        #endif
        int main(void) { printf("%d", __LINE__);
        #ifdef OFF
          printf(" %d", first);
        #endif
        }
        """;
    TranslationUnit unit = Splicing.read(bench.write("in.c", text), "gcc");
    Path out = bench.write("out.c", Splicing.rewrite(unit, FileRewriter.ofSource(unit)));
    assertThat(bench.run("gcc", out, "-DOFF").out()).isEqualTo("9 7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          void kernel(int n) { AND_THEN(n) }            | starts or ends inside a macro call
          void kernel(int n) { SAME(n++; for (;;) n++;) } | starts or ends inside a macro call
          '#include "kernel.h"'                         | is in an included file
          HEAD { for (;;) n++; }                        | function starts inside a macro call
          inline void kernel(int n) { for (;;) n++; }   | an inline function
          void kernel(int n) { for (;;) n += WHERE; }   | a later change of the macro WHERE
          """)
  void sourceHasObstaclesThatPreprocessedTextHasNot(String code, String reason) throws IOException {
    bench.write("kernel.h", "void kernel(int n) { for (;;) n++; }\n");
    String macros =
        """
        #define AND_THEN(n) for (;;) n++; n--;
        #define SAME(x) x
        #define HEAD int other; void kernel(int n)
        """;
    TranslationUnit unit =
        Splicing.read(bench.write("in.c", macros + code), "gcc -DWHERE=__LINE__");
    Origin nest = Splicing.nests(unit).get(0);
    assertThat(FileRewriter.ofSource(unit).obstacle(nest.firstToken(), nest.lastToken()).orElse(""))
        .contains(reason);
    assertThat(FileRewriter.ofPreprocessed(unit).obstacle(nest.firstToken(), nest.lastToken()))
        .isEmpty();
  }

  @Test
  void aDeclarationBetweenLoopsMustNotBeNeededAfterThem() throws IOException {
    String text = "int kernel(int n) { while (n) n--; const int k = 2; while (n) n--; return k; }";
    TranslationUnit unit = Splicing.read(bench.write("in.c", text), "gcc");
    List<Origin> nests = Splicing.nests(unit);
    Optional<String> obstacle =
        FileRewriter.ofPreprocessed(unit)
            .obstacle(nests.get(0).firstToken(), nests.get(1).lastToken());
    assertThat(obstacle).contains("k is declared between the loops and used after them");
  }
}
