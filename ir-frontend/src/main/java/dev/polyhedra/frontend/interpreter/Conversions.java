package dev.polyhedra.frontend.interpreter;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Folding;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;

/** C's conversions and constants, on the interpreter's values. */
final class Conversions {
  private Conversions() {}

  /** Converts a value of the interpreter, or any of Java's boxed numbers. */
  static Number to(Type type, Number value) {
    boolean floating =
        value instanceof Double || value instanceof Float || value instanceof Extended;
    Number number =
        floating || value instanceof BigInteger ? value : BigInteger.valueOf(value.longValue());
    return switch (type) {
      case F32 -> (Number) number.floatValue();
      case F64 -> (Number) number.doubleValue();
      case F80 -> extended(number);
      case BOOL -> Folding.truth(extended(number).compare(Extended.of(0)) != 0);
      case VOID, OPAQUE -> throw new Fault("there are no values of type " + type);
      default -> floating ? truncate(type, extended(number)) : type.wrap((BigInteger) number);
    };
  }

  static Number constant(Expr.Real constant) {
    String digits = constant.digits();
    if (digits.equals("inf") || digits.equals("nan") || digits.equals(Expr.Real.HIGHEST)) {
      return to(constant.type(), digits.equals("nan") ? Double.NaN : Double.POSITIVE_INFINITY);
    }
    return switch (constant.type()) {
      case F32 -> (Number) Float.parseFloat(digits);
      case F64 -> (Number) Double.parseDouble(digits);
      default -> Extended.parse(digits);
    };
  }

  private static Extended extended(Number value) {
    if (value instanceof Extended extended) {
      return extended;
    }
    return value instanceof BigInteger integer
        ? Extended.nearest(integer, 0)
        : Extended.of(value.doubleValue());
  }

  private static BigInteger truncate(Type type, Extended value) {
    if (!value.isFinite() || !type.holds(value.truncate())) {
      throw new Fault(value.doubleValue() + " does not fit the type " + type);
    }
    return value.truncate();
  }
}
