package dev.polyhedra.codegen.optimiser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Sizing;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.interpreter.Interpreter;
import dev.polyhedra.frontend.interpreter.Memory;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.IrPrinter;
import dev.polyhedra.frontend.ir.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which statements get micro-kernels, and how these behave among their surroundings. */
class MicroKernelTest {
  private static final String PRODUCT = "F(i) F(j) F(k) c[i][j] += a[i][k] * b[k][j];";
  private static final Options TYPICAL =
      Options.defaults().withMachine(Machine.typical().withCores(2));

  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <sys/mman.h>
      #define F(x) for (int x = 0; x < n; x++)
      enum { N = 150 };
      void f(int n, double a[n][n], double b[n][n], double c[n][n]) { %s }
      static double a[N][N], b[N][N];
      static int taken, freed;
      void *__real_malloc(size_t), __real_free(void *);
      void *__wrap_malloc(size_t bytes) {
        return getenv("FULL") ? 0 : (__sync_fetch_and_add(&taken, 1), __real_malloc(bytes));
      }
      void __wrap_free(void *buffer) { __sync_fetch_and_add(&freed, 1); __real_free(buffer); }
      int main(void) {
        double (*c)[N] = mmap(0, sizeof a, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        double sum = 0;
        for (int e = 0; e < N * N; e++) a[e / N][e %% N] = e %% 7 / 3.0, b[e %% N][e / N] = e %% 11;
        if (getenv("PROTECT")) mprotect(c, sizeof a, PROT_READ);
        f(N, a, b, c);
        for (int e = 0; e < N * N; e++) sum = sum / 2 + c[e / N][e %% N];
        printf("%%a\\n", sum);
        fprintf(stderr, "%%s, %%d left\\n", taken ? "packed" : "plain", taken - freed);
        return 0;
      }
      """;

  private static final String WRAP = "-Wl,--wrap=malloc,--wrap=free";

  @AutoClose private final Workbench bench = new Workbench();

  private SourceFile function(String loops) throws IOException {
    String text =
        "#define F(x) for (int x = 0; x < n; x++)\ndouble exp(double);\n"
            + "void f(int n, double a[n][n], double b[n][n], double c[n][n]) {\n"
            + loops
            + "\n}\n";
    return new SourceFile(bench.write("nest.c", text), List.of("gcc"));
  }

  private List<String> notes(Options options, String loops) throws IOException {
    return new Optimiser(options).explain(function(loops)).get(0).regions().get(0).notes();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          true  # F(k) F(j) F(i) c[j][i] -= 2 * a[k][i] * b[j][k];
          true  # F(i) F(j) F(k) if (k <= i && j <= k) c[i][j] += a[i][k] * b[k][j];
          true  # F(i) F(j) F(k) if (2 * k <= i) c[i][j] += a[i][k] * b[k][j];
          true  # F(i) F(j) F(k) c[i][j] += (k <= i ? a[i][k] : a[k][i]) * exp(b[k][j]);
          true  # F(i) F(j) { c[i][j] = 0; F(k) if (a[i][k] != b[j][k]) c[i][j]++; }
          true  # F(t) F(i) F(j) F(k) c[i][j] += a[i][k] * b[k][j];
          false # F(i) F(j) F(k) c[i][j] += exp(a[i][k] * b[k][j]);
          false # F(i) F(j) F(k) c[i][j] += a[i][k] * b[k][j] * a[i][j];
          false # F(i) F(j) F(k) if (a[i][k] != 0) c[i][j] += a[i][k] * b[k][j];
          false # F(i) F(j) F(k) if (a[i][k] != b[j][k]) c[i][j]++;
          """)
  void accessesAndDependencesDecide(boolean expected, String loops) throws IOException {
    String code = new String(new Optimiser(TYPICAL).rewrite(function(loops)).bytes(), ISO_8859_1);

    assertThat(code.contains("_packed")).isEqualTo(expected);
  }

