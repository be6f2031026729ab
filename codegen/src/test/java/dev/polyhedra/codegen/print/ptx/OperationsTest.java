package dev.polyhedra.codegen.print.ptx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.simulator.Device;
import dev.polyhedra.simulator.Dim;
import dev.polyhedra.simulator.LoadedModule;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each operation of C gives, on the simulator, the bits that gcc's code gives. */
class OperationsTest {
  private static final int THREADS = 128;
  private static final Map<Type, String> TYPES =
      new EnumMap<>(
          Map.ofEntries(
              Map.entry(Type.BOOL, "_Bool"),
              Map.entry(Type.I8, "signed char"),
              Map.entry(Type.U8, "unsigned char"),
              Map.entry(Type.I16, "short"),
              Map.entry(Type.U16, "unsigned short"),
              Map.entry(Type.I32, "int"),
              Map.entry(Type.U32, "unsigned"),
              Map.entry(Type.I64, "long"),
              Map.entry(Type.U64, "unsigned long"),
              Map.entry(Type.F32, "float"),
              Map.entry(Type.F64, "double")));

  /** Expressions in a and b, between semicolons. */
  private static final String FOR_ALL =
      "a + b; a - b; a * b; -a; !a; a < b; a <= b; a > b; a >= b; a == b; a != b; !(a < b); a && b;"
          + " a || b; a < b ? a : b; a ? a > b : a == b; a * b + a; a - b * b; a / 4; a / 3; a * 0.1";

  private static final String FOR_INTEGERS =
      "~a; a & b; a | b; a ^ b; a & 0xf0; a & -8; a << 3; a >> 5; a << (b & 31); a >> (b & 31);"
          + " (a + 0l) << (b & 63); (a + 0l) >> (b & 63); (long) a * b; b && b != -1 ? a / b : 0;"
          + " b && b != -1 ? a % b : 0; b ? (long) (int) a / b : 0; a / 7; a % 7; a / -10; a % -10;"
          + " a % 16; a / -16; a / 1; a % 1; a / 6700417u; a / 0x7fffffffffffffff;"
          + " a % 0x100000001; a / 0xfffffffffffffff1; a / 0x8000000000000000; a < 0; a > 200;"
          + " a + 1ul > a; (short) (a + 1) > a; a == -1; abs((short) a); labs(a | 1); llabs(a | 1)";

  /** With F for the suffix of a function's float form. */
  private static final String FOR_REALS =
      "a / b; a + 0; 0 - a; a * -0.0f; a / 0x1p-127f; a / 0x1p-140f; a / 0x1p1023; a + 1e-45f;"
          + " a + 16777217; a * (1.0f / 3); a + 4.9e-324; sqrtF(a); fabsF(a); floorF(a); ceilF(a);"
          + " truncF(a); rintF(a); nearbyintF(a); roundF(a); lrintF(a); llrintF(a); lroundF(a);"
          + " llroundF(a); copysignF(a, b); fminF(a, b); fmaxF(a, b); fdimF(a, b);"
          + " fmaF(a, b, -(a * b)); fmodF(a, b); remainderF(a, b); nextafterF(a, b); logbF(a);"
          + " ilogbF(a); ldexpF(a, i - 2200); scalbnF(a, -i); scalblnF(a, (i - 2000) * i);"
          + " !!__builtin_isnan(a); !!__builtin_isfinite(a); __builtin_isinf_sign(a)";

  private static final String PROTOTYPES =
      """
      T sqrtF(T), fabsF(T), floorF(T), ceilF(T), truncF(T), rintF(T), nearbyintF(T), roundF(T);
      T copysignF(T, T), fminF(T, T), fmaxF(T, T), fdimF(T, T), fmaF(T, T, T), fmodF(T, T);
      T remainderF(T, T), nextafterF(T, T), logbF(T);
      """;

  /** Declared as a system header would, which tells the reader that these are the library's. */
  private static final String SYSTEM_PROTOTYPES =
      """
      # 1 "math.h" 1 3
      T ldexpF(T, int), scalbnF(T, int), scalblnF(T, long); int ilogbF(T), abs(int);
      long lrintF(T), lroundF(T), labs(long); long long llrintF(T), llroundF(T), llabs(long long);
      # 1 "operations.c" 2
      """;

  private record Case(String expression, Type result) {}

