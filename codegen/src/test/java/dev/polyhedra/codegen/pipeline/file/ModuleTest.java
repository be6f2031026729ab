package dev.polyhedra.codegen.pipeline.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.polyhedra.codegen.Backend;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.Workbench.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes LLVM modules back, and has LLVM verify, build and run them. */
class ModuleTest {
  private static final Options FORCED = Options.defaults().withForce(true);

  /** Each kind of value crosses the call: narrow, wide, in a structure, and set between loops. */
  private static final String VALUES =
      """
      int printf(const char *, ...);
      struct size { int rows; long columns; };
      static double a[30][30];
      _Thread_local double total;
      static double kernel(struct size size, signed char low, unsigned short high, long double scale) {
        int i, j;
        double *cursor = a[0];
        for (i = 0; i < size.rows; i++)
          for (j = 0; j < size.columns; j++) a[j][i] = (low + high * i - j) * scale;
        double last = -1;
        for (int k = 0; k < 900; k++) {
          last = *cursor++;
          total += last * k;
        }
        return last + i + j + (cursor - a[0]);
      }
      int main(int count, char **words) {
        struct size size = {29 + count, 30};
        double result = kernel(size, -3, 40000, 0.1L);
        printf("%a %a\\n", result, total);
      }
      """;

  @AutoClose private Workbench bench;

  @BeforeEach
  void open() {
    Workbench.require("clang-22");
    bench = new Workbench();
  }

  private Path lower(String clang, String source, String... flags) throws IOException {
    List<String> all =
        new ArrayList<>(List.of("-O2", "-emit-llvm", "-Xclang", "-disable-llvm-passes"));
    all.addAll(List.of(flags));
    Path file = bench.write("source.c", source);
    return bench.write("source.ll", bench.assemble(clang, file, all.toArray(String[]::new)));
  }

  private static OptimisedFile optimise(Path module, Options options) {
    OptimisedFile result = new Optimiser(options).prepare(new SourceFile(module, List.of("none")));
    assertThat(result.changed()).as("%s", result.nests()).isTrue();
    return result;
  }

