package dev.polyhedra.core.loops;

import dev.polyhedra.core.LoopOperator;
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

  /** The upper bound of a loop without an end. Only isl's task files can ask for one. */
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
  record Binary(LoopOperator operator, Expr left, Expr right) implements Expr {
    @Override
    public String toString() {
      return LoopPrinter.print(this);
    }
  }
}
