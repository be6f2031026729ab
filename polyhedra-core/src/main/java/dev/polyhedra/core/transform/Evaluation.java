package dev.polyhedra.core.transform;

import dev.polyhedra.core.LoopOperator;
import java.math.BigInteger;
import java.util.Map;

/** Computes expressions in 64 bits, and refuses to overflow. */
record Evaluation(Map<String, Long> variables) implements LoopExpression.Visitor<Long> {
  @Override
  public Long constant(BigInteger value) {
    return value.longValueExact();
  }

  @Override
  public Long variable(String name) {
    Long value = variables.get(name);
    if (value == null) {
      throw new IllegalArgumentException("there is no value for " + name);
    }
    return value;
  }

  @Override
  public Long negation(LoopExpression operand) {
    return Math.negateExact(operand.accept(this));
  }

  @Override
  public Long operation(LoopOperator operator, LoopExpression left, LoopExpression right) {
    long a = left.accept(this);
    long b = right.accept(this);
    return switch (operator) {
      case ADD -> Math.addExact(a, b);
      case SUBTRACT -> Math.subtractExact(a, b);
      case MULTIPLY -> Math.multiplyExact(a, b);
      case FLOOR_DIVIDE, DIVIDE -> Math.floorDiv(a, b);
      case MODULO, REMAINDER -> Math.floorMod(a, b);
      case MIN, AND -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case EQUAL -> a == b ? 1L : 0L;
      case LESS -> a < b ? 1L : 0L;
      case LESS_OR_EQUAL -> a <= b ? 1L : 0L;
      case GREATER -> a > b ? 1L : 0L;
      case GREATER_OR_EQUAL -> a >= b ? 1L : 0L;
    };
  }
}
