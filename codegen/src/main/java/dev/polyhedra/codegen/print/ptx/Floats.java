package dev.polyhedra.codegen.print.ptx;

import static dev.polyhedra.codegen.print.ptx.Operand.suffix;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;

/**
 * C's floating arithmetic and conversions. Every operation names its rounding, since ptxas may fuse
 * or reorder those that do not, and none flushes subnormal values to zero.
 */
final class Floats {
  private final Code code;
  private final Integers integers;

  Floats(Code code, Integers integers) {
    this.code = code;
    this.integers = integers;
  }

  static Operand constant(Expr.Real constant) {
    Type type = constant.type();
    double value =
        switch (constant.digits()) {
          case "inf", Expr.Real.HIGHEST -> Double.POSITIVE_INFINITY;
          case "nan" -> Double.NaN;
          default ->
              type == Type.F32
                  ? Float.parseFloat(constant.digits())
                  : Double.parseDouble(constant.digits());
        };
    return Operand.real(type, value);
  }

  Operand arithmetic(Operator operator, Operand a, Operand b) {
    Type type = a.kind;
    if (a.real != null && b.real != null) {
      // A double has over twice the bits of a float, so rounding twice does no harm.
      return Operand.real(type, fold(operator, a.real, b.real));
    }
    return switch (operator) {
      case ADD -> code.cheap(type, "add.rn" + suffix(type), a, b);
      case SUBTRACT -> code.cheap(type, "sub.rn" + suffix(type), a, b);
      case MULTIPLY -> code.cheap(type, "mul.rn" + suffix(type), a, b);
      default ->
          b.real != null && hasExactReciprocal(b.real)
              ? arithmetic(Operator.MULTIPLY, a, Operand.real(type, 1 / b.real))
              : code.costly(type, "div.rn" + suffix(type), a, b);
    };
  }

  private static double fold(Operator operator, double a, double b) {
    return switch (operator) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      default -> a / b;
    };
  }

  /** Returns whether a value is a power of two whose reciprocal even a float has. */
  private static boolean hasExactReciprocal(double value) {
    int exponent = Math.getExponent(value);
    return Math.abs(exponent) <= Float.MAX_EXPONENT && Math.abs(value) == Math.scalb(1.0, exponent);
  }

  /** Returns {@code a * b + c}, rounded once. */
  Operand fused(Operand a, Operand b, Operand c) {
    return code.cheap(a.kind, "fma.rn" + suffix(a.kind), a, b, c);
  }

  Operand negate(Operand value) {
    return value.real != null ? Operand.real(value.kind, -value.real) : unary("neg", value);
  }

  Operand unary(String operation, Operand value) {
    return code.cheap(value.kind, operation + suffix(value.kind), value);
  }

  /** Compares as C does: with a NaN, only {@code !=} holds. */
  Operand compare(Operator operator, Operand a, Operand b) {
    String relation = operator == Operator.NOT_EQUAL ? ".neu" : Integers.relation(operator);
    return code.cheap(Type.BOOL, "setp" + relation + suffix(a.kind), a, b);
  }

  /** Rounds to a whole number in the same type; the rounding is PTX's, such as {@code .rmi}. */
  Operand round(String rounding, Operand value) {
    return unary("cvt" + rounding + suffix(value.kind), code.inRegister(value));
  }

  /** Converts to a floating type. */
  Operand resize(Type type, Operand value) {
    if (value.kind == type) {
      return value;
    } else if (value.real != null) {
      return Operand.real(type, value.real);
    }
    return code.cheap(type, type == Type.F32 ? "cvt.rn.f32.f64" : "cvt.f64.f32", value);
  }

  Operand fromInteger(Type type, Linear value, Type from) {
    if (value.isConstant()) {
      BigInteger number = value.constant();
      return Operand.real(type, type == Type.F32 ? number.floatValue() : number.doubleValue());
    }
    Type kind = Integers.narrowest(from, value.range());
    return code.cheap(type, "cvt.rn" + suffix(type) + suffix(kind), integers.bits(value, kind));
  }

  /**
   * Truncates to an integer type. C leaves it open what a value gives that does not fit. This
   * follows x86-64, which converts to a signed type of 32 or 64 bits, and keeps the low bits.
   */
  Linear toInteger(Type type, Operand value) {
    Type signed = type.bytes() < 4 || type == Type.I32 ? Type.I32 : Type.I64;
    if (type != Type.U64) {
      return integers.wrap(Linear.of(toSigned(signed, value), ValueRange.of(signed)), type);
    }
    Operand negative = compare(Operator.LESS, value, Operand.real(value.kind, 0));
    Operand result =
        code.cheap(type, "selp.b64", truncate(signed, value), truncate(type, value), negative);
    return Linear.of(result, ValueRange.of(type));
  }

  /** The GPU saturates, and has its own idea of NaN. x86-64 gives the least value for both. */
  private Operand toSigned(Type type, Operand value) {
    Operand limit = Operand.real(value.kind, -type.min().doubleValue());
    return code.cheap(
        type,
        "selp" + Operand.registerSuffix(type),
        truncate(type, value),
        Operand.integer(type, type.min()),
        compare(Operator.LESS, value, limit));
  }

  private Operand truncate(Type type, Operand value) {
    return code.cheap(type, "cvt.rzi" + suffix(type) + suffix(value.kind), code.inRegister(value));
  }
}
