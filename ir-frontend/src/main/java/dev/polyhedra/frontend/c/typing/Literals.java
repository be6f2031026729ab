package dev.polyhedra.frontend.c.typing;

import dev.polyhedra.frontend.c.token.Escapes;
import dev.polyhedra.frontend.c.typing.CType.Kind;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;

/** The types and values of constants and string literals (C17 6.4.4 and 6.4.5). */
public final class Literals {
  /** Describes a string literal, whose characters the IR does not hold. */
  public static final String STRING = "a string";

  /** The types that an integer constant tries; each {@code l} in its suffix skips two. */
  private static final List<Kind> INTEGER_KINDS =
      List.of(
          Kind.INT,
          Kind.UNSIGNED,
          Kind.LONG,
          Kind.UNSIGNED_LONG,
          Kind.LONG_LONG,
          Kind.UNSIGNED_LONG_LONG);

  private static final List<String> INTEGER_SUFFIXES =
      List.of("", "u", "l", "ul", "lu", "ll", "ull", "llu");

  private final Target target;

  public Literals(Target target) {
    this.target = target;
  }

  public Node number(String spelling, int token) {
    String text = spelling.toLowerCase(Locale.ROOT);
    int radix = text.startsWith("0x") ? 16 : text.startsWith("0b") ? 2 : 10;
    int start = radix == 10 ? 0 : 2;
    int whole = skipDigits(text, start, radix);
    int end = text.startsWith(".", whole) ? skipDigits(text, whole + 1, radix) : whole;
    if (text.startsWith(radix == 16 ? "p" : "e", end)) {
      boolean signed = text.startsWith("+", end + 1) || text.startsWith("-", end + 1);
      int exponent = end + (signed ? 2 : 1);
      end = skipDigits(text, exponent, 10);
      if (end == exponent) {
        return unusual(token);
      }
    }
    String suffix = text.substring(end);
    if (end > whole) {
      return real(text.substring(0, end), suffix, token);
    }
    radix = radix == 10 && text.startsWith("0") ? 8 : radix;
    if (whole == start || skipDigits(text, start, radix) < whole || whole > 256) {
      return unusual(token);
    }
    return integer(new BigInteger(text.substring(start, whole), radix), radix, suffix, token);
  }

  private static int skipDigits(String text, int from, int radix) {
    int at = from;
    while (at < text.length() && Character.digit(text.charAt(at), radix) >= 0) {
      at++;
    }
    return at;
  }

  private Node real(String digits, String suffix, int token) {
    String plain = suffix.replace("i", "").replace("j", "");
    if (plain.length() == suffix.length() - 1) {
      Node part = real(digits, plain, token);
      Node zero = Node.real(part.type, "0.0", token);
      return part.kind == Node.Kind.REAL
          ? Node.of(Node.Kind.COMPOSE, CType.complex(part.type), token, zero, part)
          : part;
    }
    Kind kind = suffix.isEmpty() ? Kind.DOUBLE : suffix.equals("f") ? Kind.FLOAT : Kind.LONG_DOUBLE;
    boolean known = kind != Kind.LONG_DOUBLE || suffix.equals("l");
    CType type = target.type(kind);
    return known && type.isArithmetic() ? Node.real(type, digits, token) : unusual(token);
  }

  private Node integer(BigInteger value, int radix, String suffix, int token) {
    if (INTEGER_SUFFIXES.contains(suffix)) {
      boolean unsigned = suffix.contains("u");
      int longs = suffix.length() - (unsigned ? 1 : 0);
      for (Kind kind : INTEGER_KINDS.subList(2 * longs, INTEGER_KINDS.size())) {
        CType type = target.type(kind);
        boolean allowed = type.machine.isSigned() ? !unsigned : unsigned || radix != 10;
        if (allowed && type.machine.holds(value)) {
          return Node.constant(type, value, token);
        }
      }
    }
    return unusual(token);
  }

  private static Node unusual(int token) {
    String description = "a constant of an unusual type";
    return Node.opaque(description, CType.foreign(description), token);
  }

  public Node character(String spelling, int token) {
    CType unit = unitOf(spelling);
    CType type = spelling.startsWith("'") ? target.intType() : unit;
    List<Long> values = Escapes.values(spelling);
    if (values.size() != 1 || dependsOnEncoding(spelling, unit)) {
      return Node.opaque("a constant of several characters or bytes", type, token);
    }
    return Node.constant(type, unit.machine.wrap(BigInteger.valueOf(values.get(0))), token);
  }

  /** Returns the array that adjacent literals make. */
  public Node string(List<String> spellings, int token) {
    CType unit = target.type(Kind.CHAR);
    for (String spelling : spellings) {
      unit = spelling.startsWith("\"") || spelling.startsWith("u8") ? unit : unitOf(spelling);
    }
    long length = 1;
    boolean known = true;
    for (String spelling : spellings) {
      length += Escapes.values(spelling).size();
      known &= !dependsOnEncoding(spelling, unit);
    }
    return Node.opaque(STRING, unit.array(known ? length : CType.UNKNOWN), token);
  }

  private CType unitOf(String spelling) {
    return switch (spelling.charAt(0)) {
      case 'L' -> target.wideCharacter();
      case 'U' -> target.integer(4, false);
      case 'u' -> target.integer(spelling.startsWith("u8") ? 1 : 2, false);
      default -> target.type(Kind.CHAR);
    };
  }

  private static boolean dependsOnEncoding(String spelling, CType unit) {
    for (int i = 0; unit.size() > 1 && i < spelling.length(); i++) {
      if (spelling.charAt(i) >= 128) {
        return true;
      }
    }
    return spelling.contains("\\u") || spelling.contains("\\U");
  }
}
