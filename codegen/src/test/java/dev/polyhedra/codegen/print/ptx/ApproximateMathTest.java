package dev.polyhedra.codegen.print.ptx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.simulator.Device;
import dev.polyhedra.simulator.Dim;
import dev.polyhedra.simulator.LoadedModule;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The bounds that docs/gpu.md states. The true values are those of the C library's {@code long
 * double} functions, which have 11 more bits.
 */
class ApproximateMathTest {
  private static final int THREADS = 128;
  private static final int RANDOM_BLOCKS = 100;

  /**
   * Prints each true value as the nearest one of type T, and the rest in units of its last place.
   */
  private static final String REFERENCE =
      """
      #include <math.h>
      #include <stdio.h>
      int main(void) {
        FILE *in = fopen(INPUT, "r");
        int digits = sizeof(T) == 4 ? 24 : 53, least = sizeof(T) == 4 ? -126 : -1022;
        for (double a, b; fscanf(in, "%la %la", &a, &b) == 2;) {
          long double exact = CALL;
          double answer[2] = {(T) exact, 0};
          if (isfinite(answer[0]) && exact != 0) {
            int exponent = ilogbl(exact) < least ? least : ilogbl(exact);
            answer[1] = ldexpl(exact - answer[0], digits - 1 - exponent);
          }
          fwrite(answer, sizeof answer, 1, stdout);
        }
      }
      """;

  @ParameterizedTest
  @CsvSource({
    "exp, 1", "log, 1", "pow, 2", "sin, 1", "cos, 1",
    "expf, 1", "logf, 1", "powf, 1", "sinf, 1", "cosf, 1"
  })
  void staysWithinItsBound(String function, double ulps) throws IOException {
    String family = MathLibrary.family(function);
    Type type = function.equals(family) ? Type.F64 : Type.F32;
    List<double[]> arguments = arguments(family, type);
    double[] actual = onSimulator(function, type, arguments);
    ByteBuffer reference = reference(family, type, arguments);
    for (int i = 0; i < actual.length; i++) {
      double nearest = reference.getDouble();
      double rest = reference.getDouble();
      boolean isSpecial = !Double.isFinite(nearest) || (nearest == 0 && rest == 0);
      double error = Math.abs((actual[i] - nearest) / ulp(type, nearest, rest) - rest);
      if (isSpecial ? Double.compare(actual[i], nearest) != 0 : !(error < ulps)) {
        String call = function + Arrays.toString(arguments.get(i));
        assertThat(actual[i]).as("%s is off by %s ulps", call, error).isEqualTo((Double) nearest);
      }
    }
  }

  /** Returns the unit in the last place of the true value, which may be just below a power of 2. */
  private static double ulp(Type type, double nearest, double rest) {
    boolean below = Math.signum(nearest) * rest < 0;
    return type == Type.F32
        ? Math.ulp(below ? Math.nextDown((float) Math.abs(nearest)) : (float) nearest)
        : Math.ulp(below ? Math.nextDown(Math.abs(nearest)) : nearest);
  }

  private static List<double[]> arguments(String family, Type type) {
    List<double[]> arguments = new ArrayList<>();
    for (long a : Samples.edges(Type.F64)) {
      for (long b : family.equals("pow") ? Samples.edges(Type.F64) : List.of(0L)) {
        arguments.add(new double[] {Double.longBitsToDouble(a), Double.longBitsToDouble(b)});
      }
    }
    // The double nearest to a multiple of pi/2, and the ends of exp's range.
    double[] hard = {
      6381956970095103L * 0x1p797, 709.782712893384, 709.7827128933841, -745.13, 88.72283, 88.72284
    };
    for (double value : hard) {
      arguments.add(new double[] {value, 1});
    }
    Random random = new Random(3);
    for (int count = (arguments.size() / THREADS + RANDOM_BLOCKS) * THREADS;
        arguments.size() < count; ) {
      arguments.add(draw(family, type == Type.F32 ? 150 : 1075, random));
    }
    for (double[] pair : type == Type.F32 ? arguments : List.<double[]>of()) {
      pair[0] = (float) pair[0];
      pair[1] = (float) pair[1];
    }
    return arguments;
  }

  private static double[] draw(String family, int exponents, Random random) {
    double any = Math.scalb(random.nextDouble(), random.nextInt(-exponents, exponents));
    double logarithm = random.nextDouble(-0.7, 0.7) * exponents;
    double nearOne =
        1 + Math.scalb(random.nextDouble(-0.5, 1), -random.nextInt(3) * random.nextInt(20));
    double turns = Math.rint(Math.scalb(random.nextDouble(), random.nextInt(45))) * (Math.PI / 2);
    int kind = random.nextInt(4);
    double x =
        switch (family) {
          case "exp" -> kind < 2 ? logarithm : random.nextGaussian();
          case "log", "pow" -> kind < 2 ? any : nearOne;
          default -> kind == 0 ? any : kind == 1 ? turns : logarithm / 20;
        };
    double y = logarithm / Math.log(x);
    return family.equals("pow") && kind == 3
        ? new double[] {-x, Math.rint(y)}
        : new double[] {x, y};
  }

  private static double[] onSimulator(String function, Type type, List<double[]> arguments) {
    boolean binary = function.startsWith("pow");
    String source =
        "T F(%s); void f(long i, double *x, double *out) { out[i] = F(%s); }"
            .formatted(binary ? "T, T" : "T", binary ? "x[2 * i], x[2 * i + 1]" : "x[2 * i]")
            .replace("T", type == Type.F32 ? "float" : "double")
            .replace("F", function);
    Device device = new Device();
    LoadedModule module =
        device.load(
            new PtxPrinter(Architecture.DEFAULT, true, true).print(Ir.fromC(source, THREADS)));
    long in = device.upload(arguments.stream().flatMapToDouble(Arrays::stream).toArray());
    long out = device.allocate(8L * arguments.size());
    Dim grid = Dim.of(arguments.size() / THREADS);
    device.launch(module.kernel(Symbols.entry("f")), grid, Dim.of(THREADS), in, out);
    return device.readDoubles(out, arguments.size());
  }

  private static ByteBuffer reference(String family, Type type, List<double[]> arguments)
      throws IOException {
    StringBuilder lines = new StringBuilder();
    for (double[] pair : arguments) {
      lines.append(Double.toHexString(pair[0]) + " " + Double.toHexString(pair[1]) + "\n");
    }
    try (Workbench bench = new Workbench()) {
      String[] flags = {
        "-lm",
        "-DT=" + (type == Type.F32 ? "float" : "double"),
        // glibc's powl gives infinity for (-infinity, -2^63).
        "-DCALL=" + (family.equals("pow") ? "isinf(a) ? pow(a, b) : powl(a, b)" : family + "l(a)"),
        "-DINPUT=\"" + bench.write("input", lines.toString()) + "\""
      };
      String bytes = bench.run("gcc", bench.write("reference.c", REFERENCE), flags).out();
      return ByteBuffer.wrap(bytes.getBytes(StandardCharsets.ISO_8859_1))
          .order(ByteOrder.LITTLE_ENDIAN);
    }
  }
}
