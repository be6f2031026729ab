package dev.polyhedra.frontend.ir;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Short ways to write IR that has no place in the user's source. They are meant for static import.
 * Only {@link #plus}, {@link #times}, {@link #and} and {@link #or} simplify what they are given.
 */
public final class Build {
  /** The 64-bit constant 0. */
  public static final Expr ZERO = number(0);

  /** The 64-bit constant 1. */
  public static final Expr ONE = number(1);

  private Build() {}

  /** Returns a 64-bit constant. */
  public static Expr number(long value) {
    return Expr.integer(Type.I64, value);
  }

  /** Returns the 0 of an integer or a floating type. */
  public static Expr zero(Type type) {
    return type.isFloating() ? new Expr.Real(type, "0.0") : Expr.integer(type, 0);
  }

  /** Returns whether an expression is that integer. */
  public static boolean isConstant(Expr expression, long value) {
    return expression instanceof Expr.Int constant
        && constant.value().equals(BigInteger.valueOf(value));
  }

  /** Returns a sum, without a term that is 0. Constants are added exactly, and do not wrap. */
  public static Expr plus(Expr left, Expr right) {
    if (isConstant(left, 0) || isConstant(right, 0)) {
      return isConstant(left, 0) ? right : left;
    }
    if (right instanceof Expr.Int term) {
      if (left instanceof Expr.Int other) {
        return new Expr.Int(term.type(), other.value().add(term.value()));
      }
      if (term.value().signum() < 0) {
        return minus(left, new Expr.Int(term.type(), term.value().abs()));
      }
    }
    return new Expr.Binary(Operator.ADD, left, right);
  }

  /** Returns a product, without a factor that is 0 or 1. Constants are multiplied exactly. */
  public static Expr times(Expr left, Expr right) {
    if (left instanceof Expr.Int first && right instanceof Expr.Int second) {
      return new Expr.Int(first.type(), first.value().multiply(second.value()));
    }
    if (isConstant(left, 1) || isConstant(right, 0)) {
      return right;
    }
    if (isConstant(right, 1) || isConstant(left, 0)) {
      return left;
    }
    return new Expr.Binary(Operator.MULTIPLY, left, right);
  }

  /** Returns {@code left - right}. */
  public static Expr minus(Expr left, Expr right) {
    return new Expr.Binary(Operator.SUBTRACT, left, right);
  }

  /** Returns the lesser of two integers. */
  public static Expr min(Expr left, Expr right) {
    return new Expr.Binary(Operator.MIN, left, right);
  }

  /** Returns the greater of two integers. */
  public static Expr max(Expr left, Expr right) {
    return new Expr.Binary(Operator.MAX, left, right);
  }

  /** Returns {@code left < right}. */
  public static Expr less(Expr left, Expr right) {
    return new Expr.Binary(Operator.LESS, left, right);
  }

  /** Returns {@code left <= right}. */
  public static Expr atMost(Expr left, Expr right) {
    return new Expr.Binary(Operator.LESS_EQUAL, left, right);
  }

  /** Returns {@code left > right}. */
  public static Expr greater(Expr left, Expr right) {
    return new Expr.Binary(Operator.GREATER, left, right);
  }

  /** Returns {@code left >= right}. */
  public static Expr atLeast(Expr left, Expr right) {
    return new Expr.Binary(Operator.GREATER_EQUAL, left, right);
  }

  /** Returns {@code left == right}. */
  public static Expr equal(Expr left, Expr right) {
    return new Expr.Binary(Operator.EQUAL, left, right);
  }

  /** Returns {@code left != right}. */
  public static Expr unequal(Expr left, Expr right) {
    return new Expr.Binary(Operator.NOT_EQUAL, left, right);
  }

  /** Returns {@code left && right}, without a side that is the constant true. */
  public static Expr and(Expr left, Expr right) {
    return logical(Operator.AND, Expr.Int.TRUE, left, right);
  }

  /** Returns {@code left || right}, without a side that is the constant false. */
  public static Expr or(Expr left, Expr right) {
    return logical(Operator.OR, Expr.Int.FALSE, left, right);
  }

  private static Expr logical(Operator operator, Expr neutral, Expr left, Expr right) {
    if (left.equals(neutral) || right.equals(neutral)) {
      return left.equals(neutral) ? right : left;
    }
    return new Expr.Binary(operator, left, right);
  }

  /** Returns the address that is so many elements, of that many bytes, past another. */
  public static Expr element(Expr base, Expr index, long bytes) {
    return new Expr.Index(base, index, List.of(), bytes, Position.NONE);
  }

  /** Returns the call of a function that is generated, or that the run-time library has. */
  public static Expr.Call call(Type result, String function, List<Expr> arguments) {
    return new Expr.Call(result, function, arguments, false, Position.NONE);
  }

  /** Returns the declaration of a scalar. */
  public static Stmt declare(Variable variable) {
    return new Stmt.Declare(variable, Origin.NONE);
  }

  /** Returns {@code variable = value}. */
  public static Stmt assign(Variable variable, Expr value) {
    return new Stmt.Assign(variable, value, Origin.NONE);
  }

  /** Returns {@code *address = value}. */
  public static Stmt store(Expr address, Expr value) {
    return new Stmt.Store(address, value, Origin.NONE);
  }

  /** Returns the statement that computes a value for its effects. */
  public static Stmt evaluate(Expr value) {
    return new Stmt.Evaluate(value, Origin.NONE);
  }

  /** Returns the statement that ends a function, with a value or with none. */
  public static Stmt returning(@Nullable Expr value) {
    return new Stmt.Return(value, Origin.NONE);
  }

  /** Returns statements in a scope of their own. */
  public static Stmt block(List<Stmt> body) {
    return new Stmt.Block(body, Origin.NONE);
  }

  /** Returns an {@code if} without an {@code else}. */
  public static Stmt when(Expr condition, List<Stmt> body) {
    return choose(condition, body, List.of());
  }

  /** Returns an {@code if} with an {@code else}. */
  public static Stmt choose(Expr condition, List<Stmt> whenTrue, List<Stmt> whenFalse) {
    return new Stmt.If(condition, whenTrue, whenFalse, Origin.NONE);
  }

  /** Returns a loop that takes each value from {@code first} to {@code last} in turn. */
  public static Stmt serialLoop(Variable counter, Expr first, Expr last, List<Stmt> body) {
    return new Stmt.For(counter, first, last, 1, Stmt.For.Mode.SERIAL, body, Origin.NONE);
  }

  /** Adds the declaration of a variable, and its first value, to some code. */
  public static void define(Variable variable, Expr value, List<Stmt> code) {
    code.add(declare(variable));
    code.add(assign(variable, value));
  }

  /** Adds a new variable that holds a value to some code, and returns what reads it. */
  public static Expr.Read let(String name, Expr value, List<Stmt> code) {
    Variable variable = Variable.local(name, value.type());
    define(variable, value, code);
    return new Expr.Read(variable);
  }
}
