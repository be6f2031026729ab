package dev.polyhedra.codegen.print.c;

import static dev.polyhedra.frontend.ir.Operator.ADD;
import static dev.polyhedra.frontend.ir.Operator.AND;
import static dev.polyhedra.frontend.ir.Operator.BIT_AND;
import static dev.polyhedra.frontend.ir.Operator.EQUAL;
import static dev.polyhedra.frontend.ir.Operator.FLOOR_DIVIDE;
import static dev.polyhedra.frontend.ir.Operator.LESS;
import static dev.polyhedra.frontend.ir.Operator.MULTIPLY;
import static dev.polyhedra.frontend.ir.Operator.OR;
import static dev.polyhedra.frontend.ir.Operator.SHIFT_LEFT;
import static dev.polyhedra.frontend.ir.Operator.SUBTRACT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Expr.Binary;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ExpressionPrinterTest {
  private static final Expr X = read("x", Type.F64);
  private static final Expr I = read("i", Type.I32);
  private static final Expr N = read("n", Type.I64);
  private static final Expr H = read("h", Type.U16);
  private static final Expr A = read("a", Type.POINTER);
  private static final Expr TEST = new Binary(LESS, I, I);

  static Stream<Arguments> expressions() {
    Expr one = Expr.integer(Type.I64, 1);
    return Stream.of(
        arguments("x + (x + x)", new Binary(ADD, X, new Binary(ADD, X, X))),
        arguments("x * x * x", new Binary(MULTIPLY, new Binary(MULTIPLY, X, X), X)),
        arguments("-(-x)", new Expr.Negate(new Expr.Negate(X))),
        arguments("0.0 - x", new Binary(SUBTRACT, new Expr.Real(Type.F64, "0"), X)),
        arguments("1e3f", new Expr.Real(Type.F32, "1e3")),
        arguments("(-2147483647 - 1)", Expr.integer(Type.I32, Integer.MIN_VALUE)),
        arguments("n + 1", new Binary(ADD, N, one)),
        arguments("1L << i", new Binary(SHIFT_LEFT, one, I)),
        arguments("(int) ((unsigned) i + (unsigned) i)", new Binary(ADD, I, I, true)),
        arguments("(unsigned short) ((unsigned) h * (unsigned) h)", new Binary(MULTIPLY, H, H)),
        arguments("(i & i) == i", new Binary(EQUAL, new Binary(BIT_AND, I, I), I)),
        arguments("(i < i && i < i) || i < i", new Binary(OR, new Binary(AND, TEST, TEST), TEST)),
        arguments("x != 0", new Expr.Convert(Type.BOOL, X)),
        arguments("p_floor(n, 3)", new Binary(FLOOR_DIVIDE, N, Expr.integer(Type.I64, 3))),
        arguments("a[n][1]", element(Expr.integer(Type.I64, 7), 8)),
        arguments("a[n * n + 1]", element(N, 8)),
        arguments("*(double *) ((char *) a + (n * n * 24 + 24))", element(N, 24)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("expressions")
  void keepsTypesAndGrouping(String expected, Expr expression) {
    Views views = new Views(List.of(new Stmt.Evaluate(expression, Origin.NONE)));
    assertThat(new ExpressionPrinter("p_", views, Variable::name).value(expression))
        .isEqualTo(expected);
  }

  @Test
  void textStaysText() {
    assertThat(Spelling.string("\"\\??/\n\u00e91"))
        .isEqualTo("\"\\\"\\\\\\?\\?/\\012\\303\\2511\"");
  }

  @Test
  void namesAvoidKeywordsAndEachOther() {
    Identifiers names = new Identifiers();
    assertThat(
            Stream.of("a", "a", "a_2", "restrict", "n*m")
                .map(name -> names.of(Variable.local(name, Type.I32))))
        .containsExactly("a", "a_2", "a_2_2", "restrict_2", "n_m");
  }

  private static Expr element(Expr rowLength, long stride) {
    Expr row = new Expr.Index(A, N, List.of(rowLength), stride, Position.NONE);
    return new Expr.Load(
        Type.F64, new Expr.Index(row, Expr.integer(Type.I64, 1), List.of(), stride, Position.NONE));
  }

  private static Expr read(String name, Type type) {
    return new Expr.Read(Variable.local(name, type));
  }
}
