package dev.polyhedra.core;

/**
 * What an operation in generated loops computes. A divisor is always positive, so none can fault.
 * No operator will be added.
 */
public enum LoopOperator {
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
  AND
}
