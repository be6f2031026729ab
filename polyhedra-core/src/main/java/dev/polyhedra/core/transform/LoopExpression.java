package dev.polyhedra.core.transform;

import dev.polyhedra.core.loops.Expr;
import java.math.BigInteger;
import java.util.Map;

/**
 * An expression in a {@link LoopTree}, over mathematical integers. A condition is an expression
 * with the value 0 or 1.
 */
public final class LoopExpression {
  /** What an operation computes. A divisor is always positive. No operator will be added. */
  public enum Operator {
    /** The sum. */
    ADD,
    /** The left less the right. */
    SUBTRACT,
    /** The product. */
    MULTIPLY,
    /** The quotient, rounded down, as by {@link Math#floorDiv(long, long)}. */
    FLOOR_DIVIDE,
    /** A quotient that is whole or not negative, so that any way of rounding down will do. */
    DIVIDE,
    /** The remainder that is never negative, as by {@link Math#floorMod(long, long)}. */
    MODULO,
    /** A remainder whose sign does not matter, so that {@code %} will do. */
    REMAINDER,
    /** The lesser. */
    MIN,
    /** The greater. */
    MAX,
    /** Whether the two are equal. */
    EQUAL,
    /** Whether the left is less. */
    LESS,
    /** Whether the left is less or equal. */
    LESS_OR_EQUAL,
    /** Whether the left is greater. */
    GREATER,
    /** Whether the left is greater or equal. */
    GREATER_OR_EQUAL,
    /** Whether both conditions hold. Both may be evaluated. */
    AND,
    /** Whether either condition holds. Both may be evaluated. */
    OR
  }

  /**
   * What to do with each kind of expression. A kind that is added later comes with a default method
   * that expresses it by these.
   *
   * @param <R> the result
   */
  public interface Visitor<R> {
    /** Visits a number. */
    R constant(BigInteger value);

    /** Visits a parameter, or the variable of an enclosing loop or definition. */
    R variable(String name);

    /** Visits an operand with its sign changed. */
    R negation(LoopExpression operand);

    /** Visits an operation on two operands. */
    R operation(Operator operator, LoopExpression left, LoopExpression right);
  }

  private final Expr expression;

  LoopExpression(Expr expression) {
    this.expression = expression;
  }

  /** Calls the visitor's method for this kind of expression, and returns its result. */
  public <R> R accept(Visitor<R> visitor) {
    if (expression instanceof Expr.Constant constant) {
      return visitor.constant(constant.value());
    } else if (expression instanceof Expr.Name name) {
      return visitor.variable(name.name());
    } else if (expression instanceof Expr.Negation negation) {
      return visitor.negation(new LoopExpression(negation.operand()));
    }
    Expr.Binary binary = (Expr.Binary) expression;
    return visitor.operation(
        Operator.valueOf(binary.operator().name()),
        new LoopExpression(binary.left()),
        new LoopExpression(binary.right()));
  }

  /**
   * Returns the value, given those of the variables.
   *
   * @throws IllegalArgumentException if a variable has no value
   * @throws ArithmeticException if a value on the way does not fit in a {@code long}
   */
  public long evaluate(Map<String, Long> variables) {
    return accept(new Evaluation(variables));
  }

  /** Returns C-like text. */
  @Override
  public String toString() {
    return expression.toString();
  }
}
