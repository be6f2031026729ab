package dev.polyhedra.codegen.print.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.runtime.library.CFiles;
import dev.polyhedra.codegen.runtime.library.Library;
import dev.polyhedra.frontend.c.PlainSource;
import dev.polyhedra.frontend.interpreter.Interpreter;
import dev.polyhedra.frontend.interpreter.Memory;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bodies are written in C, for the lane {@code k}. That C, compiled as it is, is the oracle. */
class VectorPrinterTest {
  private static final String LIBRARY =
      "double sqrt(double), fabs(double), fmin(double, double), fmax(double, double),"
          + " floor(double); float sqrtf(float), fabsf(float), fmaxf(float, float); int abs(int);\n";
  private static final String PARAMETERS =
      "(long k, long n, double *d, double *e, double *dr, float *f, float *g, float *fr, int *i,"
          + " int *j, int *ir, long *l, long *lr, short *h, unsigned char *b, unsigned char *br)";

  /** The widest type, and a body. */
  private static final List<String> CASES =
      """
      F64 dr[k + n] = d[k] * e[n] - e[1 + k] / 3;
      F64 dr[k] = d[n];
      F64 double s = d[k]; long t; for (t = 0; t <= n; t++) s += d[t] * e[k + t]; dr[k] = -s;
      F64 dr[2 * k] = d[n * k] + e[70 - k] + d[b[k] / 2];
      F64 dr[k] = d[k] < e[k] ? d[k] : e[k]; dr[k + 70] = d[k] < e[k] ? e[k] : d[k];
      F64 dr[k] = d[k] <= e[k] ? d[k] : e[k]; dr[k + 70] = d[k] > e[n] ? e[n] : d[k];
      F32 float c = f[k]; if (g[k] < c) c = g[k]; if (g[k + 1] > c) c = g[k + 1]; fr[k] = c;
      I32 int c = i[k]; if (j[k] <= c) c = j[k]; ir[k] = c > j[n] ? c : j[n];
      U32 unsigned x = i[k], y = j[k]; ir[k] = (x < y ? x : y) * y - (x >> 3) + (y << n);
      I64 lr[k] = (l[k] > l[k + 1] ? l[k] : l[k + 1]) / 7 + k * n - l[k] % 5;
      F64 double x = d[k], y = 1; if (x > 0 && i[k] != 7) { x = -x; y = x; } else if (n > 1) y = 2; dr[k] = x + y;
      F64 double x = d[k], y = 1; if (x > 0) { x = -y / x; y = x; } else y = sqrt(-x); dr[k] = x + y;
      F32 float x = f[k]; if (k == n) { float y = x / 3; x = y + 1; } else x++; fr[k] = x;
      I32 int x = i[k]; if (x > 0 && x < 999) { int y = x * x; _Bool p = y > 9; x = y + p; } ir[k] = x;
      F64 if (d[k] > e[k]) dr[k] = d[k]; else ir[k] = i[k];
      F64 double s = 0; long t; for (t = 0; t <= k; t++) { double x = d[t]; s += x; } dr[k] = s;
      F64 dr[k] = f[k] * d[k] + i[k]; fr[k] = d[k] > 1 ? f[k] : g[k]; ir[k] = !(f[k] < g[k]) + b[k];
      F32 fr[k] = (float) (k + n) + (f[k] * 0.1 > h[k] ? 1 : f[k]); ir[k] = (int) (k + n) * 3;
      I32 ir[k] = i[k] < 1000 && i[k] > -1000 ? i[k] * 1000 : j[k] > 0 ? i[k] / j[k] : 0;
      I32 ir[k] = i[k] < 1000 && i[k] > -1000 ? i[k] * 1000 : ~i[k];
      F32 ir[k] = fabsf(f[k]) < 100 ? (int) f[k] : abs(i[k]);
      I32 _Bool p = i[k] > 0, q = f[k]; ir[k] = p == q ? p : n > 1 || q; br[k] = abs(j[k]) > 7;
      U8 br[k] = b[k] > b[k + 1] ? b[k] - b[k + 1] : b[k] * 3;
      I16 short x = h[k], y = h[k + n]; x = x < y ? x : y; br[k] = x + (y >> 2);
      F64 dr[k] = sqrt(d[k]) + fabs(e[k]); fr[k] = sqrtf(f[k]); dr[k + 70] = floor(d[k] * 3);
      F32 fr[k] = sqrtf(f[k]); fr[k + 70] = fmaxf(f[k] + 2, g[k]); dr[k] = sqrt(d[k]);
      F64 dr[k] = fmin(d[k] + 2, e[k]); dr[k + 70] = n > 1 ? fmax(d[k] + 2, e[n]) : e[k];
      F64 double *p = &d[k]; dr[k] = p[1];
      I64 lr[k] = (long) ((__int128) l[k] * l[k] >> 30);
      """
          .lines()
          .toList();

