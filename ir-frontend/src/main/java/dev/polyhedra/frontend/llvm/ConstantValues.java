package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The values of constants. */
final class ConstantValues {
  private static final int EXTENDED_BIAS = 16383;

  private ConstantValues() {}

  /** Returns a scalar, or null if its text is not understood. Zero stands for what is undefined. */
  static @Nullable Expr of(Value.Constant constant) {
    Type type = Types.of(constant.type());
    String text = constant.text();
    if (type.bytes() == 0) {
      return null;
    } else if (constant.isUndefined()
        || text.equals("null")
        || text.equals("zeroinitializer")
        || text.equals("false")) {
      return Build.zero(type);
    }
    try {
      if (type.isFloating()) {
        return real(type, text);
      }
      BigInteger value = text.equals("true") ? BigInteger.ONE : new BigInteger(text);
      return type.isInteger() ? new Expr.Int(type, type.wrap(value)) : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** In hexadecimal, a {@code float} is written as the {@code double} that has its value. */
  private static @Nullable Expr real(Type type, String text) {
    if (text.startsWith("0xK") && text.length() == 23) {
      int head = Integer.parseInt(text.substring(3, 7), 16);
      int exponent = head & 0x7fff;
      String digits = "0x" + text.substring(7) + "p" + (Math.max(exponent, 1) - EXTENDED_BIAS - 63);
      if (exponent == 0x7fff) {
        digits = text.endsWith("8000000000000000") ? "inf" : "nan";
        if (digits.equals("nan") && !text.endsWith("C000000000000000")) {
          return null;
        }
      }
      return signed(head > 0x7fff, new Expr.Real(type, digits));
    } else if (type == Type.F80) {
      return null;
    }
    double value =
        text.startsWith("0x")
            ? Double.longBitsToDouble(Long.parseUnsignedLong(text.substring(2), 16))
            : Double.parseDouble(text);
    double size = Math.abs(value);
    if (Double.isNaN(size) && !text.endsWith("FF8000000000000")) {
      return null; // the IR has only the usual NaN, which is quiet and has no payload
    }
    String digits = type == Type.F32 ? Float.toString((float) size) : Double.toString(size);
    digits = Double.isNaN(size) ? "nan" : Double.isInfinite(size) ? "inf" : digits;
    return signed(Double.doubleToRawLongBits(value) < 0, new Expr.Real(type, digits));
  }

  private static Expr signed(boolean negative, Expr size) {
    return negative ? new Expr.Negate(size) : size;
  }
}
