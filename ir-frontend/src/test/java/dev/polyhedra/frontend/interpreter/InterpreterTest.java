package dev.polyhedra.frontend.interpreter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.frontend.Sources;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterpreterTest {
  private static final String[] INTEGERS =
      ("_Bool,signed char,unsigned char,short,unsigned short,int,unsigned,long,unsigned long")
          .split(",");
  private static final String[] REALS = {"float", "double", "long double"};
  private static final String[] WHOLE_NUMBERS =
      "0 1 2 3 7 31 200 40000 16777217 2147483647 4294967295u 9007199254740993 0x8000008000000001"
          .split(" ");
  private static final String[] FRACTIONS =
      "0.0 0.1 0.1f 0.1L 2.5 1e-40f 3e38f 5e-324 1e308 1e-4940L 1e4930L 0x1.8p-70L 1.1e19L"
          .split(" ");

  private final Random random = new Random(11);

  @Test
  void randomExpressionsGiveTheBitsThatGccGives(@TempDir Path folder) throws IOException {
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "long double is the x87's");
    StringBuilder source = new StringBuilder("#include <math.h>\n#include <stdio.h>\n");
    for (int i = 0; i < 600; i++) {
      // A NaN's sign and payload are not fixed, and a long double holds every other result.
      source.append(
          "void f%d(long double *out) { for (;;) { *out = %s; if (*out != *out) *out = 42; break; } }\n"
              .formatted(i, random.nextBoolean() ? integer(3) : real(3)));
    }
    StringBuilder main = new StringBuilder("int main(void) { long double out;\n");
    List<String> expected = new ArrayList<>();
    for (IrFunction function : Sources.read(source.toString())) {
      Memory memory = new Memory();
      long out = memory.allocate(16);
      try {
        new Interpreter(List.of(function), memory).call(function.name(), List.of(out));
      } catch (Fault undefined) {
        continue;
      }
      expected.add(function.name() + " " + HexFormat.of().formatHex(memory.bytes(out), 0, 10));
      main.append("%1$s(&out); show(\"%1$s\", &out);\n".formatted(function.name()));
    }
    source.append(
        """
        void show(const char *name, void *bytes) {
          printf("%s ", name);
          for (int i = 0; i < 10; i++) printf("%02x", ((unsigned char *) bytes)[i]);
          puts("");
        }
        """);
    assertThat(expected).hasSizeGreaterThan(300);
    List<String> printed = Sources.run(source + "" + main + "}\n", folder).lines().toList();
    for (int i = 0; i < expected.size(); i++) {
      int line = 2 + Integer.parseInt(expected.get(i).split(" ")[0].substring(1));
      assertThat(expected.get(i)).as(source.toString().split("\n")[line]).isEqualTo(printed.get(i));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          return 2147483647 + n;                | overflows
          return (-2147483647 - n) % -n;        | overflows
          return 5 / (n - 1);                   | divides by zero
          return 1u << (n + 31);                | shifts by 32
          return 1e10 * n;                      | does not fit the type i32
          int a[2]; a[n + 1] = 0;               | outside of every object
          int unset; return unset;              | unset is read before it has a value
          return f(n);                          | calls nest more than 64 deep
          __asm__("nop");                       | cannot run
          """)
  void whatHasNoMeaningIsAFault(String body, String message) {
    assertThatThrownBy(() -> call(body)).isInstanceOf(Fault.class).hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int s = 0; do { s += 10; continue; } while (--n > 0); return s;                    | 10
          int s = 0; for (int i = 0; i < 9; i++) { if (i == 4) break; s += i; } return s;    | 6
          int i = 3, s = 0; while (i-- > 0) s = 10 * s + i; return 10 * s + i;               | 2099
          int x = 1, *p = &x; *p = 258; return x + *(unsigned char *) p;                     | 260
          int a[n + 1][n + 2]; a[1][0] = 5; return ((int *) a)[3];                           | 5
          struct { int x[3]; } s[9]; return (s + n) - (s + 5);                               | -4
          static int calls; return ++calls < 3 ? f(n) : calls;                               | 3
          """)
  void statementsRunAsInC(String body, int result) {
    assertThat(call(body).intValue()).isEqualTo(result);
  }

  @Test
  void endlessLoopRunsOutOfBudget() {
    assertThatThrownBy(() -> Budget.within(100_000, () -> call("for (;;) {}")))
        .isInstanceOf(BudgetExceededException.class);
  }

  @Test
  void loweredProgramFallsBackIfItGetsNoBuffer() {
    Variable bytes = Variable.local("bytes", Type.U64);
    Variable buffer = Variable.local("buffer", Type.POINTER);
    Variable i = Variable.local("i", Type.I64);
    Origin at = Origin.NONE;
    Expr pointer = new Expr.Read(buffer);
    Expr minusSeven = Expr.integer(Type.I64, -7);
    Expr two = Expr.integer(Type.I64, 2);
    Expr sum = new Expr.Binary(Operator.ADD, new Expr.Load(Type.I64, pointer), new Expr.Read(i));
    List<Stmt> body =
        List.of(
            new Stmt.Allocate(buffer, new Expr.Read(bytes), at),
            new Stmt.If(
                new Expr.Binary(Operator.EQUAL, pointer, Expr.integer(Type.POINTER, 0)),
                List.of(
                    new Stmt.Return(new Expr.Binary(Operator.FLOOR_MODULO, minusSeven, two), at)),
                List.of(),
                at),
            new Stmt.For(
                i,
                new Expr.Binary(Operator.FLOOR_DIVIDE, minusSeven, two),
                new Expr.Binary(Operator.CEIL_DIVIDE, Expr.integer(Type.I64, -3), two),
                3,
                Stmt.For.Mode.THREADS_STATIC,
                List.of(new Stmt.Store(pointer, sum, at)),
                at),
            new Stmt.Return(new Expr.Load(Type.I64, pointer), at));
    IrFunction function = new IrFunction("f", List.of(bytes), Type.I64, body, Position.NONE);
    Interpreter interpreter = new Interpreter(List.of(function), new Memory());
    assertThat(interpreter.call("f", List.of(8)).intValue()).isEqualTo(-4 + -1);
    assertThat(interpreter.call("f", List.of(1L << 40)).intValue()).isEqualTo(1);
  }

  private static Number call(String body) {
    List<IrFunction> functions =
        Sources.read("int f(int n) { while (0) {} " + body + " return 0; }");
    return new Interpreter(functions, new Memory()).call("f", List.of(1));
  }

  private String integer(int depth) {
    if (depth == 0) {
      return variable(pick(INTEGERS), pick("", "-") + pick(WHOLE_NUMBERS));
    }
    return switch (random.nextInt(8)) {
      case 0 -> "(" + pick(INTEGERS) + ") " + (random.nextBoolean() ? real(1) : integer(depth - 1));
      case 1 -> pick("- ", "~", "!") + integer(depth - 1);
      case 2 -> "(" + real(depth - 1) + pick(" < ", " >= ", " == ", " != ") + real(0) + ")";
      case 3 -> "(" + integer(depth - 1) + pick(" << ", " >> ") + random.nextInt(34) + ")";
      default ->
          "("
              + integer(depth - 1)
              + " "
              + pick("+ - * / % & | ^ < && ||".split(" "))
              + " "
              + integer(random.nextInt(depth))
              + ")";
    };
  }

  private String real(int depth) {
    if (depth == 0) {
      return variable(pick(REALS), pick("", "-") + pick(FRACTIONS));
    }
    return switch (random.nextInt(8)) {
      case 0 -> "(" + pick(REALS) + ") " + (random.nextBoolean() ? integer(1) : real(depth - 1));
      case 1 ->
          pick("sqrt", "sqrtf", "round", "floorf", "trunc", "-") + "(" + real(depth - 1) + ")";
      default -> "(" + real(depth - 1) + pick(" + ", " - ", " * ", " / ") + real(depth - 1) + ")";
    };
  }

  /** Keeps a constant from both compilers' folding. */
  private static String variable(String type, String constant) {
    return "({ " + type + " v = " + constant + "; v; })";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
