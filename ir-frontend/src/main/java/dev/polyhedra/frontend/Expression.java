package dev.polyhedra.frontend;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * An immutable expression, which is computed where a statement uses it.
 *
 * <p>Nothing is converted silently: two operands must have the same type, or the operation throws
 * an {@link IllegalArgumentException}. A {@code long} operand stands for a constant of this value's
 * type. Integers of fewer than 32 bits must be {@linkplain #to converted} before arithmetic.
 * Expressions may nest 200 deep, and have 100,000 operations.
 */
public class Expression {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_SIZE = 100_000;

  private final Expr expression;
  private final int depth;
  private final int size;

  Expression(Expr expression, List<Expression> operands) {
    int deepest = 0;
    int nodes = 1;
    for (Expression operand : operands) {
      deepest = Math.max(deepest, operand.depth);
      nodes += operand.size;
    }
    require(deepest < MAX_DEPTH, "an expression nests more than " + MAX_DEPTH + " deep");
    require(nodes <= MAX_SIZE, "an expression has more than " + MAX_SIZE + " operations");
    this.expression = expression;
    this.depth = deepest + 1;
    this.size = nodes;
  }

  /** Returns a constant of type {@link ScalarType#INT32}. */
  public static Expression of(int value) {
    return of(ScalarType.INT32, value);
  }

  /** Returns a constant of type {@link ScalarType#INT64}. */
  public static Expression of(long value) {
    return of(ScalarType.INT64, value);
  }

  /** Returns a constant of type {@link ScalarType#FLOAT32}. */
  public static Expression of(float value) {
    return real(Type.F32, value, Float.toString(Math.abs(value)));
  }

  /** Returns a constant of type {@link ScalarType#FLOAT64}. */
  public static Expression of(double value) {
    return real(Type.F64, value, Double.toString(Math.abs(value)));
  }

  /** Returns a whole number as a constant of any type. An integer type must be able to hold it. */
  public static Expression of(ScalarType type, long value) {
    Type ir = type.ir();
    require(
        ir.isFloating() || ir.holds(BigInteger.valueOf(value)), value + " does not fit " + type);
    return new Expression(Expr.convert(ir, Expr.integer(Type.I64, value)), List.of());
  }

  /**
   * Returns a call of one of C's mathematical functions whose parameters and result are all of one
   * floating type. It goes by the name of its {@code double} form, such as {@code sqrt}.
   */
  public static Expression call(String function, Expression... arguments) {
    int arity = MathLibrary.floatingArity(function);
    require(arity > 0, function + " is not a mathematical function on floating values");
    require(arguments.length == arity, function + " takes " + arity + " arguments");
    Type type = arguments[0].expression.type();
    require(type.isFloating(), function + " takes floating values, not " + arguments[0].type());
    List<Expr> operands = new ArrayList<>();
    for (Expression argument : arguments) {
      operands.add(argument.as(arguments[0].type()));
    }
    String name = type == Type.F32 ? function + "f" : function;
    return new Expression(
        new Expr.Call(type, name, operands, true, Position.NONE), List.of(arguments));
  }

  /** Returns the type. */
  public ScalarType type() {
    return ScalarType.of(expression.type());
  }

  /** Returns this value converted as C does it. */
  public Expression to(ScalarType type) {
    return new Expression(Expr.convert(type.ir(), expression), List.of(this));
  }

  /** Returns the sum. */
  public Expression plus(Expression other) {
    return arithmetic(Operator.ADD, other);
  }

  /** Returns the sum with a constant. */
  public Expression plus(long other) {
    return plus(of(type(), other));
  }

  /** Returns the difference. */
  public Expression minus(Expression other) {
    return arithmetic(Operator.SUBTRACT, other);
  }

  /** Returns the difference from a constant. */
  public Expression minus(long other) {
    return minus(of(type(), other));
  }

  /** Returns the product. */
  public Expression times(Expression other) {
    return arithmetic(Operator.MULTIPLY, other);
  }

  /** Returns the product with a constant. */
  public Expression times(long other) {
    return times(of(type(), other));
  }

  /** Returns the quotient; of integers, rounded towards zero. */
  public Expression divide(Expression other) {
    return arithmetic(Operator.DIVIDE, other);
  }

  /** Returns the remainder of integers, which has the sign of this value. */
  public Expression remainder(Expression other) {
    require(expression.type().isInteger(), "a remainder needs integers, not " + type());
    return arithmetic(Operator.REMAINDER, other);
  }

  /** Returns the negation. */
  public Expression negate() {
    return expression.type().isFloating()
        ? new Expression(new Expr.Negate(expression), List.of(this))
        : of(type(), 0).minus(this);
  }

  /** Returns the condition {@code this < other}. */
  public Expression lessThan(Expression other) {
    return binary(Operator.LESS, other);
  }

  /** Returns the condition {@code this <= other}. */
  public Expression atMost(Expression other) {
    return binary(Operator.LESS_EQUAL, other);
  }

  /** Returns the condition {@code this > other}. */
  public Expression greaterThan(Expression other) {
    return binary(Operator.GREATER, other);
  }

  /** Returns the condition {@code this >= other}. */
  public Expression atLeast(Expression other) {
    return binary(Operator.GREATER_EQUAL, other);
  }

  /** Returns the condition {@code this == other}. */
  public Expression equalTo(Expression other) {
    return binary(Operator.EQUAL, other);
  }

  /** Returns the condition that both hold. The other is evaluated only if this one holds. */
  public Expression and(Expression other) {
    as(ScalarType.BOOLEAN);
    return binary(Operator.AND, other);
  }

  /** Returns the condition that either holds. The other is evaluated only if this one fails. */
  public Expression or(Expression other) {
    as(ScalarType.BOOLEAN);
    return binary(Operator.OR, other);
  }

  /** Returns the opposite condition. */
  public Expression not() {
    return new Expression(new Expr.Not(as(ScalarType.BOOLEAN)), List.of(this));
  }

  /** Returns one of two values, by this condition. Only that one is evaluated. */
  public Expression select(Expression whenTrue, Expression whenFalse) {
    Expr choice =
        new Expr.Select(as(ScalarType.BOOLEAN), whenTrue.expression, whenFalse.as(whenTrue.type()));
    return new Expression(choice, List.of(this, whenTrue, whenFalse));
  }

  @Override
  public String toString() {
    return ExprPrinter.brief(expression);
  }

  Expr expression() {
    return expression;
  }

  /** Returns the expression, which must have that type. */
  Expr as(ScalarType type) {
    if (type() != type) {
      throw new IllegalArgumentException(this + " has the type " + type() + ", not " + type);
    }
    return expression;
  }

  /** Returns the expression, which must be an integer. */
  Expr asInteger() {
    if (!expression.type().isInteger()) {
      throw new IllegalArgumentException(this + " is not an integer");
    }
    return expression;
  }

  static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }

  private Expression arithmetic(Operator operator, Expression other) {
    require(
        expression.type().bytes() >= 4, "convert " + type() + " to a wider type for arithmetic");
    return binary(operator, other);
  }

  private Expression binary(Operator operator, Expression other) {
    return new Expression(
        new Expr.Binary(operator, expression, other.as(type())), List.of(this, other));
  }

  private static Expression real(Type type, double value, String magnitude) {
    String special = Double.isNaN(value) ? "nan" : "inf";
    Expr real = new Expr.Real(type, Double.isFinite(value) ? magnitude : special);
    return new Expression(Math.copySign(1, value) < 0 ? new Expr.Negate(real) : real, List.of());
  }
}
