package dev.polyhedra.cli.format;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Lines up rows of text for a terminal. */
public final class Columns {
  private Columns() {}

  /** Returns a line for each row. All have as many cells as the first. */
  public static String of(List<List<String>> rows, IntPredicate isFlushRight) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    List<Boolean> flushRight =
        IntStream.range(0, widths.length).mapToObj(isFlushRight::test).toList();
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(widths[i] - row.get(i).length());
        line.append(flushRight.get(i) ? padding + row.get(i) : row.get(i) + padding);
        line.append("  ");
      }
      text.append(printable(line.toString().stripTrailing())).append('\n');
    }
    return text.toString();
  }

  /** A user's text must not break a line, or steer the terminal. */
  public static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }
}
