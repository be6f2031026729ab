package dev.polyhedra.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.transform.LoopTree;
import dev.polyhedra.core.transform.Schedule;
import dev.polyhedra.core.transform.Scop;
import dev.polyhedra.frontend.ArrayHandle;
import dev.polyhedra.frontend.Expression;
import dev.polyhedra.frontend.Place;
import dev.polyhedra.frontend.Program;
import dev.polyhedra.frontend.ProgramBuilder;
import dev.polyhedra.frontend.ScalarType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KernelTest {
  private static final int N = 5;
  private static final Expression ZERO = Expression.of(0);

  /** Squares a matrix, with a local accumulator. */
  private static Program square() {
    ProgramBuilder b = new ProgramBuilder("square");
    Expression n = b.parameter("n", ScalarType.INT32);
    ArrayHandle a = b.array("a", ScalarType.FLOAT64, n, n);
    ArrayHandle c = b.array("c", ScalarType.FLOAT64, n, n);
    b.loop(
        "i",
        ZERO,
        n,
        i ->
            b.loop(
                "j",
                ZERO,
                n,
                j -> {
                  Place sum = b.local("sum", Expression.of(0.0));
                  b.loop("k", ZERO, n, k -> b.set(sum, sum.plus(a.at(i, k).times(a.at(k, j)))));
                  b.set(c.at(i, j), sum);
                }));
    return b.build();
  }

  private static Kernel rearranged() {
    Kernel kernel = Kernel.of(square());
    return kernel.with(
        kernel
            .scop()
            .original()
            .tile(List.of("i", "j"), 2)
            .distribute("j")
            .interchange("S1.j", "k")
            .unroll("k", 2)
            .parallelise("i_tile"));
  }

  private static double[] input() {
    double[] values = new double[N * N];
    Arrays.setAll(values, k -> k);
    return values;
  }

  private static double[] expected() {
    double[] values = new double[N * N];
    square().run(N, input(), values);
    return values;
  }

  @Test
  void runsByHandAndOptimised() {
    Kernel optimised = new Optimiser(Options.defaults().withForce(true)).optimise(square());
    for (Kernel kernel : List.of(Kernel.of(square()), rearranged(), optimised)) {
      double[] result = new double[N * N];
      kernel.run(N, input(), result);
      assertThat(result).isEqualTo(expected());
    }
  }

  @Test
  void overlappingArraysGetTheOriginalLoops() {
    double[] expected = input();
    double[] actual = input();
    square().run(N, expected, expected);
    rearranged().run(N, actual, actual);
    assertThat(actual).isEqualTo(expected);
  }

  @Test
  void anUncheckedScheduleReallyRuns() {
    ProgramBuilder b = new ProgramBuilder("spread");
    ArrayHandle a = b.array("a", ScalarType.INT32, Expression.of(3));
    b.loop("i", Expression.of(1), Expression.of(3), i -> b.set(a.at(i), a.at(i.minus(1))));
    Kernel kernel = Kernel.of(b.build());
    int[] values = {1, 2, 3};
    kernel.with(kernel.scop().original().unchecked().reverse("i")).run((Object) values);
    assertThat(values).containsExactly(1, 1, 2);
    assertThatThrownBy(() -> rearranged().with(kernel.scop().original()))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void saysWhyALoopIsInNoScop() {
    ProgramBuilder b = new ProgramBuilder("overwrite");
    ArrayHandle a = b.array("a", ScalarType.INT32, Expression.of(9));
    b.loop("i", ZERO, a.at(ZERO), i -> b.set(a.at(i), i));
    assertThatThrownBy(Kernel.of(b.build())::scop).hasMessageContaining("is in no SCoP; ");
  }

  @Test
  void itsCComputesTheSame() throws IOException {
    String main =
        """
        double a[25], c[25];
        for (int k = 0; k < 25; k++) a[k] = k;
        square(5, (void *) a, (void *) c);
        for (int k = 0; k < 25; k++) printf("%.1f, ", c[k]);
        """;
    assertThat("[" + output(rearranged().toC(), main))
        .isEqualTo(Arrays.toString(expected()).replace("]", ", "));
  }

  @Test
  void printedLoopsRunInTheOrderOfTheTree() throws IOException {
    UnionSet domain =
        UnionSet.parse(
            "[n] -> { S[i, j] : -n <= j <= i < n and (i + j) mod 3 = 1; T[i] : -2 <= i < n }");
    Schedule order =
        Scop.of(domain).original().fuse("S.i", "T.i").tile(List.of("i"), 3).unroll("j", 2);
    StringBuilder expected = new StringBuilder();
    order.loopTree().run(Map.of("n", 7L), (name, point) -> expected.append(name).append(point));
    String statements =
        """
        #define S(i, j) printf("S[%ld, %ld]", (long) i, (long) j)
        #define T(i) printf("T[%ld]", (long) i)
        """;
    assertThat(output(statements + CLoops.function("loops", order.loopTree()), "loops(7);"))
        .isEqualTo(expected.toString());
    assertThat(CLoops.function("loops", order.parallelise("i_tile").parallelise("j").loopTree()))
        .containsOnlyOnce("#pragma omp parallel for");
    assertThatThrownBy(() -> CLoops.function("int", order.loopTree())).hasMessageContaining("int");
  }

  /** Sums up rectangles in place. The program takes a tile size, and ignores it. */
  private static Kernel areas() {
    ProgramBuilder b = new ProgramBuilder("areas");
    Expression n = b.parameter("n", ScalarType.INT32);
    b.parameter("size", ScalarType.INT64);
    ArrayHandle a = b.array("a", ScalarType.FLOAT64, n, n);
    Expression one = Expression.of(1);
    b.loop(
        "i",
        one,
        n,
        i ->
            b.loop(
                "j",
                one,
                n,
                j -> b.set(a.at(i, j), a.at(i.minus(1), j).plus(a.at(i, j.minus(1))))));
    return Kernel.of(b.build());
  }

  private static Schedule inFronts(Kernel kernel, String size) {
    Schedule skewed = kernel.scop().original().skew("j", "i", 1);
    return skewed.tile(List.of("i", "j"), List.of(size, "2")).wavefront("i_tile", "j_tile");
  }

  @Test
  void aSymbolicTileSizeIsAParameterOfTheProgram() throws IOException {
    Kernel kernel = areas();
    Kernel tiled = kernel.with(inFronts(kernel, "size"));
    double[] expected = input();
    kernel.run(N, 0L, expected);
    StringBuilder main = new StringBuilder("double a[25];\n");
    long[] sizes = {-1, 0, 1, 2, 3, 9, Long.MAX_VALUE};
    for (long size : sizes) {
      double[] actual = input();
      tiled.run(N, size, actual);
      assertThat(actual).isEqualTo(expected);
      main.append("for (int k = 0; k < 25; k++) a[k] = k;\n");
      main.append("areas(5, " + size + ", (void *) a);\nprintf(\"%.1f \", a[24]);\n");
    }
    assertThat(output(tiled.toC(), main.toString()))
        .isEqualTo((expected[24] + " ").repeat(sizes.length));
    assertThatThrownBy(() -> kernel.with(inFronts(kernel, "width")))
        .hasMessage("the tile size width is not an integer parameter of areas");
  }

  @Test
  void theLengthOfARowIsNoTileSize() {
    ProgramBuilder b = new ProgramBuilder("column");
    Expression n = b.parameter("n", ScalarType.INT32);
    ArrayHandle a = b.array("a", ScalarType.INT32, n, b.parameter("pitch", ScalarType.INT64));
    b.loop("i", ZERO, n, i -> b.set(a.at(i, ZERO), i));
    Kernel kernel = Kernel.of(b.build());
    assertThatThrownBy(
            () -> kernel.with(kernel.scop().original().tile(List.of("i"), List.of("pitch"))))
        .hasMessageContaining("the tile size pitch has the name of a parameter");
  }

  @Test
  void printedLoopsTakeTheirTileSizes() throws IOException {
    LoopTree loops = inFronts(areas(), "s").loopTree();
    StringBuilder expected = new StringBuilder();
    for (long size : new long[] {3, 1, Long.MAX_VALUE}) {
      loops.run(Map.of("n", 7L, "s", size), (name, point) -> expected.append(point));
    }
    String code =
        "#define S0(i, j) printf(\"[%ld, %ld]\", (long) i, (long) j)\n"
            + CLoops.function("loops", loops);
    String main =
        "void omp_set_num_threads(int);\nomp_set_num_threads(1);\nloops(7, 3);\nloops(7, 0);\nloops(7, ~0UL >> 1);";
    assertThat(output(code, main)).isEqualTo(expected.toString());
  }

  private static String output(String code, String main) throws IOException {
    try (Workbench bench = new Workbench()) {
      String text = "#include <stdio.h>\n" + code + "int main(void) {\n" + main + "}\n";
      return bench.run("gcc", bench.write("main.c", text), "-Wall", "-fopenmp").out();
    }
  }

  @Test
  void aBuiltProgramGivesPtxForItsArchitecture() {
    Options options = Options.defaults().withForce(true).withGpuArchitecture("sm_90");
    OptimisedFile module = new Optimiser(options).ptx(square());
    GpuLaunch launch = module.nests().get(0).regions().get(0).launches().get(0);
    assertThat(options.gpuArchitecture()).isEqualTo("sm_90");
    assertThat(module.bytes()).asString().contains(".target sm_90", ".entry " + launch.kernel());
  }
}
