package dev.polyhedra.cli.history;

import static dev.polyhedra.cli.format.Canvas.GREY;
import static dev.polyhedra.cli.format.Canvas.INK;
import static dev.polyhedra.cli.format.Canvas.MARGIN;
import static dev.polyhedra.cli.format.Canvas.escape;
import static dev.polyhedra.cli.format.Canvas.format;

import dev.polyhedra.cli.format.Canvas;
import dev.polyhedra.cli.format.Durations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Time against tile size, as SVG. Each problem has a panel for each loop whose size was varied, and
 * every measurement is a dot in all of them. All lengths are in pixels.
 */
public final class TimeChart {
  private static final int WIDTH = 230;
  private static final int HEIGHT = 150;
  private static final int AXIS = 56; // the room for labels, left of a panel and below it
  private static final int INSET = 14;
  private static final int PANELS_IN_ROW = 4;
  private static final int MOST_LABELS = 6;
  private static final Pattern SIZE = Pattern.compile("[1-9][0-9]{0,6}");

  /** In the order of drawing, so that the important dots lie on top. */
  private enum Mark {
    OTHER("other sizes", 0),
    MODEL("the model's", 1),
    BEST("the best", 2);

    final String meaning;
    final String colour;

    Mark(String meaning, int colour) {
      this.meaning = meaning;
      this.colour = Canvas.COLOURS.get(colour);
    }
  }

  /** A measurement, with its time scaled to the work of a typical call. */
  private record Dot(Measurement measurement, List<Integer> sizes, double seconds, Mark mark) {}

  private final Canvas canvas = new Canvas();
  private int top;

  private TimeChart() {}

  /** Returns the text of the chart's file. */
  public static String of(List<Problem> problems) {
    TimeChart chart = new TimeChart();
    chart.drawLegend();
    problems.forEach(chart::draw);
    return chart.canvas.finish("Time against tile size", "", chart.top);
  }

  private void drawLegend() {
    int x = MARGIN;
    for (Mark mark : List.of(Mark.BEST, Mark.MODEL, Mark.OTHER)) {
      drawDot(x + 4, MARGIN, mark.colour, false, mark.meaning);
      x = canvas.explain(x + 14, MARGIN, mark.meaning);
    }
    drawDot(x + 4, MARGIN, GREY, true, "first call");
    x = canvas.explain(x + 14, MARGIN, "a process's first call");
    drawLine(format("%d,%d %d,%d", x, MARGIN, x + 22, MARGIN));
    canvas.explain(x + 28, MARGIN, "the least time at each size");
    top = 2 * MARGIN;
  }

  private void draw(Problem problem) {
    canvas.caption(top + 20, 15, INK, problem.place());
    canvas.caption(
        top + 38,
        12,
        GREY,
        format(
            "%.1e operations, %d %s, %s",
            problem.work(),
            problem.threads(),
            problem.threads() == 1 ? "thread" : "threads",
            problem.machine()));
    String gain = problem.gain().map(known -> ", gain " + known.text()).orElse("");
    canvas.caption(
        top + 54,
        12,
        GREY,
        format(
            "best %s, model %s%s, %s",
            problem.best(), problem.model(), gain, HistoryList.state(problem)));
    top += 72;
    List<Dot> dots = dots(problem);
    List<List<Integer>> panels = variedLoops(dots);
    for (int first = 0; first < panels.size(); first += PANELS_IN_ROW) {
      int left = MARGIN + AXIS;
      for (List<Integer> loops :
          panels.subList(first, Math.min(first + PANELS_IN_ROW, panels.size()))) {
        drawPanel(dots, loops.get(0), left);
        canvas.text(
            left + WIDTH / 2, top + HEIGHT + 34, "middle", 12, INK, label(problem.best(), loops));
        left += WIDTH + AXIS + INSET;
      }
      canvas.widenTo(left - AXIS + MARGIN);
      top += HEIGHT + AXIS;
    }
  }

  /** Leaves out measurements whose sizes are garbled. */
  private static List<Dot> dots(Problem problem) {
    List<Dot> dots = new ArrayList<>();
    int loops = sizes(problem.best()).size();
    double work = problem.work();
    for (Measurement measurement : problem.current()) {
      List<Integer> sizes = sizes(measurement.sizes());
      Mark mark = measurement.sizes().equals(problem.model()) ? Mark.MODEL : Mark.OTHER;
      if (measurement.sizes().equals(problem.best())) {
        mark = Mark.BEST;
      }
      double seconds = measurement.cost() * work;
      if (loops > 0 && sizes.size() == loops && seconds > 1e-12 && seconds < 1e12) {
        dots.add(new Dot(measurement, sizes, seconds, mark));
      }
    }
    dots.sort(Comparator.comparing(Dot::mark));
    return dots;
  }

  private static List<Integer> sizes(String text) {
    List<String> words = Arrays.asList(text.split("[,/]", -1));
    return words.stream().allMatch(SIZE.asMatchPredicate())
        ? words.stream().map(Integer::valueOf).toList()
        : List.of();
  }

