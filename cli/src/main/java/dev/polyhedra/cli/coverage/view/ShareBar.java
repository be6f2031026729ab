package dev.polyhedra.cli.coverage.view;

import static dev.polyhedra.cli.format.Canvas.format;

import dev.polyhedra.cli.coverage.Program;
import dev.polyhedra.cli.coverage.Reach;
import dev.polyhedra.cli.format.Canvas;

/** A program's run time as one bar, in SVG, with a part for what each class adds. */
final class ShareBar {
  private static final int WIDTH = 1000;
  private static final int HEIGHT = 26;
  private static final int KEY = 12;
  private static final String OUTSIDE = "#d1d5db";

  private final Canvas canvas = new Canvas();
  private double filled;
  private int legend;

  private ShareBar() {}

  /** Returns the text of the picture. */
  static String of(Program program) {
    ShareBar bar = new ShareBar();
    for (int i = 0; i < Reach.CLASSES.size(); i++) {
      Reach reach = Reach.CLASSES.get(i);
      bar.fillTo(
          program.share(reach), BoxPlot.COLOURS.get(i), reach.word() + (i > 0 ? " adds" : ""));
    }
    bar.fillTo(100, OUTSIDE, "out of reach");
    bar.canvas.widenTo(WIDTH);
    return bar.canvas.finish("Where the time goes", "", HEIGHT + 2 * KEY);
  }

  private void fillTo(double percent, String colour, String name) {
    double part = Math.max(0, percent - filled);
    drawRectangle(filled * WIDTH / 100, 0, part * WIDTH / 100, HEIGHT, colour);
    filled += part;
    drawRectangle(legend, HEIGHT + 10, KEY, KEY, colour);
    legend = canvas.explain(legend + KEY + 5, HEIGHT + 16, format("%s %.1f %%", name, part));
  }

  private void drawRectangle(double x, int y, double width, int height, String colour) {
    canvas.element(
        "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>",
        x, y, width, height, colour);
  }
}
