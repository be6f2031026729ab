package dev.polyhedra.core.loops;

import java.math.BigInteger;

/**
 * An expression in generated loops, over mathematical integers; {@link Magnitude} says when machine
 * integers will do. Conditions are expressions too, with the values 0 and 1.
 */
public sealed interface Expr {
  /** A number. */
  record Constant(BigInteger value) implements Expr {
    @Override
    public String toString() {
      return value.toString();
    }
  }

  /** A parameter, a symbolic tile size, or the variable of an enclosing loop or definition. */
  record Name(String name) implements Expr {
    @Override
    public String toString() {
      return name;
    }
  }

  /** The upper bound of a loop without an end. Only {@link LoopGenerator#endless} makes one. */
  record Infinity() implements Expr {
    @Override
    public String toString() {
      return "infinity";
    }
  }

  /** The operand with its sign changed. */
  record Negation(Expr operand) implements Expr {
    @Override
    public String toString() {
      return LoopPrinter.print(this);
    }
  }

  /** An operation on two operands. */
  record Binary(Operator operator, Expr left, Expr right) implements Expr {
    @Override
    public String toString() {
      return LoopPrinter.print(this);
    }
  }

  /** What a {@link Binary} computes. A divisor is always positive, so no operation can fault. */
  enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** The quotient, rounded down. */
    FLOOR_DIVIDE,
    /** The quotient where it is whole or not negative, so that C's {@code /} computes it. */
    DIVIDE,
    /** The remainder of {@link #FLOOR_DIVIDE}, which is never negative. */
    MODULO,
    /** C's {@code %}: the dividend is not negative, or the result is only compared with 0. */
    REMAINDER,
    MIN,
    MAX,
    EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    AND
  }
}
