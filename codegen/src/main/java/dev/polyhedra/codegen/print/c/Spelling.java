package dev.polyhedra.codegen.print.c;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/** How C spells types, constants and text, in every dialect from C89 on. */
final class Spelling {
  private Spelling() {}

  /** Returns the type of a variable or a cast. */
  static String type(Type type) {
    return switch (type) {
      case BOOL, U8 -> "unsigned char";
      case I8 -> "signed char";
      case I16 -> "short";
      case U16 -> "unsigned short";
      case I32 -> "int";
      case U32 -> "unsigned";
      case I64 -> "long";
      case U64 -> "unsigned long";
      case I128 -> "__int128_t";
      case U128 -> "__uint128_t";
      case F32 -> "float";
      case F64 -> "double";
      case F80 -> "long double";
      case POINTER -> "void *";
      case VOID -> "void";
      case OPAQUE -> throw new IllegalArgumentException("an opaque value cannot be printed");
    };
  }

  /** Returns the type of an object in memory, which may alias all that the IR's type stands for. */
  static String element(Type type, String prefix) {
    return switch (type) {
      case I64 -> prefix + "int64";
      case U64 -> prefix + "uint64";
      case POINTER -> prefix + "pointer";
      default -> type(type);
    };
  }

  /** Returns the declaration of a scalar. */
  static String declaration(Type type, String identifier) {
    return type(type) + (type == Type.POINTER ? "" : " ") + identifier;
  }

  /** Returns a constant of exactly its type, after C's integer promotions. */
  static String constant(Expr.Int constant) {
    Type type = constant.type();
    BigInteger value = constant.value();
    if (type == Type.POINTER) {
      return "((void *) " + value + (value.signum() == 0 ? ")" : "UL)");
    }
    if (type.bytes() > 8 && Type.I32.holds(value)) {
      return "(" + type(type) + ") " + value;
    }
    if (type.bytes() > 8) {
      String high = Type.U64.wrap(value.shiftRight(64)) + "UL";
      String low = Type.U64.wrap(value) + "UL";
      return "((" + type(type) + ") ((__uint128_t) " + high + " << 64 | " + low + "))";
    }
    String suffix = type == Type.U32 ? "U" : type == Type.I64 ? "L" : type == Type.U64 ? "UL" : "";
    if (type.isSigned() && type.bytes() >= 4 && value.equals(type.min())) {
      return "(" + value.add(BigInteger.ONE) + suffix + " - 1)"; // its negation has a wider type
    }
    return value + suffix;
  }

  static String constant(Expr.Real constant) {
    String suffix = constant.type() == Type.F32 ? "f" : constant.type() == Type.F80 ? "l" : "";
    String digits = constant.digits();
    if (digits.equals(Expr.Real.HIGHEST)) {
      String family = suffix.equals("f") ? "FLT" : suffix.equals("l") ? "LDBL" : "DBL";
      return "(__FINITE_MATH_ONLY__ ? __" + family + "_MAX__ : __builtin_inf" + suffix + "())";
    }
    if (digits.equals("inf") || digits.equals("nan")) {
      return "__builtin_" + digits + suffix + (digits.equals("nan") ? "(\"\")" : "()");
    }
    boolean looksWhole = true;
    for (int i = 0; i < digits.length(); i++) {
      looksWhole &= Character.isDigit(digits.charAt(i));
    }
    return digits + (looksWhole ? ".0" : "") + (suffix.equals("l") ? "L" : suffix);
  }

  /** Returns the text with an underscore for all but ASCII letters and digits. */
  static String identifier(String text) {
    StringBuilder identifier = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      identifier.append(c < 128 && Character.isLetterOrDigit(c) ? c : '_');
    }
    return identifier.toString();
  }

  /** Returns a string literal that holds the text in UTF-8. */
  static String string(String text) {
    StringBuilder literal = new StringBuilder("\"");
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      if (b == '"' || b == '\\' || b == '?') { // two question marks would start a trigraph
        literal.append('\\').append((char) b);
      } else if (b < ' ' || b > '~') {
        literal.append('\\').append(b >> 6 & 3).append(b >> 3 & 7).append(b & 7);
      } else {
        literal.append((char) b);
      }
    }
    return literal.append('"').toString();
  }
}
