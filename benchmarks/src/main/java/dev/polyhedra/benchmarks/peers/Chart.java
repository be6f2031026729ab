package dev.polyhedra.benchmarks.peers;

import dev.polyhedra.cli.format.Canvas;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A bar chart in SVG of the speed-ups over gcc. Its axis is logarithmic, and bars start at 1. */
final class Chart {
  private static final int WIDTH = 760;
  private static final int LEFT = 190;
  private static final int RIGHT = WIDTH - 45;
  private static final int TOP = 72;
  private static final int BAR = 10;
  private static final int GAP = 8;

  private final List<Column> columns;
  private final StringBuilder svg = new StringBuilder();

  /** The ends of the axis, as powers of two. */
  private int low;

  private int high = 1;

  private record Row(String name, List<Double> speedUps) {
    double last() {
      return speedUps.get(speedUps.size() - 1);
    }
  }

  private Chart(List<Column> columns) {
    this.columns = columns;
  }

  /** Draws a bar for each column, with the programs in the order of the last one. */
  static String of(List<Timings> all, List<Column> columns) {
    List<Row> rows = new ArrayList<>();
    for (Timings timings : all) {
      rows.add(new Row(timings.program(), columns.stream().map(timings::speedUp).toList()));
    }
    rows.sort(Comparator.comparingDouble(Row::last).reversed());
    List<Double> means = columns.stream().map(column -> Timings.mean(all, column)).toList();
    rows.add(new Row("geometric mean", means));
    return new Chart(columns).draw(rows);
  }

  private String draw(List<Row> rows) {
    for (Row row : rows) {
      for (double speedUp : row.speedUps()) {
        if (Timings.counts(speedUp)) {
          low = Math.min(low, Math.getExponent(speedUp));
          high = Math.max(high, Math.getExponent(speedUp) + 1);
        }
      }
    }
    int pitch = BAR * columns.size() + GAP;
    int bottom = TOP + pitch * rows.size();
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='12'>",
        WIDTH, bottom + 26);
    add("<rect width='100%%' height='100%%' fill='white'/>");
    add("<text x='12' y='20' font-size='14'>Speed-up over gcc -O3 -march=native</text>");
    legend();
    axis(bottom);
    for (int n = 0; n < rows.size(); n++) {
      row(rows.get(n), TOP + GAP / 2 + n * pitch, n == rows.size() - 1);
    }
    add("</svg>");
    return svg.toString();
  }

  private void legend() {
    for (int c = 0; c < columns.size(); c++) {
      Column column = columns.get(c);
      int x = 12 + c * Math.min(185, WIDTH / columns.size());
      String threads = column.threads() + (column.threads() == 1 ? " thread" : " threads");
      add("<rect x='%d' y='33' width='10' height='10' fill='%s'/>", x, colour(column));
      add("<text x='%d' y='42'>%s, %s</text>", x + 15, column.toolchain(), threads);
    }
  }

  private void axis(int bottom) {
    for (int power = low; power <= high; power++) {
      double x = position(Math.scalb(1.0, power));
      String label = power < 0 ? "1/" + (1L << -power) : Long.toString(1L << power);
      add("<path d='M%.1f %dV%d' stroke='%s'/>", x, TOP, bottom, power == 0 ? "black" : "#ddd");
      for (int y : List.of(TOP - 6, bottom + 16)) {
        add("<text x='%.1f' y='%d' text-anchor='middle'>%s</text>", x, y, label);
      }
    }
  }

  private void row(Row row, int top, boolean isSummary) {
    add(
        "<text x='%d' y='%d' text-anchor='end'%s>%s</text>",
        LEFT - 8,
        top + BAR * columns.size() / 2 + 4,
        isSummary ? " font-weight='bold'" : "",
        Canvas.escape(row.name()));
    for (int c = 0; c < columns.size(); c++) {
      double speedUp = row.speedUps().get(c);
      double end = position(Timings.counts(speedUp) ? speedUp : 1);
      int y = top + c * BAR;
      add(
          "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>",
          Math.min(end, position(1)),
          y,
          Math.abs(end - position(1)),
          BAR - 1,
          colour(columns.get(c)));
      add(
          "<text x='%.1f' y='%d' font-size='9'>%s</text>",
          Math.max(end, position(1)) + 3, y + BAR - 2, Table.figure(speedUp, speedUp < 10 ? 2 : 1));
    }
  }

  /** Polyhedra is blue, and darker with more threads. */
  private String colour(Column column) {
    boolean isMost = column.threads() == columns.get(columns.size() - 1).threads();
    if (column.toolchain() == Toolchain.POLYHEDRA) {
      return isMost ? "#14508c" : "#7fb2e5";
    }
    return isMost ? "#e08a1e" : "#f3cf9f";
  }

  private double position(double speedUp) {
    return LEFT + (RIGHT - LEFT) * (Math.log(speedUp) / Math.log(2) - low) / (high - low);
  }

  @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
