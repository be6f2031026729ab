package dev.polyhedra.codegen.print.ptx;

import static dev.polyhedra.codegen.print.ptx.Ir.assign;
import static dev.polyhedra.codegen.print.ptx.Ir.binary;
import static dev.polyhedra.codegen.print.ptx.Ir.constant;
import static dev.polyhedra.codegen.print.ptx.Ir.declare;
import static dev.polyhedra.codegen.print.ptx.Ir.element;
import static dev.polyhedra.codegen.print.ptx.Ir.kernel;
import static dev.polyhedra.codegen.print.ptx.Ir.load;
import static dev.polyhedra.codegen.print.ptx.Ir.loop;
import static dev.polyhedra.codegen.print.ptx.Ir.read;
import static dev.polyhedra.codegen.print.ptx.Ir.store;
import static dev.polyhedra.codegen.print.ptx.Ir.thread;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.frontend.c.PlainSource;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.simulator.Device;
import dev.polyhedra.simulator.Dim;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the text promises besides results: targets, fusion, names, memory, and refusals. */
class PtxPrinterTest {
  private static final PtxPrinter EXACT = new PtxPrinter(Architecture.DEFAULT, false, false);
  private static final String SUMS =
      """
      void f(long i, float *x, double *y) {
        x[i] = x[32] * x[33] + x[34];
        y[i] = y[32] * y[33] - y[34];
        y[i + 1] = y[35] - y[36] * y[33];
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void ptxasTakesEachTarget(Architecture architecture) throws Exception {
    String ptx = new PtxPrinter(architecture, false, false).print(List.of(reversal()));
    assertThat(ptx).contains("\n.target " + architecture.target() + "\n");
    assertThat(Architecture.named(architecture.target())).isEqualTo(architecture);
    assertThat(Assembler.assemble(ptx, architecture, folder).report())
        .contains("0 bytes stack frame, 0 bytes spill stores", "256 bytes smem");
  }

  @Test
  void anUnknownTargetIsRefusedWithTheChoices() {
    assertThatThrownBy(() -> Architecture.named("sm_52"))
        .hasMessageStartingWith("unknown GPU architecture 'sm_52'; choose from sm_75, sm_80, ");
  }

  @Test
  void ptxasCannotFuseWhatIsNotContracted() throws Exception {
    String ptx = EXACT.print(Ir.fromC(SUMS, 1));
    assertThat(fusesByItself(ptx)).isFalse();
    assertThat(fusesByItself(ptx.replace(".rn", ""))).as("without .rn").isTrue();
  }

  /** Returns whether forbidding ptxas to fuse changes the instructions. */
  private boolean fusesByItself(String ptx) throws Exception {
    return !Arrays.equals(
        Assembler.assemble(ptx, Architecture.DEFAULT, folder, "--fmad=true").instructions(),
        Assembler.assemble(ptx, Architecture.DEFAULT, folder, "--fmad=false").instructions());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void productsAreFusedOnlyWhenAsked(boolean contract) {
    float[] x = new float[35];
    double[] y = new double[37];
    Arrays.fill(x, 0.1f);
    Arrays.fill(y, 0.1);
    x[34] = -(0.1f * 0.1f);
    y[34] = 0.1 * 0.1;
    y[35] = 0.1 * 0.1;
    Device device = new Device();
    long floats = device.upload(x);
    long doubles = device.upload(y);
    String ptx = new PtxPrinter(Architecture.DEFAULT, contract, false).print(Ir.fromC(SUMS, 1));
    launch(device, ptx, "f", 1, floats, doubles);
    double error = Math.fma(0.1, 0.1, -y[34]);
    assertThat(device.readFloats(floats, 1))
        .containsExactly(contract ? Math.fma(0.1f, 0.1f, x[34]) : 0);
    assertThat(device.readDoubles(doubles, 2))
        .containsExactly(contract ? error : 0, contract ? -error : 0);
  }

  @Test
  void theSideThatIsNotChosenIsNotEvaluated() {
    String source =
        """
        void f(long i, int n, int *a, int *out) {
          out[i] = (i < n ? a[i] : -1) + (i < n && a[i] > 5) + 10 * (i >= n || a[i] > 5)
              + (n > i ? 600 / (n - (int) i) : 0);
        }
        """;
    Device device = new Device();
    long out = device.allocate(12);
    launch(
        device, EXACT.print(Ir.fromC(source, 3)), "f", 3, 2, device.upload(new int[] {4, 7}), out);
    assertThat(device.readInts(out, 3)).containsExactly(304, 618, 9);
  }

  @Test
  void parametersOfEachTypeArrive() {
    String source =
        """
        void f(long i, _Bool a, signed char b, unsigned short c, unsigned d, float e, double *out) {
          b += 1;
          out[0] = a; out[1] = b; out[2] = c; out[3] = d; out[4] = e;
        }
        """;
    Device device = new Device();
    long out = device.allocate(40);
    String ptx = EXACT.print(Ir.fromC(source, 1));
    launch(device, ptx, "f", 1, (byte) 1, (byte) -3, (short) -1, -1, 0.5f, out);
    assertThat(device.readDoubles(out, 5)).containsExactly(1, -2, 65535, 4294967295.0, 0.5);
  }

  @Test
  void addressesReachPastFourGibibytes() {
    String source =
        "void f(long i, int n, char (*a)[n]) { a[i + 70000][i] = 1 + i; a[0][i + (5l << 30)] = 3; }";
    Device device = new Device();
    long a = device.allocate(6L << 30);
    launch(device, EXACT.print(Ir.fromC(source, 2)), "f", 2, 70000, a);
    assertThat(device.read(a + 70001L * 70000 + 1, 1)).containsExactly(2);
    assertThat(device.read(a + (5L << 30), 2)).containsExactly(3, 3);
  }

  @Test
  void threadsMeetInSharedMemory() {
    float[] values = new float[64];
    float[] reversed = new float[64];
    for (int i = 0; i < 64; i++) {
      values[i] = i;
      reversed[i] = 63 - i;
    }
    Device device = new Device();
    long out = device.allocate(256);
    String ptx = EXACT.print(List.of(reversal()));
    launch(device, ptx, "reverse", 16, device.upload(values), out);
    assertThat(device.readFloats(out, 64)).isEqualTo(reversed);
    assertThat(PtxPrinter.sharedBytes(reversal())).isEqualTo(256);
    assertThat(ptx)
        .contains(".reqntid 16, 1, 1", "ld.global.nc.f32", "st.global.v4.f32")
        .containsPattern("st.shared.f32 \\[%r\\d+\\+192]")
        .doesNotContain(".local", "bra");
  }

  /** Reverses 64 floats with 16 threads, through a local pointer and a shared array. */
  private static GpuKernel reversal() {
    Variable in = Variable.local("in", Type.POINTER);
    Variable out = Variable.local("out", Type.POINTER);
    Variable mine = Variable.local("mine", Type.POINTER);
    Variable tile = Variable.local("tile", Type.OPAQUE).mark(Variable.Trait.SHARED);
    Variable c = Variable.local("c", Type.I64);
    Expr first = binary(thread(0), Operator.MULTIPLY, constant(4));
    List<Stmt> body = new ArrayList<>(List.of(declare(tile, Type.F32, 64), declare(mine)));
    body.add(assign(mine, element(out, Type.F32, binary(constant(60), Operator.SUBTRACT, first))));
    body.add(
        loop(
            c,
            thread(0),
            constant(63),
            16,
            List.of(store(tile, read(c), load(in, Type.F32, read(c))))));
    body.add(new Stmt.Barrier(Origin.NONE));
    List<Variable> four = new ArrayList<>();
    List<Expr> backwards = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      four.add(Variable.local("v", Type.F32));
      body.add(declare(four.get(i)));
      backwards.add(0, read(four.get(i)));
    }
    body.add(new Stmt.LoadWide(four, element(tile, Type.F32, first), Origin.NONE));
    body.add(new Stmt.StoreWide(read(mine), backwards, Origin.NONE));
    return kernel("reverse", 16, List.of(in, out), body);
  }

  @ParameterizedTest
  @CsvSource({"4, false", "100, true"})
  void anArrayIsInRegistersIfItsLoopsUnroll(int length, boolean inMemory) {
    Variable out = Variable.local("out", Type.POINTER);
    Variable squares = Variable.local("squares", Type.OPAQUE);
    Variable c = Variable.local("c", Type.I64);
    Stmt fill = store(squares, read(c), binary(read(c), Operator.MULTIPLY, read(c)));
    List<Stmt> body =
        List.of(
            declare(squares, Type.I64, length),
            loop(c, constant(0), constant(length - 1), 1, List.of(fill)),
            store(out, constant(0), load(squares, Type.I64, constant(3))));
    String ptx = EXACT.print(List.of(kernel("f", 1, List.of(out), body)));
    Device device = new Device();
    long result = device.allocate(8);
    launch(device, ptx, "f", 1, result);
    assertThat(device.readLongs(result, 1)).containsExactly(9);
    assertThat(ptx.contains(".local")).isEqualTo(inMemory);
  }

  @Test
  void constantDivisorsNeedNoWideDivision() {
    String source = "void f(long i, long *a, unsigned long *b) { a[i] = a[i] / 7 + b[i] % 10; }";
    assertThat(EXACT.print(Ir.fromC(source, 1)))
        .contains("mul.hi.u64")
        .doesNotContain("div.", "rem.");
  }

  @Test
  void anyNameStaysAName() throws Exception {
    List<String> names =
        List.of(
            "WARP_SZ",
            "A7",
            "_",
            "%tid",
            "a#b",
            "x\n}",
            "gr\u00f6\u00dfe",
            "result",
            "a",
            "a_2",
            "polyhedra_a",
            "polyhedra$$a",
            "");
    List<GpuKernel> kernels = new ArrayList<>();
    for (String name : names) {
      Variable out = Variable.local(name, Type.POINTER);
      Variable c = Variable.local(name, Type.I64);
      Variable last = Variable.local(name, Type.I64);
      Stmt body = loop(c, constant(0), read(last), 1, List.of(store(out, constant(0), read(c))));
      kernels.add(kernel(name, 1, List.of(out, last), List.of(body)));
    }
    String ptx = EXACT.print(kernels);
    for (String name : names) {
      Device device = new Device();
      long out = device.allocate(8);
      launch(device, ptx, name, 1, out, 5L);
      assertThat(device.readLongs(out, 1)).containsExactly(5);
    }
    assertThat(Assembler.assemble(ptx, Architecture.DEFAULT, folder).report())
        .contains("'polyhedra_a'", "'polyhedra$$A7'");
  }

  @Test
  void ptxasTakesTheApproximateFunctionsWithoutSpills() throws Exception {
    String source =
        """
        double pow(double, double), sin(double), cos(double), log(double), exp(double);
        float expf(float), logf(float);
        void f(long i, double *x) {
          x[i] = pow(sin(x[i]), cos(x[i])) + exp(log(x[i])) + expf(logf(x[i]));
        }
        """;
    String ptx = new PtxPrinter(Architecture.DEFAULT, false, true).print(Ir.fromC(source, 1024));
    assertThat(Assembler.assemble(ptx, Architecture.DEFAULT, folder).report())
        .contains("__polyhedra_pow")
        .doesNotContainPattern("[1-9]\\d* bytes (spill|stack)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          exp(x[i])               | it calls exp, which the GPU cannot round | true
          exp(x[i]) + erf(x[i])   | it calls erf, which the GPU does not have | false
          sine(x[i], 1)           | it calls sine, which the GPU does not have | false
          sqrtl(x[i])             | it computes with long double | false
          (__int128) i * i        | it computes with integers of 128 bits | false
          (long) x                | it has a conversion between a pointer | false
          x == y                  | it computes with the value of a pointer | false
          (i ? x : y)[i]          | it computes with the value of a pointer | false
          *(volatile double *) x  | it has | false
          """)
  void obstaclesAreNamed(String value, String description, boolean approximable) {
    String source =
        """
        double exp(double), erf(double), sine(double, int); long double sqrtl(long double);
        double sine(double x, int quarters) { return x; }
        void f(long i, double *x, double *y) { y[i] = %s; }
        """
            .formatted(value);
    List<Stmt> body = PlainSource.functions(source).get("f").body();
    PtxPrinter.Obstacle obstacle = EXACT.obstacle(body).orElseThrow();
    assertThat(obstacle.description()).startsWith(description);
    assertThat(obstacle.needsApproximateMath()).isEqualTo(approximable);
    assertThat(obstacle.position().line()).isEqualTo(3);
    PtxPrinter approximate = new PtxPrinter(Architecture.DEFAULT, false, true);
    assertThat(approximate.obstacle(body).isEmpty()).isEqualTo(approximable);
    assertThatThrownBy(() -> EXACT.print(Ir.fromC(source, 1))).hasMessageContaining(description);
  }

  @Test
  void longDoubleIsAnObstacle() {
    Stmt statement = assign(Variable.local("x", Type.F80), new Expr.Real(Type.F80, "1"));
    assertThat(EXACT.obstacle(List.of(statement)).orElseThrow().description())
        .startsWith("it computes with long double");
  }

  private static void launch(
      Device device, String ptx, String function, int threads, Object... arguments) {
    device.launch(
        device.load(ptx).kernel(Symbols.entry(function)), Dim.of(1), Dim.of(threads), arguments);
  }
}
