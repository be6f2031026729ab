package dev.polyhedra.codegen.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.legality.Legality;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.frontend.ir.BlockShape;
import dev.polyhedra.frontend.scop.Scop;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What is chosen for nests of well-known shapes. That the code is right is tested elsewhere. */
class MapperTest {
  private static final String I = "for (int i = 1; i < n; i++) ";
  private static final String J = "for (int j = 1; j < n; j++) ";
  private static final String K = "for (int k = 1; k < n; k++) ";
  private static final String T = "for (int t = 0; t < m; t++) ";

  /** Maps some loops, and checks that the result is legal. */
  private static Optional<Mapping> tryToMap(String loops) throws IOException {
    String text =
        "void f(int n, int m, double a[][n + 1], double b[][n + 1], double c[][n + 1], double *x,"
            + " double *y, double p[][3], double h[][n][n][n]) {"
            + loops
            + "}";
    Scop scop = Workbench.scops(text).get(0);
    Dependences dependences = Variant.analyse(scop);
    Optional<Mapping> mapping = Mapper.map(scop, dependences);
    mapping.ifPresent(found -> Legality.check(found.schedule(), dependences, scop.context()));
    return mapping;
  }

  private static Mapping map(String loops) throws IOException {
    return tryToMap(loops).orElseThrow();
  }

  private static MappedKernel onlyKernel(String loops) throws IOException {
    List<MappedKernel> kernels = map(loops).kernels();
    assertThat(kernels).hasSize(1);
    return kernels.get(0);
  }

  /** Returns the names of the counters along z, y and x, for the kernel's last statement. */
  private static String axes(Mapping mapping, int position) {
    MappedKernel kernel = mapping.kernels().get(position);
    String name = kernel.statements().get(kernel.statements().size() - 1);
    List<String> counters = mapping.scop().statement(name).dimensionNames();
    StringBuilder axes = new StringBuilder();
    for (Member block : kernel.blocks()) {
      for (int d = 0; d < counters.size(); d++) {
        axes.append(block.value(name).involves(d) ? counters.get(d) : "");
      }
    }
    return axes.toString();
  }

  private static long at(List<List<Affine>> products, long n, long m) {
    long sum = 0;
    for (List<Affine> factors : products) {
      long product = 1;
      for (Affine factor : factors) {
        product *=
            factor.evaluate(p -> BigInteger.valueOf(p.toString().equals("n") ? n : m)).longValue();
      }
      sum += product;
    }
    return sum;
  }

  @Test
  void threadsRunAlongRowsWhateverTheOrderOfTheLoops() throws IOException {
    assertThat(axes(map(I + J + "a[i][j] = b[i][j];"), 0)).isEqualTo("ij");
    assertThat(axes(map(I + J + "a[j][i] = b[j][i];"), 0)).isEqualTo("ji");
    assertThat(axes(map(I + J + "a[j][i] = b[i][j];"), 0)).as("stores count more").isEqualTo("ji");
  }

  @Test
  void statementsThatDisagreeEachGetTheirOwnOrder() throws IOException {
    Mapping mapping = map(I + J + "{ a[i][j] = 1; b[j][i] = 2; }");
    assertThat(List.of(axes(mapping, 0), axes(mapping, 1))).containsExactly("ij", "ji");
  }

  @Test
  void aProductIsOneKernelWithARegisterTile() throws IOException {
    for (String loops :
        List.of(
            I + J + "{ double s = 0;" + K + "s += a[i][k] * b[k][j]; c[i][j] = s; }",
            I + "{" + J + "c[i][j] *= 2;" + K + J + "c[i][j] += a[i][k] * b[k][j]; }",
            K + J + I + "c[i][j] += (a[i][k] - b[j][k]) * (a[i][k] - b[j][k]);")) {
      Mapping mapping = map(loops);
      assertThat(mapping.notes()).containsExactly("1 kernel", "16x16 threads of 8x8 points each");
      assertThat(axes(mapping, 0)).isEqualTo("ij");
    }
  }

  @Test
  void aSumWithoutSharedOperandsHasNoRegisterTile() throws IOException {
    assertThat(map(I + J + K + "c[i][j] += h[0][k][i][j];").notes()).contains("32x8 threads");
  }

  @Test
  void aBatchGoesAlongZ() throws IOException {
    Mapping mapping = map(I + T + J + K + "h[0][t][i][j] += h[1][t][i][k] * h[2][t][k][j];");
    assertThat(axes(mapping, 0)).isEqualTo("tij");
  }

  @Test
  void theLoopsOfABlockAreThoseOfItsRows() throws IOException {
    MappedKernel kernel = onlyKernel(I + J + "y[i] += a[i][j] * x[j];");
    Band chunks = (Band) kernel.body();
    assertThat(chunks.members().get(0).value("S0")).isEqualTo(Affine.dimension(1).floorDivide(64));
    assertThat(chunks.child()).isInstanceOf(Mark.class);
    assertThat(kernel.threadsInteract()).isFalse();
  }

  @Test
  void threadsWithRangesOfTheirOwnDoNotTakeTurns() throws IOException {
    assertThat(onlyKernel(I + "for (int k = 16 * i; k < 16 * i + 16; k++) y[i] += x[k];").body())
        .isInstanceOf(Mark.class);
  }

  @Test
  void aShortRowLeavesItsThreadsToTheNextLoop() throws IOException {
    MappedKernel kernel = onlyKernel("for (int j = 0; j < 3; j++)" + I + "p[i][j] *= 2;");
    assertThat(kernel.shape()).isEqualTo(new BlockShape(4, 64, 1));
  }