  /**
   * Returns the loops whose size was varied, or all if none was. Those that go alike are grouped.
   */
  private static List<List<Integer>> variedLoops(List<Dot> dots) {
    Map<List<Integer>, List<Integer>> groups = new LinkedHashMap<>();
    for (int loop = 0; !dots.isEmpty() && loop < dots.get(0).sizes.size(); loop++) {
      groups.computeIfAbsent(sizesOf(loop, dots), key -> new ArrayList<>()).add(loop);
    }
    List<List<Integer>> varied =
        groups.entrySet().stream()
            .filter(group -> Set.copyOf(group.getKey()).size() > 1)
            .map(Map.Entry::getValue)
            .toList();
    return varied.isEmpty() ? List.copyOf(groups.values()) : varied;
  }

  private static List<Integer> sizesOf(int loop, List<Dot> dots) {
    return dots.stream().map(dot -> dot.sizes.get(loop)).toList();
  }

  /** Names loops by their places in a text of sizes, from 1, and by their bands if it has more. */
  private static String label(String sizes, List<Integer> loops) {
    List<String> names = new ArrayList<>();
    String[] bands = sizes.split("/", -1);
    for (int band = 1; band <= bands.length; band++) {
      for (int place = 1; place <= bands[band - 1].split(",", -1).length; place++) {
        names.add(place + (bands.length > 1 ? " of band " + band : ""));
      }
    }
    if (loops.size() == names.size()) {
      return "tile size";
    }
    String others = loops.size() > 1 ? ", and " + (loops.size() - 1) + " more" : "";
    return "size of loop " + names.get(loops.get(0)) + others;
  }

  private void drawPanel(List<Dot> dots, int loop, int left) {
    double longest = drawTimeAxis(dots, left);
    List<Integer> sizes = sizesOf(loop, dots);
    int least = Integer.highestOneBit(Collections.min(sizes));
    int greatest = Math.max(2 * least, Integer.highestOneBit(2 * Collections.max(sizes) - 1));
    int doublings = Integer.numberOfTrailingZeros(greatest / least);
    for (int size = least; size <= greatest; size <<= 1 + doublings / MOST_LABELS) {
      int x = left + across(size, least, greatest);
      canvas.element("<path d=\"M%d %dv4\" stroke=\"#9ca3af\"/>", x, top + HEIGHT);
      canvas.text(x, top + HEIGHT + 17, "middle", 11, GREY, Integer.toString(size));
    }
    Map<Integer, Integer> lowest = new TreeMap<>();
    for (Dot dot : dots) {
      int x = left + across(dot.sizes.get(loop), least, greatest);
      lowest.merge(x, y(dot.seconds / longest), Math::max);
    }
    StringJoiner points = new StringJoiner(" ");
    lowest.forEach((x, y) -> points.add(x + "," + y));
    drawLine(points.toString());
    for (Dot dot : dots) {
      drawDot(
          left + across(dot.sizes.get(loop), least, greatest),
          y(dot.seconds / longest),
          dot.mark.colour,
          dot.measurement.cold(),
          dot.measurement.sizes() + ": " + Durations.text(dot.seconds));
    }
  }

  /** Draws lines from zero up at a round distance, and returns the time at the last. */
  private double drawTimeAxis(List<Dot> dots, int left) {
    double longest = dots.stream().mapToDouble(Dot::seconds).max().orElseThrow();
    double step = Math.pow(10, Math.floor(Math.log10(longest)) - 1);
    for (int i = 0; longest / step > MOST_LABELS - 1; i++) {
      step *= i % 3 == 1 ? 2.5 : 2; // 1, 2, 5, 10, 20, ...
    }
    int steps = (int) Math.ceil(longest / step);
    for (int i = 0; i <= steps; i++) {
      int y = y((double) i / steps);
      canvas.element(
          "<path d=\"M%d %dh%d\" stroke=\"%s\"/>", left, y, WIDTH, i == 0 ? "#9ca3af" : "#e5e7eb");
      canvas.text(left - 6, y + 4, "end", 11, GREY, i == 0 ? "0" : Durations.text(i * step));
    }
    return steps * step;
  }

  private static int across(int size, int least, int greatest) {
    double share = Math.log((double) size / least) / Math.log((double) greatest / least);
    return INSET + (int) Math.round(share * (WIDTH - 2 * INSET));
  }

  private int y(double share) {
    return top + HEIGHT - (int) Math.round(share * HEIGHT);
  }

  private void drawLine(String points) {
    canvas.element("<polyline points=\"%s\" fill=\"none\" stroke=\"#94a3b8\"/>", points);
  }

  private void drawDot(int x, int y, String colour, boolean hollow, String title) {
    canvas.element(
        "<circle cx=\"%d\" cy=\"%d\" r=\"3\" fill=\"%s\" stroke=\"%s\" stroke-width=\"1.3\">"
            + "<title>%s</title></circle>",
        x, y, hollow ? "white" : colour, colour, escape(title));
  }
}
