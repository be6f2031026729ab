package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A register, or text that stands for a constant: a number, a symbol or a special register. Two
 * registers are equal only if they are the same object.
 */
final class Operand {
  static final Operand TRUE = text(Type.BOOL, "-1");
  static final Operand FALSE = text(Type.BOOL, "0");

  /** One of the kinds of {@link #kindOf}. */
  final Type kind;

  /** The text of a constant; of a register, what tells it from all other operands. */
  final String key;

  /** Of a register, its place in the order of creation; else -1. */
  final int number;

  /** How many scopes are around the one that gives it its value. */
  final int scope;

  /** How many loops are around the innermost one in which its value changes, plus one. */
  final int depth;

  /** Whether it is written again after it has been read, so that nothing about it is kept. */
  final boolean mutable;

  /** The value of a floating constant. */
  final @Nullable Double real;

  private Operand(
      Type type,
      String key,
      int number,
      int scope,
      int depth,
      boolean mutable,
      @Nullable Double real) {
    this.kind = kindOf(type);
    this.key = key;
    this.number = number;
    this.scope = scope;
    this.depth = depth;
    this.mutable = mutable;
    this.real = real;
  }

  static Operand register(Type type, int number, int scope, int depth, boolean mutable) {
    return new Operand(type, "%" + number, number, scope, depth, mutable, null);
  }

  static Operand text(Type type, String text) {
    return new Operand(type, text, -1, 0, 0, false, null);
  }

  /** Returns the constant with the low 32 or 64 bits of a number. */
  static Operand integer(Type type, BigInteger value) {
    return text(type, Long.toString(type.bytes() == 8 ? value.longValue() : value.intValue()));
  }

  static Operand integer(Type type, long value) {
    return integer(type, BigInteger.valueOf(value));
  }

  /** Returns the constant of a floating type that is nearest to a value, written by its bits. */
  static Operand real(Type type, double value) {
    HexFormat hex = HexFormat.of().withUpperCase();
    boolean single = type == Type.F32;
    String text =
        single
            ? "0f" + hex.toHexDigits(Float.floatToIntBits((float) value))
            : "0d" + hex.toHexDigits(Double.doubleToLongBits(value));
    return new Operand(type, text, -1, 0, 0, false, single ? (float) value : value);
  }

  /** Returns the kind of register that holds a type: BOOL, I32, I64, F32 or F64. */
  static Type kindOf(Type type) {
    if (type == Type.BOOL || type.isFloating()) {
      return type;
    }
    return type.bytes() == 8 ? Type.I64 : Type.I32;
  }

  /** Returns PTX's name for a type in memory or in arithmetic, such as {@code .s16}. */
  static String suffix(Type type) {
    return (type.isFloating() ? ".f" : type.isSigned() ? ".s" : ".u") + 8 * type.bytes();
  }

  /** Returns PTX's name for the type of a register that holds a type, such as {@code .b32}. */
  static String registerSuffix(Type type) {
    return switch (kindOf(type)) {
      case BOOL -> ".pred";
      case I32 -> ".b32";
      case I64 -> ".b64";
      default -> suffix(type);
    };
  }

  boolean isRegister() {
    return number >= 0;
  }
}
