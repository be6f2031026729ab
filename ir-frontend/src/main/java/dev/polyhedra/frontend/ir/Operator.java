package dev.polyhedra.frontend.ir;

/** An operation on two values, with the meaning that it has in C. */
public enum Operator {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  /** Of integers, rounds towards zero. */
  DIVIDE("/"),
  /** Has the sign of the dividend. */
  REMAINDER("%"),
  /** The count may have any integer type. */
  SHIFT_LEFT("<<"),
  /** Copies the sign bit of a signed value. The count may have any integer type. */
  SHIFT_RIGHT(">>"),
  BIT_AND("&"),
  BIT_OR("|"),
  BIT_XOR("^"),
  /** Of integers. */
  MIN("min"),
  /** Of integers. */
  MAX("max"),
  /** Of integers, by a positive divisor. */
  FLOOR_DIVIDE("floordiv"),
  /** Of integers, by a positive divisor. */
  CEIL_DIVIDE("ceildiv"),
  /** Of integers, by a positive divisor: never negative. */
  FLOOR_MODULO("floormod"),
  /** Of conditions. The right one is evaluated only if the left one holds. */
  AND("&&"),
  /** Of conditions. The right one is evaluated only if the left one fails. */
  OR("||"),
  EQUAL("=="),
  NOT_EQUAL("!="),
  LESS("<"),
  LESS_EQUAL("<="),
  GREATER(">"),
  GREATER_EQUAL(">=");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  /** Returns C's symbol or, if C has none, a name. */
  public String symbol() {
    return symbol;
  }

  /** Returns whether this compares two values, and gives a condition. */
  public boolean isComparison() {
    return compareTo(EQUAL) >= 0;
  }

  /** Returns whether this is a shift. */
  public boolean isShift() {
    return this == SHIFT_LEFT || this == SHIFT_RIGHT;
  }

  /** Returns whether it is {@code +}, {@code -} or {@code *}, whose low bits need no high ones. */
  public boolean isRing() {
    return this == ADD || this == SUBTRACT || this == MULTIPLY;
  }
}
