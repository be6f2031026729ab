package dev.polyhedra.frontend.interpreter;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Folding;
import dev.polyhedra.frontend.ir.Operator;
import java.math.BigInteger;

/** C's binary operators, apart from the logical ones, on the interpreter's values. */
final class Operators {
  private Operators() {}

  static Number apply(Expr.Binary binary, Number left, Number right) {
    Operator operator = binary.operator();
    if (!operator.isShift() && binary.left().type() != binary.right().type()) {
      throw new Fault("the operands of " + ExprPrinter.brief(binary) + " differ in type");
    }
    if (operator.isComparison()) {
      return Folding.truth(Folding.holds(operator, order(left, right)));
    } else if (left instanceof BigInteger a) {
      BigInteger result = integers(binary, a, (BigInteger) right);
      if (!binary.wraps() && !binary.type().holds(result)) {
        throw new Fault(ExprPrinter.brief(binary) + " overflows");
      }
      return binary.type().wrap(result);
    } else if (left instanceof Extended a) {
      return extended(operator, a, (Extended) right);
    }
    // A double has over twice the bits of a float, so rounding twice does no harm.
    return Conversions.to(
        binary.type(), doubles(operator, left.doubleValue(), right.doubleValue()));
  }

  static Number negate(Number value) {
    if (value instanceof Extended extended) {
      return extended.negate();
    }
    return value instanceof Float
        ? (Number) (-value.floatValue())
        : (Number) (-value.doubleValue());
  }

  /** Returns a number that compares to zero as the left value does to the right. */
  private static double order(Number left, Number right) {
    if (left instanceof BigInteger a) {
      return a.compareTo((BigInteger) right);
    } else if (left instanceof Extended a) {
      return a.compare((Extended) right);
    }
    return left.doubleValue() == right.doubleValue() ? 0 : left.doubleValue() - right.doubleValue();
  }

  private static BigInteger integers(Expr.Binary binary, BigInteger a, BigInteger b) {
    return switch (binary.operator()) {
      case ADD -> a.add(b);
      case SUBTRACT -> a.subtract(b);
      case MULTIPLY -> a.multiply(b);
      case DIVIDE -> quotient(binary, a, b);
      case REMAINDER -> a.subtract(quotient(binary, a, b).multiply(b));
      case SHIFT_LEFT -> a.shiftLeft(count(binary, b));
      case SHIFT_RIGHT -> a.shiftRight(count(binary, b));
      case BIT_AND -> a.and(b);
      case BIT_OR -> a.or(b);
      case BIT_XOR -> a.xor(b);
      case MIN -> a.min(b);
      case MAX -> a.max(b);
      case FLOOR_DIVIDE -> a.subtract(modulo(binary, a, b)).divide(b);
      case CEIL_DIVIDE -> a.add(modulo(binary, a.negate(), b)).divide(b);
      case FLOOR_MODULO -> modulo(binary, a, b);
      default -> throw new Fault(binary.operator().symbol() + " is not for integers");
    };
  }

  private static BigInteger quotient(Expr.Binary binary, BigInteger a, BigInteger b) {
    if (b.signum() == 0) {
      throw new Fault(ExprPrinter.brief(binary) + " divides by zero");
    }
    BigInteger quotient = a.divide(b);
    if (!binary.type().holds(quotient)) {
      throw new Fault(ExprPrinter.brief(binary) + " overflows");
    }
    return quotient;
  }

  private static BigInteger modulo(Expr.Binary binary, BigInteger a, BigInteger b) {
    if (b.signum() <= 0) {
      throw new Fault("the divisor of " + ExprPrinter.brief(binary) + " is not positive");
    }
    return a.mod(b);
  }

  private static int count(Expr.Binary shift, BigInteger count) {
    if (count.signum() < 0 || count.compareTo(BigInteger.valueOf(shift.type().bits())) >= 0) {
      throw new Fault(ExprPrinter.brief(shift) + " shifts by " + count);
    }
    return count.intValue();
  }

  private static double doubles(Operator operator, double a, double b) {
    return switch (operator) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      default -> throw new Fault(operator.symbol() + " is not for floating values");
    };
  }

  private static Extended extended(Operator operator, Extended a, Extended b) {
    return switch (operator) {
      case ADD -> a.add(b);
      case SUBTRACT -> a.add(b.negate());
      case MULTIPLY -> a.multiply(b);
      case DIVIDE -> a.divide(b);
      default -> throw new Fault(operator.symbol() + " is not for floating values");
    };
  }
}
