package dev.polyhedra.frontend;

import static dev.polyhedra.frontend.ScalarType.FLOAT64;
import static dev.polyhedra.frontend.ScalarType.INT32;
import static dev.polyhedra.frontend.ScalarType.UINT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.Handles;
import dev.polyhedra.frontend.scop.Nest;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ProgramBuilderTest {
  private static final Expression ZERO = Expression.of(0);

  private final ProgramBuilder b = new ProgramBuilder("f");
  private final Expression n = b.parameter("n", INT32);

  private Program rowNorms() {
    ArrayHandle a = b.array("a", FLOAT64, n, n);
    ArrayHandle norm = b.array("norm", FLOAT64, n);
    b.loop(
        "i",
        ZERO,
        n,
        i -> {
          Place sum = b.local("sum", Expression.of(0.0));
          b.loop("j", ZERO, n, j -> b.set(sum, sum.plus(a.at(i, j).times(a.at(i, j)))));
          b.set(norm.at(i), Expression.call("sqrt", sum));
        });
    return b.build();
  }

  @Test
  void programRuns() {
    double[] norm = new double[2];
    rowNorms().run(2, new double[] {3, 4, 5, -12}, norm);
    assertThat(norm).containsExactly(5, 13);
  }

  @Test
  void programIsModelled() {
    assertThat(Detector.detect(Handles.key().function(rowNorms())).nests())
        .singleElement()
        .matches(Nest::isModelled);
  }

  @Test
  void programPrints() {
    assertThat(rowNorms().toString())
        .isEqualTo(
            """
            function f(n: i32, a: ptr, norm: ptr) {
              loop {
                var i: i32
                i = 0
              } while i < n {
                var sum: f64
                sum = 0.0
                loop {
                  var j: i32
                  j = 0
                } while j < n {
                  sum = sum + f64@a[i by n x 8][j by 8] * f64@a[i by n x 8][j by 8]
                } step {
                  j = j + 1
                }
                f64@norm[i by 8] = sqrt(sum)
              } step {
                i = i + 1
              }
            }
            """);
  }

  @Test
  void conditionsAndFallingLoopsRunInOrderOnSharedArrays() {
    ArrayHandle from = b.array("from", UINT8, n);
    ArrayHandle to = b.array("to", UINT8, n);
    b.loop(
        "i",
        n.minus(1),
        ZERO,
        -2,
        i ->
            b.when(
                i.equalTo(n.minus(1)).or(n.atMost(i)),
                () -> b.set(to.at(i), Expression.of(UINT8, 200)),
                () -> b.set(to.at(i), from.at(i.plus(2)).to(INT32).plus(100).to(UINT8))));
    byte[] both = new byte[6];
    b.build().run(6, both, both);
    assertThat(both).containsExactly(0, 144, 0, 44, 0, 200);
  }

  @Test
  void runWithoutMeaningChangesNothing() {
    double[] norm = new double[2];
    assertThatThrownBy(() -> rowNorms().run(2, new double[] {3, 4, 5}, norm))
        .isInstanceOf(ArithmeticException.class)
        .hasMessageContaining("outside of every object");
    assertThat(norm).containsExactly(0, 0);
  }

  @Test
  void wrongArgumentsAreNamed() {
    Program program = rowNorms();
    refuses("f takes 3 arguments", () -> program.run(1));
    refuses("a takes a double[]", () -> program.run(1, new float[1], new double[1]));
  }

  @Test
  void mistakesAreRefusedAtOnce() {
    ArrayHandle a = b.array("a", FLOAT64, n);
    List<Expression> leaked = new ArrayList<>();
    b.loop("i", ZERO, n, i -> leaked.addAll(List.of(i, b.local("t", i))));
    refuses("i is used outside of its scope", () -> b.local("x", leaked.get(0)));
    refuses("t is used outside of its scope", () -> b.local("x", leaked.get(1)));
    refuses("n has the type INT32, not FLOAT64", () -> b.set(a.at(n), n));
    refuses("a takes 1 subscripts", () -> a.at(n, n));
    refuses("a[n] is not an integer", () -> a.at(a.at(n)));
    refuses("\"a b\" is not an identifier", () -> b.parameter("a b", INT32));
    refuses("there are two parameters n", () -> b.parameter("n", INT32));
    refuses("the step of i is 0", () -> b.loop("i", ZERO, n, 0, i -> {}));
    refuses("256 does not fit UINT8", () -> Expression.of(UINT8, 256));
    refuses("pow takes 2 arguments", () -> Expression.call("pow", a.at(n)));
    assertThatIllegalStateException().isThrownBy(() -> b.loop("i", ZERO, n, i -> b.build()));
  }

  @Test
  void constantsHaveTheTypesOfTheirLiterals() {
    ArrayHandle single = b.array("single", ScalarType.FLOAT32, n);
    ArrayHandle wide = b.array("wide", ScalarType.INT64, n);
    b.when(
        n.atLeast(n).and(n.greaterThan(ZERO)), () -> b.set(single.at(ZERO), Expression.of(-0.1f)));
    b.when(
        n.greaterThan(n).not(),
        () -> b.set(wide.at(ZERO), Expression.of(Long.MAX_VALUE).divide(Expression.of(3L))));
    float[] first = new float[1];
    long[] second = new long[1];

    b.build().run(1, first, second);

    assertThat(first).containsExactly(-0.1f);
    assertThat(second).containsExactly(Long.MAX_VALUE / 3);
  }

  @Test
  void deepNestingIsRefused() {
    refuses("bodies nest more than 64 deep", this::nestForever);
    refuses(
        "an expression nests more than 200 deep",
        () -> {
          Expression sum = n;
          for (int i = 0; i < 100_000; i++) {
            sum = sum.plus(1);
          }
        });
  }

  private void nestForever() {
    b.loop("i", ZERO, n, i -> nestForever());
  }

  private static void refuses(String message, ThrowingCallable mistake) {
    assertThatIllegalArgumentException().isThrownBy(mistake).withMessage(message);
  }

  @Test
  void aChoiceTakesOneOfItsValues() {
    ArrayHandle a = b.array("a", FLOAT64, n);
    b.loop(
        "i",
        ZERO,
        n,
        i -> b.set(a.at(i), a.at(i).atLeast(Expression.of(0.0)).select(a.at(i), a.at(i).negate())));
    double[] values = {-2, 3};
    b.build().run(2, values);
    assertThat(values).containsExactly(2, 3);
  }
}