  @Test
  void blocksFollowTheMachine() throws IOException {
    Machine large = Machine.typical().withCaches(48 << 10, 2 << 20).withCores(64);

    assertThat(notes(TYPICAL, PRODUCT)).contains("tiled 504x128x256", "micro-kernel");
    assertThat(notes(TYPICAL.withMachine(large), PRODUCT)).contains("tiled 96x256x384");
    assertThat(notes(TYPICAL.withSizing(Sizing.TUNED), PRODUCT))
        .contains("tiled 504x128x256 (tuned)", "micro-kernel");
  }

  @ParameterizedTest
  @CsvSource({
    "gcc, -march=x86-64, mulpd.*%xmm, 12",
    "gcc, -march=x86-64-v3, vfmadd.*%ymm, 12",
    "gcc, -march=skylake-avx512, vfmadd.*%zmm, 24",
    "clang-22, -march=skylake-avx512, vfmadd.*%zmm, 24",
    "clang-22, --target=aarch64-linux-gnu, fmla.*\\.2d, 24"
  })
  void oneTextFillsTheRegistersOfEachTarget(
      String compiler, String target, String instruction, int sums) throws IOException {
    Workbench.require(compiler);
    Path code = bench.write("fast.c", new Optimiser(TYPICAL).rewrite(function(PRODUCT)).bytes());

    String assembly =
        bench.assemble(compiler, code, "-O2", "-Wall", "-Wextra", "-fsigned-char", target);

    assertThat(assembly.lines().filter(line -> line.strip().matches(instruction + ".*")).count())
        .isGreaterThanOrEqualTo(sums);
  }

  private Workbench.Output compare(String loops) throws IOException {
    Path source = bench.write("program.c", PROGRAM.formatted(loops));
    String expected = bench.run("gcc", source, WRAP).out();
    Workbench.Output output =
        bench.run("gcc", Differential.optimise(bench, source, TYPICAL), "-O1", WRAP);
    assertThat(output.out()).isEqualTo(expected);
    assertThat(output.err()).contains("packed, 0 left");
    return output;
  }

  @Test
  void withoutMemoryPlainLoopsRun() throws IOException {
    String expected = compare(PRODUCT).out();

    Workbench.Output starved = bench.runAgain(Map.of("FULL", "1"));

    assertThat(starved.out()).isEqualTo(expected);
    assertThat(starved.err()).contains("plain, 0 left", ": optimised");
  }

  @Test
  void whatNeverChangesIsNeverWritten() throws IOException {
    String loops = "F(i) F(j) F(k) if (a[i][k] + b[k][j] < c[i][j]) c[i][j] = a[i][k] + b[k][j];";
    String expected = compare(loops).out();

    assertThat(bench.runAgain(Map.of("PROTECT", "1")).out()).isEqualTo(expected);
  }

  /** The processor may lack them. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        PRODUCT,
        "F(i) F(k) F(j) if (j <= i) if (a[i][k] + b[j][k] < c[i][j]) c[i][j] = a[i][k] + b[j][k];"
      })
  void theInterpreterAgreesForTheWidestVectors(String loops) throws IOException {
    IrFunction original =
        TranslationUnit.read(function(loops).path(), List.of("gcc")).functions().get(0);

    List<IrFunction> optimised = Differential.optimise(original, TYPICAL.withForce(true));

    assertThat(optimised).anyMatch(function -> IrPrinter.print(function).contains("spare"));
    assertThat(interpret(optimised)).isEqualTo(interpret(List.of(original)));
  }

  private static byte[] interpret(List<IrFunction> code) {
    int side = 27;
    Memory memory = new Memory();
    List<Number> arguments = new ArrayList<>(List.of(side));
    for (int array = 0; array < 3; array++) {
      long start = memory.allocate(8 * side * side);
      for (int k = 0; k < side * side; k++) {
        memory.store(Type.F64, start + 8L * k, (k + array) * 37 % 101 / 101.0);
      }
      arguments.add(start);
    }
    new Interpreter(code, memory).withVectors(64, 32).call("f", arguments);
    return memory.bytes(arguments.get(3).longValue());
  }
}
