package dev.polyhedra.cli.coverage.view;

import dev.polyhedra.cli.format.Durations;
import java.util.Locale;

/**
 * An entry of a table.
 *
 * @param value what a number is sorted by; NaN for words, and for a number that is not defined
 * @param target the name of the place in the page to which it links, or an empty string
 */
record Cell(Kind kind, String text, double value, String target) {
  enum Kind {
    WORDS,
    NUMBER,
    /** A number that is also drawn as a bar. */
    PERCENTAGE
  }

  static final Cell UNKNOWN = new Cell(Kind.NUMBER, "-", Double.NaN, "");

  static Cell words(String text) {
    return link(text, "");
  }

  static Cell link(String text, String target) {
    return new Cell(Kind.WORDS, text, Double.NaN, target);
  }

  static Cell number(double value, int decimals) {
    return number(value, format(value, "." + decimals + "f"));
  }

  private static Cell number(double value, String text) {
    return Double.isNaN(value) ? UNKNOWN : new Cell(Kind.NUMBER, text, value, "");
  }

  static Cell percentage(double value) {
    return Double.isNaN(value)
        ? UNKNOWN
        : new Cell(Kind.PERCENTAGE, format(value, ".1f") + " %", value, "");
  }

  static Cell speedUp(double value) {
    return number(
        value,
        Double.isInfinite(value) ? "unlimited" : format(value, value < 99.5 ? ".2f" : ".0f") + "x");
  }

  static Cell duration(double seconds) {
    return number(seconds, Durations.text(seconds));
  }

  /** Has three digits, as in 0.360, 0.00876 and 7.46e-5. */
  static Cell probability(double p) {
    return number(p, format(p, p < 0.001 && p > 0 ? ".2e" : ".3g").replace("e-0", "e-"));
  }

  private static String format(double value, String conversion) {
    return String.format(Locale.ROOT, "%" + conversion, value);
  }
}
