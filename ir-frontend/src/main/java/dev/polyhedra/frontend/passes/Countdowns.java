package dev.polyhedra.frontend.passes;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import java.util.List;

/**
 * Restates the test of an unsigned counter that runs down until it wraps, as in {@code for (j = n -
 * 1; j < n; j--)}. The new test is on {@code j + 1}, which only falls to 0. The two agree for all
 * values, as the greatest value is less than nothing.
 */
final class Countdowns {
  private Countdowns() {}

  /** Returns a condition with the same value as the loop's. */
  static Expr condition(Stmt.Loop loop) {
    return restate(loop.condition(), loop);
  }

  private static Expr restate(Expr condition, Stmt.Loop loop) {
    if (!(condition instanceof Expr.Binary test)) {
      return condition;
    }
    Operator operator = test.operator();
    if (operator == Operator.AND) {
      return test.withOperands(List.of(restate(test.left(), loop), restate(test.right(), loop)));
    }
    Expr counter = operator == Operator.GREATER ? test.right() : test.left();
    Expr limit = operator == Operator.GREATER ? test.left() : test.right();
    Type type = counter.type();
    if ((type != Type.U32 && type != Type.U64)
        || !(falls(counter, loop.step()) || falls(counter, loop.body()))) {
      return condition;
    }
    Expr next = new Expr.Binary(Operator.ADD, counter, Expr.integer(type, 1));
    Expr unwrapped = Build.greater(next, Expr.integer(type, 0));
    return switch (operator) {
      case LESS, GREATER -> new Expr.Binary(Operator.AND, unwrapped, Build.atMost(next, limit));
      case NOT_EQUAL -> limit.equals(new Expr.Int(type, type.max())) ? unwrapped : condition;
      default -> condition;
    };
  }

  private static boolean falls(Expr counter, List<Stmt> code) {
    for (Stmt statement : code) {
      if (counter instanceof Expr.Read read
          && statement instanceof Stmt.Assign assign
          && assign.variable().equals(read.variable())
          && assign.value() instanceof Expr.Binary step
          && step.operator() == Operator.SUBTRACT
          && Build.isConstant(step.right(), 1)) {
        return Nodes.isQuiet(counter);
      }
    }
    return false;
  }
}
