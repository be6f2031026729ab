package dev.polyhedra.cli.format;

import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Comma-separated values, quoted as in RFC 4180. */
public final class Csv {
  /** A spreadsheet would run a cell that starts so, even in quotes. */
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*[=+@-]");

  private Csv() {}

  /** Returns a line of texts, numbers and truth values. */
  public static String row(Object... cells) {
    StringJoiner line = new StringJoiner(",", "", "\n");
    for (Object cell : cells) {
      line.add(cell instanceof String text ? quoted(text) : cell.toString());
    }
    return line.toString();
  }

  private static String quoted(String text) {
    return (FORMULA.matcher(text).lookingAt() ? "\"'" : "\"") + text.replace("\"", "\"\"") + '"';
  }
}
