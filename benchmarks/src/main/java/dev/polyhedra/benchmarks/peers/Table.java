package dev.polyhedra.benchmarks.peers;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A table in Markdown whose columns line up: names on the left, then figures. */
final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  Table(List<String> headings) {
    rows.add(List.copyOf(headings));
  }

  /** Returns what the table calls a program. */
  static String name(Path program) {
    return program.getFileName().toString().replaceFirst("\\.c$", "");
  }

  /** Returns a figure with so many decimals, or a dash for NaN. */
  static String figure(double value, int decimals) {
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%." + decimals + "f", value);
  }

  void add(List<String> cells) {
    rows.add(List.copyOf(cells));
  }

  void print(PrintWriter out) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    List<String> rule = new ArrayList<>(List.of("-".repeat(widths[0])));
    for (int column = 1; column < widths.length; column++) {
      rule.add("-".repeat(widths[column] - 1) + ":");
    }
    print(rows.get(0), widths, out);
    print(rule, widths, out);
    rows.subList(1, rows.size()).forEach(row -> print(row, widths, out));
  }

  private static void print(List<String> row, int[] widths, PrintWriter out) {
    for (int column = 0; column < widths.length; column++) {
      String cell = row.get(column);
      String padding = " ".repeat(widths[column] - cell.length());
      out.print("| " + (column == 0 ? cell + padding : padding + cell) + " ");
    }
    out.println("|");
  }
}
