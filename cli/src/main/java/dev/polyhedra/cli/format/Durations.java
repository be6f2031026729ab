package dev.polyhedra.cli.format;

import java.util.List;
import java.util.Locale;

/** Times, for people to read. */
public final class Durations {
  private Durations() {}

  /** Returns a time with three digits and its unit. */
  public static String text(double seconds) {
    double value = seconds;
    for (String unit : List.of("s", "ms", "us")) {
      if (value >= 0.9995) {
        return String.format(Locale.ROOT, value < 999.5 ? "%.3g %s" : "%.0f %s", value, unit);
      }
      value *= 1000;
    }
    return String.format(Locale.ROOT, "%.0f ns", value);
  }
}
