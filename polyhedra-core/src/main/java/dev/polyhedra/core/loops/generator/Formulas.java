package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.FreeNames;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.schedule.Execution;
import java.math.BigInteger;

/**
 * Builds nodes, and expressions that are not affine, without the zeros that domains so often start
 * at.
 */
final class Formulas {
  static final Expr.Constant ZERO = new Expr.Constant(BigInteger.ZERO);
  static final Expr.Constant ONE = new Expr.Constant(BigInteger.ONE);

  private Formulas() {}

  static Expr sum(Expr left, Expr right) {
    if (isZero(left) || isZero(right)) {
      return isZero(left) ? right : left;
    }
    return new Expr.Binary(LoopOperator.ADD, left, right);
  }

  static Expr difference(Expr left, Expr right) {
    if (isZero(right)) {
      return left;
    }
    return isZero(left)
        ? new Expr.Negation(right)
        : new Expr.Binary(LoopOperator.SUBTRACT, left, right);
  }

  static Expr product(Expr left, Expr right) {
    return isZero(left) || isZero(right)
        ? ZERO
        : new Expr.Binary(LoopOperator.MULTIPLY, left, right);
  }

  /** Divides by a positive value, and rounds down. */
  static Expr quotient(Expr left, Expr right) {
    return isZero(left) ? left : new Expr.Binary(LoopOperator.FLOOR_DIVIDE, left, right);
  }

  static Expr max(Expr left, Expr right) {
    return new Expr.Binary(LoopOperator.MAX, left, right);
  }

  static Expr min(Expr left, Expr right) {
    return new Expr.Binary(LoopOperator.MIN, left, right);
  }

  /** Returns a loop of the scope's counter, in steps of 1. */
  static LoopNode loop(Scope scope, Expr first, Expr last, Execution how, LoopNode body) {
    return new LoopNode.For(scope.counter().name(), first, last, ONE, how, body);
  }

  /**
   * Returns the body under a definition, or alone if it does not use it: C compilers would warn.
   */
  static LoopNode let(String name, Expr value, LoopNode body) {
    return FreeNames.of(body).contains(name) ? new LoopNode.Let(name, value, body) : body;
  }

  private static boolean isZero(Expr expression) {
    return expression instanceof Expr.Constant constant && constant.value().signum() == 0;
  }
}
