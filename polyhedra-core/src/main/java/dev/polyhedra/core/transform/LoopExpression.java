package dev.polyhedra.core.transform;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.loops.Expr;
import java.math.BigInteger;
import java.util.Map;

/**
 * An expression in a {@link LoopTree}, over mathematical integers. A condition is an expression
 * with the value 0 or 1.
 */
public final class LoopExpression {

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
    R operation(LoopOperator operator, LoopExpression left, LoopExpression right);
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
        binary.operator(), new LoopExpression(binary.left()), new LoopExpression(binary.right()));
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