  @ParameterizedTest(name = "{0} {1}")
  @CsvSource({
    "gcc, -O2 -march=native -std=c89",
    "gcc, -O0 -fsanitize=undefined -fno-sanitize-recover=all",
    "clang-22, -O2 -march=native -std=c89"
  })
  void lanesComputeWhatScalarsDo(String compiler, String flags) throws IOException {
    Workbench.require(compiler);
    try (Workbench bench = new Workbench()) {
      Path source =
          bench.write(
              "lanes.c", allCases() + CFiles.text("/dev/polyhedra/codegen/print/c/lanes-user.c"));
      String all = flags + " -Wall -Wextra -pedantic -Werror -lm";
      assertThat(bench.run(compiler, source, all.split(" ")).out()).isEqualTo("done\n");
    }
  }

  @ParameterizedTest(name = "{0} {1}")
  @CsvSource({
    "gcc, -march=x86-64, 6, mulpd, xmm, minpd, sqrtpd",
    "gcc, -march=x86-64-v3, 6, vfmadd, ymm, vminpd, vsqrtpd",
    "gcc, -march=skylake-avx512, 12, vfmadd, zmm, vminpd, vsqrtpd",
    "clang-22, -march=x86-64, 6, mulpd, xmm, minpd, sqrtpd",
    "clang-22, -march=x86-64-v3, 6, vfmadd, ymm, vminpd, vsqrtpd",
    "clang-22, -march=skylake-avx512, 12, vfmadd, zmm, vminpd, vsqrtpd",
    "clang-22, --target=aarch64-linux-gnu, 12, fmla, \\.2d, fcmgt, fsqrt"
  })
  void eachTargetGetsItsInstructions(
      String compiler, String target, int rows, String fma, String vector, String min, String root)
      throws IOException {
    Workbench.require(compiler);
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "the compilers are not for x86-64");
    String others = "F64 dr[k] = sqrt(d[k] < e[k] ? d[k] : e[k]);";
    String code = support() + printed("tile", tile(rows)) + printed("others", others);
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("tile.c", code + "#pragma GCC diagnostic pop\n");
      String assembly = bench.assemble(compiler, source, "-O2", target);
      assertThat(count(assembly, fma + ".*" + vector)).isEqualTo(2 * rows);
      assertThat(count(assembly, "[xyz]mm.*\\(%r[sb]p\\)|\\(%rsp\\).*[xyz]mm|q\\d+, \\[sp"))
          .as("spills")
          .isZero();
      assertThat(count(assembly, min + ".*" + vector)).isOne();
      assertThat(count(assembly, root + ".*" + vector)).isOne();
    }
  }

  @ParameterizedTest(name = "{0} {1}")
  @CsvSource({
    "gcc, -march=x86-64-v3, vptest",
    "gcc, -march=skylake-avx512, vptestmd",
    "clang-22, -march=skylake-avx512, vptestmd"
  })
  void aSlowSideIsSkippedIfNoLaneTakesIt(String compiler, String target, String test)
      throws IOException {
    Workbench.require(compiler);
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "the compilers are not for x86-64");
    String body = "F64 double x = d[k]; if (x < e[k]) x = 1 / x; dr[k] = x;";
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("rare.c", support() + printed("rare", body));
      assertThat(bench.assemble(compiler, source, "-O2", target)).contains(test, "vdivpd");
    }
  }

  @Test
  void theInterpreterRunsAsManyLanesAsItsTargetHas() {
    for (int bytes : List.of(16, 64)) {
      Memory memory = new Memory();
      long address = memory.allocate(128);
      IrFunction function = function("f", "I32 ir[k] = k + 1;");
      List<Long> arguments = new ArrayList<>();
      function.parameters().forEach(parameter -> arguments.add(address));
      memory.store(Type.I32, address + bytes, BigInteger.ZERO);
      new Interpreter(List.of(function), memory).withVectors(bytes, 16).call("f", arguments);
      assertThat(memory.load(Type.I32, address + bytes - 4).intValue()).isEqualTo(bytes / 4);
      assertThat(memory.load(Type.I32, address + bytes).intValue()).isZero();
    }
  }

  private static long count(String text, String pattern) {
    return Pattern.compile(pattern).matcher(text).results().count();
  }

  /** Returns a tile of a matrix product, two vectors wide. */
  private static String tile(int rows) {
    StringBuilder loads = new StringBuilder("F64 long t;");
    StringBuilder sums = new StringBuilder("double x = e[32 * t + k], y = e[32 * t + 16 + k];");
    StringBuilder stores = new StringBuilder();
    for (int c = 0; c < 2 * rows; c++) {
      loads.append("double c%d = dr[%d + k];".formatted(c, 16 * c));
      sums.append("c%d += d[16 * t + %d] * %s;".formatted(c, c / 2, c % 2 == 0 ? "x" : "y"));
      stores.append("dr[%d + k] = c%d;".formatted(16 * c, c));
    }
    return loads + "for (t = 0; t <= n; t++) {" + sums + "}" + stores;
  }

  private static String support() throws IOException {
    return new Library(Library.USUAL_PREFIX)
            .text(Library.Part.COMMON, Library.Part.WARNINGS, Library.Part.VECTORS)
        + "POLYHEDRA_QUIET\n";
  }

  private static String allCases() throws IOException {
    StringBuilder text = new StringBuilder(support() + LIBRARY);
    StringBuilder checks = new StringBuilder("#define CASES");
    for (int n = 0; n < CASES.size(); n++) {
      String[] parts = CASES.get(n).split(" ", 2);
      text.append("__extension__ static void scalar" + n + PARAMETERS + "{" + parts[1] + "}\n");
      text.append(printed("vector" + n, CASES.get(n)));
      checks.append(" CHECK(" + n + ", " + Type.valueOf(parts[0]).bytes() + ")");
    }
    return text + "#pragma GCC diagnostic pop\n" + checks + "\n";
  }

  private static String printed(String name, String row) {
    Lines out = new Lines();
    String prefix = Library.USUAL_PREFIX;
    new FunctionPrinter(function(name, row), prefix, new Directives(prefix), out)
        .print(FunctionPrinter.Role.EXPORTED);
    return out.toString();
  }

  /** Returns a function whose body is one loop over lanes. */
  private static IrFunction function(String name, String row) {
    String[] parts = row.split(" ", 2);
    String source = LIBRARY + "void f" + PARAMETERS + "{" + parts[1] + "}";
    IrFunction scalar = PlainSource.functions(source).get("f");
    List<Variable> parameters = scalar.parameters();
    List<Stmt> body = new ArrayList<>(new CountedLoops().statements(scalar.body()));
    body.removeIf(s -> s instanceof Stmt.Declare d && d.variable().name().equals("t"));
    Stmt loop = Stmt.For.lanes(parameters.get(0), Type.valueOf(parts[0]), body);
    List<Variable> rest = parameters.subList(1, parameters.size());
    return new IrFunction(name, rest, Type.VOID, List.of(loop), scalar.position());
  }

  /** Lowers each {@code for (t = a; t <= b; t++)}. */
  private static final class CountedLoops extends Rewriter {
    @Override
    public Stmt statement(Stmt statement) {
      if (!(statement instanceof Stmt.Loop loop)) {
        return super.statement(statement);
      }
      Stmt.Assign start = (Stmt.Assign) loop.setup().get(0);
      Expr last = ((Expr.Binary) loop.condition()).right();
      Stmt.For.Mode serial = Stmt.For.Mode.SERIAL;
      return new Stmt.For(
          start.variable(), start.value(), last, 1, serial, loop.body(), loop.origin());
    }
  }
}
