package dev.polyhedra.cli.coverage.view;

import static dev.polyhedra.cli.format.Canvas.GREY;
import static dev.polyhedra.cli.format.Canvas.INK;
import static dev.polyhedra.cli.format.Canvas.escape;
import static dev.polyhedra.cli.format.Canvas.format;

import dev.polyhedra.cli.coverage.Group;
import dev.polyhedra.cli.coverage.Program;
import dev.polyhedra.cli.coverage.Reach;
import dev.polyhedra.cli.format.Canvas;
import dev.polyhedra.cli.statistics.Sample;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * Tukey's box plots of coverage, as SVG: a panel for each class, a row for each group of programs,
 * and a dot for each program. All lengths are in pixels.
 */
final class BoxPlot {
  /** Those of the classes. */
  static final List<String> COLOURS =
      List.of(Canvas.COLOURS.get(0), Canvas.COLOURS.get(2), Canvas.COLOURS.get(1));

  private static final int LABELS = 160;
  private static final int LONGEST_LABEL = 18; // in characters
  private static final int WIDTH = 256;
  private static final int GAP = 46;
  private static final int TOP = 34;
  private static final int ROW = 38;
  private static final int BOX = 20;
  private static final int[] LANES = {0, -5, 5}; // so that near dots do not hide each other
  private static final double WHISKER = 1.5; // in lengths of the box

  private final Canvas canvas;
  private final Reach reach;
  private final String colour;
  private final int left;

  private BoxPlot(Canvas canvas, int panel) {
    this.canvas = canvas;
    this.reach = Reach.CLASSES.get(panel);
    this.colour = COLOURS.get(panel);
    this.left = LABELS + panel * (WIDTH + GAP);
  }

  /** Returns the text of the picture. */
  static String of(List<Group> groups) {
    Canvas canvas = new Canvas();
    for (int row = 0; row < groups.size(); row++) {
      canvas.text(LABELS - 16, middle(row) + 4, "end", 13, INK, label(groups.get(row)));
    }
    for (int panel = 0; panel < Reach.CLASSES.size(); panel++) {
      new BoxPlot(canvas, panel).draw(groups);
    }
    return canvas.finish("Coverage by class and domain", "", TOP + groups.size() * ROW + 28);
  }

  private static String label(Group group) {
    String name = group.name();
    String shown =
        name.length() > LONGEST_LABEL ? name.substring(0, LONGEST_LABEL - 1) + "…" : name;
    return shown + " (" + group.programs().size() + ")";
  }

  private static int middle(int row) {
    return TOP + row * ROW + ROW / 2;
  }

  private void draw(List<Group> groups) {
    int height = groups.size() * ROW;
    canvas.text(left + WIDTH / 2, TOP - 14, "middle", 14, colour, reach.word());
    for (int percent = 0; percent <= 100; percent += 25) {
      canvas.element("<path d=\"M%.1f %dv%d\" stroke=\"#e5e7eb\"/>", x(percent), TOP, height);
      String label = percent + (percent == 100 ? " %" : "");
      canvas.text((int) x(percent), TOP + height + 16, "middle", 11, GREY, label);
    }
    for (int row = 0; row < groups.size(); row++) {
      drawBox(groups.get(row).sample(reach), middle(row));
      drawDots(groups.get(row).programs(), middle(row));
    }
    canvas.widenTo(left + WIDTH + Canvas.MARGIN);
  }

  private void drawBox(Sample sample, int y) {
    double low = sample.quartile(1);
    double median = sample.quartile(2);
    double high = sample.quartile(3);
    double limit = WHISKER * (high - low);
    DoubleSummaryStatistics inside =
        sample
            .values()
            .filter(one -> one >= low - limit && one <= high + limit)
            .summaryStatistics();
    canvas.element("<g class=\"box\" stroke=\"%s\">", colour);
    canvas.element("<title>median %.1f %%, quartiles %.1f and %.1f %%</title>", median, low, high);
    canvas.element(
        "<path d=\"M%.1f %dv8m0 -4H%.1fM%.1f %dv8m0 -4H%.1f\" fill=\"none\"/>",
        x(Math.min(low, inside.getMin())),
        y - 4,
        x(low),
        x(Math.max(high, inside.getMax())),
        y - 4,
        x(high));
    canvas.element(
        "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\" fill-opacity=\".14\"/>",
        x(low), y - BOX / 2, x(high) - x(low), BOX, colour);
    canvas.element("<path d=\"M%.1f %dv%d\" stroke-width=\"2.5\"/>", x(median), y - BOX / 2, BOX);
    canvas.element("</g>");
  }

  private void drawDots(List<Program> programs, int y) {
    List<Program> sorted =
        programs.stream().sorted(Comparator.comparingDouble(one -> one.share(reach))).toList();
    for (int i = 0; i < sorted.size(); i++) {
      double share = sorted.get(i).share(reach);
      canvas.element(
          "<circle cx=\"%.1f\" cy=\"%d\" r=\"2.5\" fill=\"%s\" fill-opacity=\".55\">"
              + "<title>%s</title></circle>",
          x(share),
          y + LANES[i % LANES.length],
          colour,
          escape(format("%s: %.1f %%", sorted.get(i).name(), share)));
    }
  }

  private double x(double percent) {
    return left + percent * WIDTH / 100;
  }
}
