package dev.polyhedra.codegen.plan.unroll;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A floating value that unrolled code computes. Equal computations are one object. */
final class Value {
  /** What it is, but for its operands: an operation, a load, or an expression that is invariant. */
  final Expr shape;

  final List<Value> operands;

  /** For an element as it is before the code, its array; and else null. */
  final @Nullable Stream stream;

  final long index;

  /** The length of the longest chain of operations that leads to it. */
  final int depth;

  /** The values that are best computed side by side with this one, itself included; or none. */
  List<Value> pack = List.of();

  Value(Expr shape, List<Value> operands, @Nullable Stream stream, long index) {
    this.shape = shape;
    this.operands = operands;
    this.stream = stream;
    this.index = index;
    int deepest = -1;
    for (Value operand : operands) {
      deepest = Math.max(deepest, operand.depth);
    }
    this.depth = deepest + 1;
  }

  /** Returns whether one instruction can compute this and another. */
  boolean isLike(Value other) {
    if (operands.isEmpty() || other.operands.isEmpty()) {
      return false;
    }
    return shape instanceof Expr.Binary mine
        ? other.shape instanceof Expr.Binary theirs && mine.operator() == theirs.operator()
        : shape instanceof Expr.Negate && other.shape instanceof Expr.Negate;
  }

  boolean isQuotient() {
    return !operands.isEmpty()
        && shape instanceof Expr.Binary binary
        && binary.operator() == Operator.DIVIDE;
  }
}
