package dev.polyhedra.frontend.ir;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The values of integer constant expressions. */
public final class Folding {
  private Folding() {}

  /**
   * Returns the result for a left operand of that type, or null for a division by zero or a shift
   * out of range. A signed overflow wraps, as it does when compilers fold it.
   */
  public static @Nullable BigInteger binary(
      Operator operator, Type type, BigInteger a, BigInteger b) {
    boolean divides = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
    boolean isCount = b.signum() >= 0 && b.compareTo(BigInteger.valueOf(type.bits())) < 0;
    if ((divides && b.signum() == 0) || (operator.isShift() && !isCount)) {
      return null;
    }
    return type.wrap(
        switch (operator) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          case DIVIDE -> a.divide(b);
          case REMAINDER -> a.remainder(b);
          case SHIFT_LEFT -> a.shiftLeft(b.intValue());
          case SHIFT_RIGHT -> a.shiftRight(b.intValue());
          case BIT_AND -> a.and(b);
          case BIT_OR -> a.or(b);
          case BIT_XOR -> a.xor(b);
          case FLOOR_DIVIDE -> a.subtract(a.mod(b)).divide(b);
          case CEIL_DIVIDE -> a.add(a.negate().mod(b)).divide(b);
          case FLOOR_MODULO -> a.mod(b);
          case MIN -> a.min(b);
          case MAX -> a.max(b);
          case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL ->
              truth(holds(operator, a.compareTo(b)));
          default -> throw new IllegalArgumentException("C does not fold " + operator);
        });
  }

  /** Returns the outcome of a comparison, given the sign of left minus right: NaN if unordered. */
  public static boolean holds(Operator comparison, double order) {
    return switch (comparison) {
      case EQUAL -> order == 0;
      case NOT_EQUAL -> order != 0;
      case LESS -> order < 0;
      case LESS_EQUAL -> order <= 0;
      case GREATER -> order > 0;
      default -> order >= 0;
    };
  }

  /** Returns 1 or 0. */
  public static BigInteger truth(boolean holds) {
    return holds ? BigInteger.ONE : BigInteger.ZERO;
  }

  /** Returns an integer after its conversion to an integer type. */
  public static BigInteger convert(BigInteger value, Type type) {
    return type == Type.BOOL ? truth(value.signum() != 0) : type.wrap(value);
  }
}