  @ParameterizedTest
  @EnumSource(names = {"BOOL", "I8", "U8", "I16", "U16", "I32", "U32", "I64", "U64", "F32", "F64"})
  void givesTheBitsOfGcc(Type type, @TempDir Path folder) throws Exception {
    List<Case> cases = cases(type);
    List<Long> a = new ArrayList<>();
    List<Long> b = new ArrayList<>();
    fill(type, a, b);
    byte[] left = Samples.bytes(type, a);
    byte[] right = Samples.bytes(type, b);
    String source = source(type, cases);
    byte[] expected = byGcc(source, cases, a.size(), left, right, folder);

    String ptx = print(source);
    Device device = new Device();
    LoadedModule module = device.load(ptx);
    long leftAddress = device.upload(left);
    long rightAddress = device.upload(right);
    for (int c = 0; c < cases.size(); c++) {
      Type result = cases.get(c).result();
      int bytes = a.size() * result.bytes();
      long out = device.allocate(bytes);
      var kernel = module.kernel(Symbols.entry("f" + c));
      device.launch(
          kernel, Dim.of(a.size() / THREADS), Dim.of(THREADS), leftAddress, rightAddress, out);
      byte[] actual = device.read(out, bytes);
      byte[] wanted = Arrays.copyOfRange(expected, 8 * c * a.size(), 8 * c * a.size() + bytes);
      for (int i = 0; i < a.size(); i++) {
        if (!Samples.text(result, actual, i).equals(Samples.text(result, wanted, i))) {
          assertThat(Samples.text(result, actual, i))
              .as(
                  "%s of %s, %s",
                  cases.get(c), Samples.text(type, left, i), Samples.text(type, right, i))
              .isEqualTo(Samples.text(result, wanted, i));
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"BOOL", "I8", "U16", "I32", "I64", "U64", "F32", "F64"})
  void isAcceptedByPtxas(Type type, @TempDir Path folder) throws Exception {
    String ptx = print(source(type, cases(type)));
    assertThat(Assembler.assemble(ptx, Architecture.DEFAULT, folder, "-O0").code()).isNotEmpty();
  }

  private static String print(String source) {
    return new PtxPrinter(Architecture.DEFAULT, false, false).print(Ir.fromC(source, THREADS));
  }

  private static List<Case> cases(Type type) {
    List<Case> cases = new ArrayList<>();
    String all = FOR_ALL + "; " + (type.isFloating() ? FOR_REALS : FOR_INTEGERS);
    for (String expression : all.replace("F(", type == Type.F32 ? "f(" : "(").split("; ", -1)) {
      cases.add(new Case(expression, type.isFloating() ? Type.F64 : Type.I64));
    }
    for (Map.Entry<Type, String> target : TYPES.entrySet()) {
      // Compilers differ on unsigned values from 2^64 on, and on NaN.
      boolean limited = type.isFloating() && target.getKey() == Type.U64;
      String value = limited ? "(a < 0x1p64 ? a : 0)" : "a";
      cases.add(new Case(value, target.getKey()));
      cases.add(new Case("(" + target.getValue() + ") " + value, Type.F64));
    }
    return cases;
  }

  /** Pairs each edge value with each, and goes on with random ones to fill some blocks. */
  private static void fill(Type type, List<Long> a, List<Long> b) {
    for (long left : Samples.edges(type)) {
      for (long right : Samples.edges(type)) {
        a.add(left);
        b.add(right);
      }
    }
    Random random = new Random(5);
    for (int count = (a.size() / THREADS + 5) * THREADS; a.size() < count; ) {
      a.add(Samples.random(type, random));
      b.add(Samples.random(type, random));
    }
  }

  private static String source(Type type, List<Case> cases) {
    String prototypes = "# 1 \"operations.c\"\n" + PROTOTYPES + SYSTEM_PROTOTYPES;
    StringBuilder source = new StringBuilder();
    source.append(prototypes.replace("F(", "(").replace("T", "double"));
    source.append(prototypes.replace("F(", "f(").replace("T", "float"));
    for (int c = 0; c < cases.size(); c++) {
      source.append(
          "void f%d(long i, %s *x, %2$s *y, %s *out) { %2$s a = x[i], b = y[i]; out[i] = %s; }\n"
              .formatted(
                  c, TYPES.get(type), TYPES.get(cases.get(c).result()), cases.get(c).expression()));
    }
    return source.toString();
  }

  /** Returns the results, with room for 8 bytes an element in each case. */
  private static byte[] byGcc(
      String source, List<Case> cases, int count, byte[] left, byte[] right, Path folder)
      throws IOException {
    StringBuilder calls = new StringBuilder();
    for (int c = 0; c < cases.size(); c++) {
      calls.append("f%d(i, (void *) x, (void *) y, (void *) out[%1$d]);\n".formatted(c));
    }
    String main =
        """
        #include <stdio.h>
        long x[COUNT], y[COUNT], out[CASES][COUNT];
        int main(void) {
          fread(x, 1, sizeof x, fopen(FOLDER "/x", "rb"));
          fread(y, 1, sizeof y, fopen(FOLDER "/y", "rb"));
          for (long i = 0; i < COUNT; i++) { %s }
          fwrite(out, 1, sizeof out, stdout);
        }
        """
            .formatted(calls);
    Files.write(folder.resolve("x"), left);
    Files.write(folder.resolve("y"), right);
    try (Workbench bench = new Workbench()) {
      Path file = bench.write("operations.c", source + main);
      String[] flags = {
        "-w",
        "-fwrapv",
        "-fno-builtin",
        "-lm",
        "-DCOUNT=" + count,
        "-DCASES=" + cases.size(),
        "-DFOLDER=\"" + folder + "\""
      };
      return bench.run("gcc", file, flags).out().getBytes(StandardCharsets.ISO_8859_1);
    }
  }
}
