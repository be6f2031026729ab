package dev.polyhedra.codegen.programs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nests that call functions, or compute with structures and complex numbers. */
class CallsTest {
  private static final Optimiser FORCED = new Optimiser(Options.defaults().withForce(true));

  private static final String CALLER =
      "\nvoid kernel(int n, double *a) { for (int i = 0; i < n; i++) a[i] = f(a[i]); }\n";

  @AutoClose private final Workbench bench = new Workbench();

  @ParameterizedTest
  @CsvSource({"calls.c", "values.c"})
  void eachNestIsAsItsCommentSaysAndComputesTheSame(String name) throws IOException {
    Path source = bench.resource(name);
    OptimisedFile file = FORCED.rewrite(new SourceFile(source, List.of("gcc")));
    String[] flags = {
      "-O1",
      "-fopenmp",
      "-Wall",
      "-Wextra",
      "-Wno-missing-braces",
      "-Wno-missing-field-initializers",
      "-lm"
    };
    List<String> expected = bench.run("gcc", source, flags).out().lines().toList();
    Workbench.Output after = bench.run("gcc", bench.write("after.c", file.bytes()), flags);
    assertThat(after.out().lines().toList()).isEqualTo(expected);

    List<String> lines = Files.readAllLines(source);
    for (NestReport nest : file.nests()) {
      String line = lines.get(nest.line() - 1);
      if (line.endsWith("/* optimised */")) {
        assertThat(nest.reasons()).as(line).isEmpty();
        boolean isInlinedEverywhere = List.of("axpy", "dot").contains(nest.function());
        assertThat(isInlinedEverywhere || after.trace().contains(nest.line() + ": optimised"))
            .as("the new code runs for %s in %s", line, after.trace())
            .isTrue();
      } else if (line.contains("/* kept: ")) {
        String words = line.substring(line.indexOf("/* kept: ") + 9, line.length() - 3);
        assertThat(nest.reasons()).as(line).anyMatch(reason -> reason.message().contains(words));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          double f(double x) { return x; }                                       | -fPIE |
          double f(double x) { return x; }                                       | -fPIC | another library may replace it
          static double f(double x) { return x; }                                | -fPIC |
          double f(double x) { return x; }                                       | -fPIC -fvisibility=hidden |
          double f(double x) { return x; }                                       | -fPIC -fno-semantic-interposition |
          __attribute__((visibility("hidden"))) double f(double x) { return x; } | -fPIC |
          __attribute__((visibility("default"))) double f(double x) { return x; } | -fPIC -fvisibility=hidden | another library
          _Pragma("weak f") double f(double x) { return x; }                     | -O2   | a pragma makes weak
          inline double f(double x) { return x; }                                | -O2   |
          __attribute__((noinline)) inline double f(double x) { return x; }      | -O2   | may be in another file
          __attribute__((noinline)) double f(double x) { return x; }             | -O2   |
          __attribute__((noinline)) double f(double x) { for (int k = 0; k < 2; k++) x *= x; return x; } | -O2 |
          int g; __attribute__((noinline)) double f(double x) { for (int k = 0; k < g; k++) x++; return x; } | -O2 | is noinline and has loops
          _Noreturn void exit(int); int g; static void die(void) { exit(1); } static double f(double x) { if (g) die(); return x; } | -O2 |
          __attribute__((optimize("O0"))) double f(double x) { return x; }       | -O2   | the attribute optimize
          int g; double f(double x) { if (g) goto end; x++; end: return x; }     | -O2   | holds a goto
          volatile int g; double f(double x) { return x + g; }                   | -O2   | each access to g counts
          double f(double);                                                      | -O2   | the call of f may
          double f(double) __attribute__((const));                               | -O2   |
          double f(double) __attribute__((pure));                                | -O2   | f may read a
          """)
  void aCallIsModelledOnlyIfItsMeaningIsSure(String callee, String flags, String reason)
      throws IOException {
    List<Reason> reasons = reasons(callee + CALLER, flags.split(" "));
    if (reason == null) {
      assertThat(reasons).isEmpty();
    } else {
      assertThat(reasons)
          .singleElement()
          .matches(found -> found.message().contains(reason), reason);
    }
  }

  @Test
  void aLoopThatOnlyRepeatsCallsLeavesThemToTheirFunctions() throws IOException {
    String text =
        """
        static void scale(int n, double *row) { for (int j = 0; j < n; j++) row[j] *= row[j]; }
        static void turn(int n, double a[n][n], double b[n][n]) {
          for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) b[i][j] += a[j][i];
        }
        void kernel(int n, double a[n][n], double b[n][n]) {
          for (int i = 0; i < n; i++) scale(n, a[i]);
          int apart;
          for (int t = 0; t < n; t++) {
            turn(n, a, b);
            for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i][j] += b[j][i] * b[1][1];
          }
        }
        """;
    SourceFile file = new SourceFile(bench.write("repeat.c", text), List.of("gcc"));
    List<NestReport> nests = new Optimiser(Options.defaults()).explain(file);
    assertThat(nests.get(2).transformed()).isTrue();
    assertThat(nests.get(3).reasons()).extracting(Reason::code).containsExactly("repeats-calls");
    assertThat(nests.get(3).regions())
        .anyMatch(region -> region.line() == 10 && region.transformed());
    assertThat(FORCED.explain(file).get(3).transformed()).isTrue();
  }

  @Test
  void theTraceNamesTheNestsOfCalleesThatARegionRuns() throws IOException {
    String text =
        """
        double a[9][9];
        static void scale(double *row) { for (int j = 0; j < 9; j++) row[j] = 2 * row[j] + 1; }
        int main(void) {
          for (int i = 0; i < 9; i++) { scale(a[i]); scale(a[i]); }
          return a[8][8] != 3;
        }
        """;
    OptimisedFile file = FORCED.prepare(new SourceFile(bench.write("a.c", text), List.of("gcc")));

    assertThat(bench.run("gcc", bench.write("a.i", file.bytes())).trace())
        .containsExactly("4: optimised", "2: optimised");
  }

  @Test
  void aReasonPointsIntoTheCallee() throws IOException {
    String callee = "int putchar(int);\nstatic double f(double x) {\n  putchar(x);\n  return x;\n}";
    assertThat(reasons(callee + CALLER)).extracting(Reason::line).containsExactly(3);
  }

  @Test
  void callsThatMultiplyAreCutOff() throws IOException {
    StringBuilder text = new StringBuilder("int g; static double f0(double x) { return x * g; }\n");
    for (int k = 1; k <= 3000; k++) {
      text.append(
          "static double f%d(double x) { return f%d(x) + f%2$d(x + 1); }\n".formatted(k, k - 1));
    }
    assertThat(reasons(text + "#define f f14" + CALLER))
        .anyMatch(r -> r.message().contains("too large"));
    assertThat(reasons(text + "#define f f3000" + CALLER))
        .anyMatch(r -> r.message().contains("calls deep"));
  }

  @Test
  void theOriginalRunsIfAMacroInACalleeChanges() throws IOException {
    String text =
        """
        int printf(const char *, ...);
        #ifndef GAIN
        #define GAIN 2
        #endif
        #define BIAS 1
        static double inner(double x) { return x * GAIN + BIAS; }
        static double f(double x) { return inner(x); }
        %s
        int main(void) { double a[] = {1, 2}; kernel(2, a); printf("%%g", a[1]); return 0; }
        """
            .formatted(CALLER);
    Path source = bench.write("macros.c", text);
    String optimised =
        new String(FORCED.rewrite(new SourceFile(source, List.of("gcc"))).bytes(), ISO_8859_1);
    Path after = bench.write("after.c", optimised);
    assertThat(bench.run("gcc", after).trace()).containsExactly("9: optimised");
    assertThat(bench.run("gcc", after, "-DGAIN=5").out()).isEqualTo("11");
    Path edited = bench.write("edited.c", optimised.replace("#define BIAS 1", "#define BIAS 3"));
    assertThat(bench.run("gcc", edited).out()).isEqualTo("7");
  }

  @Test
  void aCalleesMacroThatTheGuardCannotSeeKeepsTheNest() throws IOException {
    String text =
        "static double f(double);"
            + CALLER
            + "#define K 2\nstatic double f(double x) { return K * x; }\n";
    SourceFile file = new SourceFile(bench.write("late.c", text), List.of("gcc"));
    assertThat(FORCED.rewrite(file).nests().get(0).reasons())
        .extracting(Reason::message)
        .containsExactly("a later change of the macro K could not be noticed");
    assertThat(FORCED.prepare(file).nests().get(0).transformed()).isTrue();
  }

  private List<Reason> reasons(String text, String... flags) throws IOException {
    List<String> command = new ArrayList<>(List.of("gcc"));
    command.addAll(List.of(flags));
    List<NestReport> nests = FORCED.explain(new SourceFile(bench.write("kernel.c", text), command));
    return nests.get(nests.size() - 1).reasons();
  }
}
