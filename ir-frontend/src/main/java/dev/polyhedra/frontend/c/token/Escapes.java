package dev.polyhedra.frontend.c.token;

import java.util.ArrayList;
import java.util.List;

/** The escape sequences of C's character constants and string literals (C17 6.4.4.4). */
public final class Escapes {
  private static final String LETTERS = "abefnrtvE";
  private static final int[] CONTROLS = {7, 8, 27, 12, 10, 13, 9, 11, 27};

  private Escapes() {}

  /**
   * Returns the value of each byte or escape sequence between a literal's quotes. A universal
   * character name gives its code point.
   */
  public static List<Long> values(String literal) {
    int last = literal.length() - 1;
    List<Long> values = new ArrayList<>();
    int at = literal.indexOf(literal.charAt(last)) + 1;
    while (at < last) {
      char c = literal.charAt(at++);
      if (c != '\\') {
        values.add((long) c);
        continue;
      }
      c = literal.charAt(at);
      boolean octal = Character.digit(c, 8) >= 0;
      if (!octal && c != 'x' && c != 'u' && c != 'U') {
        values.add((long) (LETTERS.indexOf(c) < 0 ? c : CONTROLS[LETTERS.indexOf(c)]));
        at++;
        continue;
      }
      int radix = octal ? 8 : 16;
      int digits = octal ? 3 : c == 'u' ? 4 : c == 'U' ? 8 : last;
      at += octal ? 0 : 1;
      long value = 0;
      for (; digits > 0 && Character.digit(literal.charAt(at), radix) >= 0; digits--) {
        value = value * radix + Character.digit(literal.charAt(at++), radix);
      }
      values.add(value);
    }
    return values;
  }
}