  private Output run(String clang, OptimisedFile result, String... flags) throws IOException {
    List<String> all =
        new ArrayList<>(List.of("-O1", "-Wno-override-module", "-Wall", "-pedantic"));
    all.add(bench.write("new.c", result.generatedC()).toString());
    all.addAll(List.of(flags));
    Path module = bench.write("new.ll", result.bytes());
    String assembler = clang.replace("clang", "llvm-as"); // it runs the verifier
    Workbench.require(assembler);
    bench.execute(assembler, "-disable-output", module.toString());
    return bench.run(clang, module, all.toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource({"clang-14, -g", "clang-22, -fsanitize=address"})
  void valuesCrossTheCall(String clang, String flag) throws IOException {
    Workbench.require(clang);
    Path module = lower(clang, VALUES, flag, "-ffp-contract=off");
    String expected = bench.run(clang, module).out();

    OptimisedFile result = optimise(module, FORCED);
    Output output = run(clang, result, flag);

    assertThat(output.out()).isEqualTo(expected);
    assertThat(output.err().lines()).hasSize(2).allMatch(line -> line.endsWith(": optimised"));
  }

  @Test
  void onlyTheBranchIntoARegionChanges() throws IOException {
    Path module = lower("clang-22", VALUES);
    List<String> after = new String(optimise(module, FORCED).bytes(), ISO_8859_1).lines().toList();

    List<String> kept = new ArrayList<>(Files.readAllLines(module));
    kept.removeIf(line -> line.startsWith("  br label") && !after.contains(line));
    assertThat(after).containsSubsequence(kept);
  }

  @Test
  void regionsThatMeetOnAnEdgePassTheirResultsOn() throws IOException {
    Path module = bench.resource("edges.ll");
    String expected = bench.run("clang-22", module, "-Wno-override-module").out();

    Output output = run("clang-22", optimise(module, FORCED));

    assertThat(output.out()).isEqualTo(expected);
    assertThat(output.err()).contains("edges.ll:15: optimised", "edges.ll:36: optimised");
  }

  @Test
  void conversionsSaturateAndLaterCodeAssumesNothingOfWhatIsLeftOut() throws IOException {
    String main =
        """
        int printf(const char *, ...), convert(int);
        extern int out[8][3];
        int main(void) {
          for (int i = 0, n = convert(8); i < n; i++) printf("%d %d %d,", out[i][0], out[i][1], out[i][2]);
        }
        """;
    OptimisedFile result = optimise(bench.resource("intrinsics.ll"), FORCED);

    Output output = run("clang-22", result, bench.write("main.c", main).toString(), "-lm");

    assertThat(output.out())
        .isEqualTo("0 0 0,-128 0 -1,-128 0 -1,-2 0 -2,0 0 -2,127 127 -3,127 255 -3,127 255 -4,");
    assertThat(output.err()).contains(": optimised");
    assertThat(new String(result.bytes(), ISO_8859_1).lines())
        .filteredOn(line -> line.contains("llvm.assume"))
        .containsExactly("  call void @llvm.assume(i1 %small)");
  }

  @Test
  void aPromiseToTheVectoriserKeepsForwardDependences() throws IOException {
    String source =
        """
        #define SIMD(name, body) void name(int n, int k, int *x, double *restrict a, double *b) { \\
          _Pragma("omp simd") for (int i = 0; i < n; i++) body; }
        SIMD(shift, a[i] = a[i + 1])
        SIMD(shiftBy, a[i] = a[i + k])
        SIMD(shared, b[i] = a[0] = a[0] / 2 + x[i])
        SIMD(scatter, a[x[i]] += b[i] += i)
        SIMD(follow, a[x[i]] = a[x[i] + 1] + (b[i] += i))
        """;
    Path module = lower("clang-22", source, "-fopenmp-simd");
    Path forall = bench.write("forall.ll", Files.readString(module).replace("vectorize.en", "en"));

    assertThat(withThreads(module)).isEmpty();
    assertThat(withThreads(forall)).contains("shiftBy", "scatter", "follow");
  }

  private static List<String> withThreads(Path module) {
    return optimise(module, FORCED).nests().stream()
        .filter(nest -> nest.regions().stream().anyMatch(part -> part.notes().contains("parallel")))
        .map(NestReport::function)
        .toList();
  }

  @Test
  void untrueAttributesGoFromTheFunctionAndItsCallersAlone() throws IOException {
    String text = new String(optimise(bench.resource("edges.ll"), FORCED).bytes(), ISO_8859_1);

    assertThat(text.lines().map(String::strip))
        .contains(
            "define internal i64 @kernel(i64 %n, i64 %seed, i8 %step) #2 {",
            "define internal i64 @caller(i64 %n) #2 {",
            "%1 = call i64 @kernel(i64 %n, i64 7, i8 -3)",
            "%4 = call i64 @caller(i64 %3)",
            "attributes #2 = { noinline nounwind \"note\"=\"memory\" }",
            "define internal i64 @bystander(i64 %n) #0 {",
            "%3 = call i64 @bystander(i64 %2) #1");
  }

  @Test
  void modulesWithAFunctionOfOneNameLinkAndKeepTheirOwnCode() throws IOException {
    String source =
        """
        static void kernel(long a[][9]) {
          for (int i = 0; i < 9; i++) for (int j = 0; j < 9; j++) a[j][i] = i * N + j;
        }
        long NAME(void) { long a[9][9]; kernel(a); return a[0][1]; }
        """;
    String main = "int printf(const char *, ...); long two(void), three(void);\n";
    main += "int main(void) { printf(\"%ld %ld\", two(), three()); }\n";
    OptimisedFile two = optimise(lower("clang-22", source, "-DN=2", "-DNAME=two"), FORCED);
    OptimisedFile three = optimise(lower("clang-22", source, "-DN=3", "-DNAME=three"), FORCED);

    String[] others = {
      bench.write("three.ll", three.bytes()).toString(),
      bench.write("three.c", three.generatedC()).toString(),
      bench.write("main.c", main).toString()
    };
    assertThat(run("clang-22", two, others).out()).isEqualTo("2 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-22"})
  void generatedCodeContractsOnlyWhereTheModuleDoes(String compiler) throws IOException {
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "the instructions are those of x86");
    String source =
        """
        static float product(float x, float y, float z) {
        #pragma STDC FP_CONTRACT OFF
          return x * y + z;
        }
        void apart(int n, float *a, float *b) { for (int i = 0; i < n; i++) a[i] = product(a[i], b[i], a[i] * 3 + 1); }
        void fused(int n, double *a, double *b) { for (int i = 0; i < n; i++) a[i] = a[i] * b[i] + 1; }
        """;
    Path c = bench.write("new.c", optimise(lower("clang-22", source), FORCED).generatedC());

    assertThat(bench.assemble(compiler, c, "-O2", "-mfma", "-Wall"))
        .containsPattern("vfmadd...sd")
        .doesNotContainPattern("vfmadd...[sp]s");
  }

  @Test
  void kernelsForAGpuAreMadeThisWayToo() throws IOException {
    Path module = lower("clang-22", VALUES.replace("long double", "double").replace("0.1L", "0.1"));
    String expected = bench.run("clang-22", module).out();

    OptimisedFile result = optimise(module, FORCED.withBackend(Backend.PTX));

    assertThat(new String(result.generatedC(), ISO_8859_1)).contains(".entry");
    assertThat(run("clang-22", result).out()).isEqualTo(expected);
  }

  @Test
  void aModuleWithItsOwnAllocatorStaysAsItIs() throws IOException {
    Path module = lower("clang-22", VALUES + "void *malloc(unsigned long n) { return a; }\n");

    OptimisedFile result = new Optimiser(FORCED).rewrite(new SourceFile(module, List.of("none")));

    assertThat(result.bytes()).isEqualTo(Files.readAllBytes(module));
    assertThat(result.nests().get(0).reasons().get(0).message()).contains("its own malloc");
    bench.assemble("gcc", bench.write("new.c", result.generatedC()), "-Wall", "-pedantic");
  }
}