  @Test
  void aTimeLoopStaysOnTheHostAndSkewsNothing() throws IOException {
    Mapping mapping =
        map(
            T
                + "{"
                + I
                + J
                + "b[i][j] = a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1];"
                + I
                + J
                + "a[i][j] = b[i][j]; }");
    assertThat(List.of(axes(mapping, 0), axes(mapping, 1))).containsExactly("ij", "ij");
    KernelCost cost = mapping.kernels().get(1).cost();
    assertThat(at(cost.launches(), 801, 7)).isEqualTo(7);
    assertThat(at(cost.threads(), 801, 7)).as("each has 8 points").isEqualTo(800 * 800 / 8);
    assertThat(at(cost.operations(), 801, 7)).isEqualTo(7 * 800 * 800);
    assertThat(at(cost.bytes(), 801, 7)).isEqualTo(7 * 800 * 800 * 2 * 8);
  }

  @Test
  void aBandOfAMatrixCostsItsWidth() throws IOException {
    KernelCost cost = onlyKernel(I + "for (int j = i; j < i + m; j++) a[i][j] = 0;").cost();
    assertThat(at(cost.operations(), 1001, 5)).isEqualTo(1000 * 5);
  }

  @Test
  void aShortParallelLoopGoesInsideTheTimeLoop() throws IOException {
    Mapping mapping =
        map(
            "for (int r = 0; r < 4; r++)"
                + T
                + "{"
                + I
                + "b[r][i] = a[r][i - 1] + a[r][i + 1];"
                + I
                + "a[r][i] = b[r][i]; }");
    assertThat(axes(mapping, 0)).isEqualTo("ri");
  }

  @Test
  void aSweepInPlaceIsAWavefrontOfTiles() throws IOException {
    MappedKernel kernel = onlyKernel(I + J + "a[i][j] += a[i - 1][j] + a[i][j - 1];");
    assertThat(kernel.threadsInteract()).isTrue();
    assertThat(at(kernel.cost().launches(), 1025, 0)).isEqualTo(2 * 1024 / 32 - 1);
    assertThat(
            map(T + I + J + "a[i][j] += a[i - 1][j] + a[i][j - 1] + a[i + 1][j] + a[i][j + 1];")
                .notes())
        .containsExactly("1 kernel", "wavefront of tiles of 8x16x32");
  }

  @Test
  void aTableWithALoopAtEachPointGetsALaunchForEachDiagonal() throws IOException {
    MappedKernel kernel =
        onlyKernel(
            "for (int i = n - 1; i >= 0; i--) for (int j = i + 1; j < n; j++)"
                + " for (int k = i; k < j; k++) a[i][j] += a[i][k] * a[k + 1][j];");
    assertThat(kernel.threadsInteract()).isFalse();
    assertThat(at(kernel.cost().launches(), 100, 0)).isBetween(99L, 200L);
  }

  @Test
  void loopsThatAreSerialOnlyAtAPivotAreSplitThere() throws IOException {
    Mapping mapping = map(K + I + J + "a[i][j] += a[i][k] * a[k][j];");
    assertThat(mapping.notes()).contains("9 kernels", "split around a pivot");
    assertThat(mapping.kernels()).noneMatch(MappedKernel::threadsInteract);
    assertThat(mapping.kernels())
        .as("a pivot takes no axis")
        .extracting(kernel -> kernel.shape().y())
        .containsExactly(8, 1, 8, 1, 1, 1, 8, 1, 8);
    assertThat(map(K + "for (int j = k; j < n; j++) x[j] += x[k];").kernels()).hasSize(2);
  }

  @Test
  void launchesJoinOnlyIfEachThreadNeedsItsOwnResults() throws IOException {
    assertThat(map(I + "x[i] = 1;" + I + "y[i] = x[i];").kernels()).hasSize(1);
    assertThat(map(I + "x[i] = 1;" + I + "y[i] = x[i - 1];").kernels()).hasSize(2);
    assertThat(
            map(I + "x[i] = 1;" + I + J + "a[i][j] = 2;" + I + "y[i] = x[i] + a[i][i];").kernels())
        .extracting(MappedKernel::statements)
        .containsExactly(List.of("S1"), List.of("S0", "S2"));
    assertThat(map(I + "x[i] = 1;" + I + J + "a[i][j] = x[j];" + I + "y[i] = x[i];").kernels())
        .extracting(MappedKernel::statements)
        .containsExactly(List.of("S0", "S2"), List.of("S1"));
    assertThat(map(I + "x[i] = 1;" + I + J + "a[i][j] = x[j];" + I + "x[i] += a[i][i];").kernels())
        .as("the middle one needs the first, and the last needs it")
        .hasSize(3);
  }

  @Test
  void serialCodeBetweenParallelLoopsStaysOnTheDevice() throws IOException {
    Mapping mapping = map(I + J + "a[i][j] = i;" + I + "x[i] += x[i - 1] + a[i][1];");
    assertThat(mapping.notes()).contains("2 kernels", "serial code in one thread");
  }

  @Test
  void aNestWithoutParallelismIsNotMapped() throws IOException {
    assertThat(tryToMap(I + "x[i] += x[i - 1];")).isEmpty();
    assertThat(tryToMap(I + J + "x[0] += a[i][j];")).isEmpty();
  }
}
