package dev.polyhedra.codegen.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Reason;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nests that call {@code memcpy}, {@code memset}, or the builtins and intrinsics on bits. */
class BytesAndBitsTest {
  private static final Optimiser FORCED = new Optimiser(Options.defaults().withForce(true));

  private static final String INTRINSICS =
      """
      define void @kernelW(i64 %n, ptr noalias %out, ptr noalias %in) {
      entry:
        br label %head
      head:
        %i = phi i64 [ 0, %entry ], [ %next, %head ]
        %from = getelementptr [3 x iW], ptr %in, i64 %i, i64 0
        %from1 = getelementptr [3 x iW], ptr %in, i64 %i, i64 1
        %from2 = getelementptr [3 x iW], ptr %in, i64 %i, i64 2
        %a = load iW, ptr %from
        %b = load iW, ptr %from1
        %c = load iW, ptr %from2
        %v0 = call iW @llvm.fshl.iW(iW %a, iW %b, iW %c)
        %v1 = call iW @llvm.fshr.iW(iW %a, iW %b, iW %c)
        %v2 = call iW @llvm.ctpop.iW(iW %a)
        %v3 = call iW @llvm.ctlz.iW(iW %a, i1 false)
        %v4 = call iW @llvm.cttz.iW(iW %a, i1 false)
        %v5 = call iW @llvm.bswap.iW(iW %a)
      STORES
        %next = add nsw i64 %i, 1
        %again = icmp slt i64 %next, %n
        br i1 %again, label %head, label %done
      done:
        ret void
      }
      """;

  @AutoClose private final Workbench bench = new Workbench();

  @ParameterizedTest
  @CsvSource({"copies.c", "bits.c"})
  void theNewCodeComputesTheSameAndTouchesNothingElse(String name) throws IOException {
    Path source = bench.resource(name);
    OptimisedFile file = FORCED.rewrite(new SourceFile(source, List.of("gcc")));
    String expected = bench.run("gcc", source).out();
    Path rewritten = bench.write("after.c", file.bytes());
    Workbench.Output after =
        bench.run("gcc", rewritten, "-fsanitize=address,undefined", "-fno-sanitize-recover=all");

    assertThat(after.out()).isEqualTo(expected);
    List<String> lines = Files.readAllLines(source);
    for (int line = 1; line <= lines.size(); line++) {
      if (lines.get(line - 1).endsWith("/* optimised */")) {
        assertThat(after.trace()).contains(line + ": optimised");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          void *memset(void *, int, unsigned long);                     | memset(a + i, 0, 1) | -O2 | true
          void *memset(void *p, int c, unsigned long n) { g(); return p; } | memset(a + i, 0, 1) | -O2 | false
          void *memset(void *p, int c, unsigned long n) { g(); return p; } | __builtin_memset(a + i, 0, 1) | -O2 | false
          void memset(char *, double);                                  | memset(a + i, 0)    | -O2 | false
          '#include <string.h>'                                         | memset(a + i, 0, 1) | -O2 | true
          '#include <string.h>'                                         | memmove(a + i, a, 2) | -O2 | false
          '#include <string.h>'                                         | a[i] = !memset(a, 0, 1) | -O2 | false
          '#include <string.h>'                                         | memset(a + i, 0, 1) | -D_FORTIFY_SOURCE=2 | false
          int popcount(unsigned);                                       | a[i] = popcount(i)  | -O2 | false
          """)
  void onlyTheLibrarysUncheckedFunctionIsModelled(
      String header, String body, String flag, boolean modelled) throws IOException {
    String kernel = "\nvoid kernel(int n, char *a) { for (int i = 0; i < n; i++) " + body + "; }\n";
    Path source = bench.write("one.c", "void g(void);\n" + header + kernel);
    List<String> compiler = List.of("gcc", "-O2", "-w", "-U_FORTIFY_SOURCE", flag);

    assertThat(FORCED.rewrite(new SourceFile(source, compiler)).changed()).isEqualTo(modelled);
  }

  @Test
  void aNestThatOnlyCopiesIsLeftToTheLibrary() throws IOException {
    String text =
        """
        void only(int n, int w, char *a) {
          for (long i = 0; i < n; i++) __builtin_memset(a + i * w, i, w);
        }
        void product(int n, double c[restrict n][n], double a[restrict n][n], double b[restrict n][n]) {
          for (int i = 0; i < n; i++) {
            __builtin_memset(c[i], 0, n * sizeof(double));
            for (int j = 0; j < n; j++) for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[k][j];
          }
        }
        """;
    SourceFile source = new SourceFile(bench.write("two.c", text), List.of("gcc"));

    List<NestReport> nests = new Optimiser(Options.defaults()).rewrite(source).nests();

    assertThat(nests.get(0).reasons()).extracting(Reason::code).containsExactly("no-gain");
    assertThat(nests.get(1).reasons()).isEmpty();
  }

  @Test
  void intrinsicsGiveWhatLlvmDoesAtEachWidth() throws IOException {
    Workbench.require("clang-22");
    StringBuilder stores = new StringBuilder();
    for (int k = 0; k < 6; k++) {
      stores.append(
          "  %toK = getelementptr [6 x iW], ptr %out, i64 %i, i64 K\n".replace("K", "" + k));
      stores.append("  store iW %vK, ptr %toK\n".replace("K", "" + k));
    }
    String kernel = INTRINSICS.replace("STORES\n", stores);
    StringBuilder text = new StringBuilder(kernel.replace("W", "8").replace("bswap", "ctpop"));
    for (String width : List.of("16", "32", "64")) {
      text.append(kernel.replace("W", width));
    }
    String driver =
        """
        int printf(const char *, ...);
        #define TRY(T, kernel) { T in[300][3], out[300][6]; void kernel(long, void *, void *); \\
          for (int i = 0; i < 300; i++) { \\
            in[i][0] = i % 7 ? 0x9e3779b97f4a7c15 * i >> i % 61 << i % 5 : 0; \\
            in[i][1] = 0xc2b2ae3d27d4eb4f * i; in[i][2] = i - 150; } \\
          kernel(300, out, in); \\
          for (int k = 0; k < 1800; k++) printf("%ld ", (long) out[k / 6][k % 6]); }
        int main(void) { TRY(char, kernel8) TRY(short, kernel16) TRY(int, kernel32) TRY(long, kernel64) }
        """;
    String main = bench.write("main.c", driver).toString();
    Path module = bench.write("bits.ll", text.toString());
    String expected = bench.run("clang-22", module, main, "-w").out();

    OptimisedFile result = FORCED.prepare(new SourceFile(module, List.of("none")));
    String generated = bench.write("new.c", result.generatedC()).toString();
    Path rewritten = bench.write("new.ll", result.bytes());
    Workbench.Output after =
        bench.run(
            "clang-22",
            rewritten,
            main,
            generated,
            "-w",
            "-fsanitize=shift,builtin",
            "-fsanitize-trap=all");

    assertThat(after.out()).isEqualTo(expected);
    assertThat(after.err().lines()).filteredOn(line -> line.contains(": optimised")).hasSize(4);
  }
}
