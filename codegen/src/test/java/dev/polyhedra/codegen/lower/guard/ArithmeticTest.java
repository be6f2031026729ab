package dev.polyhedra.codegen.lower.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.interpreter.Interpreter;
import dev.polyhedra.frontend.interpreter.Memory;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArithmeticTest {
  private final Variable n = Variable.local("n", Type.I64);
  private final Variable m = Variable.local("m", Type.I64);
  private final Arithmetic arithmetic = new Arithmetic();

  ArithmeticTest() {
    arithmetic.define("n", n, BigInteger.ONE.shiftLeft(48));
    arithmetic.define("m", m, BigInteger.ONE.shiftLeft(48));
  }

  @Test
  void refusesExactlyWhatMightNotFit() {
    Affine large =
        Affine.parameter("n").times(1 << 14).minus(Affine.parameter("m").times((1 << 14) - 1));
    assertThat(evaluate(arithmetic.of(large.plus((1L << 48) - 1)), 1L << 48, -1L << 48))
        .isEqualTo(Long.MAX_VALUE);
    assertThatThrownBy(() -> arithmetic.of(large.plus(1L << 48)))
        .isInstanceOf(OverflowException.class);
  }

  @Test
  void aConditionHoldsForExactlyTheParametersOfItsSet() {
    Expr condition =
        arithmetic.contains(
            IntegerSet.parse(
                "[n, m] -> { : (n + m <= -3 and n mod 3 = 1) or (2n > m + 4 and m >= 0) }"));
    for (long i = -8; i <= 8; i++) {
      for (long j = -8; j <= 8; j++) {
        boolean expected = (i + j <= -3 && Math.floorMod(i, 3) == 1) || (2 * i > j + 4 && j >= 0);
        assertThat(evaluate(condition, i, j)).as("at %d, %d", i, j).isEqualTo(expected ? 1 : 0);
      }
    }
  }

  @Test
  void aCopyKnowsTheSameBounds() {
    assertThat(arithmetic.copy().magnitude("n")).isEqualTo(1L << 48);
  }

  private long evaluate(Expr value, long first, long second) {
    List<Stmt> body = List.of(new Stmt.Return(value, Origin.NONE));
    IrFunction function = new IrFunction("f", List.of(n, m), value.type(), body, Position.NONE);
    return new Interpreter(List.of(function), new Memory())
        .call("f", List.of(first, second))
        .longValue();
  }
}
