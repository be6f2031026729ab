package dev.polyhedra.cli.plot;

import static dev.polyhedra.cli.format.Canvas.GREY;
import static dev.polyhedra.cli.format.Canvas.INK;
import static dev.polyhedra.cli.format.Canvas.MARGIN;
import static dev.polyhedra.cli.format.Canvas.escape;
import static dev.polyhedra.cli.format.Canvas.format;

import dev.polyhedra.cli.format.Canvas;
import dev.polyhedra.cli.plot.Picture.Arrow;
import dev.polyhedra.cli.plot.Picture.Axis;
import dev.polyhedra.cli.plot.Picture.Dot;
import dev.polyhedra.core.sets.Point;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lays a picture out, and prints it as SVG. All lengths are in pixels. */
public final class Svg {
  private static final List<String> TILE_COLOURS =
      List.of("#cfe3f7", "#fde6c0", "#d3eed5", "#ecdcf3");
  private static final String SET_COLOUR = "#e4eefa";
  private static final int CELL = 36;
  private static final int RADIUS = 4;
  private static final int TOP = 68;
  private static final int CHARACTER = 8; // a width that few letters pass
  private static final int LONGEST_TITLE = 90;

  private final Picture picture;
  private final Canvas canvas = new Canvas();
  private final int laneHeight;
  private final int left;
  private final int bottom;

  private Svg(Picture picture) {
    this.picture = picture;
    laneHeight = picture.lanes().size() == 1 ? CELL : 28;
    left = MARGIN + CHARACTER * (digits(picture.up()) + picture.up().name().length() + 2);
    bottom = TOP + picture.up().places() * picture.lanes().size() * laneHeight;
    canvas.widenTo(left + picture.across().places() * CELL + MARGIN);
  }

  /** Returns the text of the picture's file. */
  public static String of(Picture picture) {
    return new Svg(picture).draw();
  }

  private String draw() {
    String title = picture.title();
    boolean isLong = title.length() > LONGEST_TITLE;
    canvas.caption(28, 15, INK, isLong ? title.substring(0, LONGEST_TITLE - 1) + "…" : title);
    canvas.caption(48, 13, GREY, String.join(",  ", picture.notes()));
    drawCells();
    drawAxes();
    picture.arrows().forEach(this::drawArrow);
    picture.dots().forEach(this::drawDot);
    int height = drawLegend(bottom + 66);
    return canvas.finish(title, arrowhead(false) + arrowhead(true), height);
  }

  private int x(int column) {
    return left + column * CELL + CELL / 2;
  }

  /** Counts the lanes of all rows, from the bottom. */
  private int level(Dot dot) {
    return dot.row() * picture.lanes().size() + dot.lane();
  }

  private int y(int level) {
    return bottom - level * laneHeight - laneHeight / 2;
  }

  /** Shades the cell of each dot. A white edge parts it from neighbours in another tile. */
  private void drawCells() {
    Map<List<Integer>, Dot> grid = new HashMap<>();
    StringBuilder edges = new StringBuilder();
    for (Dot dot : picture.dots()) {
      grid.put(List.of(dot.column(), level(dot)), dot);
    }
    canvas.element("<g shape-rendering=\"crispEdges\">");
    for (Dot dot : picture.dots()) {
      int x = x(dot.column()) - CELL / 2;
      int y = y(level(dot)) - laneHeight / 2;
      if (dot.tile() != null || !picture.isNest()) {
        canvas.element(
            "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>",
            x, y, CELL, laneHeight, colour(dot.tile()));
      }
      if (isInAnotherTile(grid.get(List.of(dot.column() - 1, level(dot))), dot)) {
        edges.append(format("M%d %dv%d", x, y, laneHeight));
      }
      if (isInAnotherTile(grid.get(List.of(dot.column(), level(dot) + 1)), dot)) {
        edges.append(format("M%d %dh%d", x, y, CELL));
      }
    }
    canvas.element(
        "<path d=\"%s\" stroke=\"white\" stroke-width=\"4\" stroke-linecap=\"square\"/></g>",
        edges);
    for (int level = 0; level < picture.up().places() * picture.lanes().size(); level++) {
      for (int column = 0; column < picture.across().places(); column++) {
        if (!grid.containsKey(List.of(column, level))) {
          canvas.element(
              "<circle cx=\"%d\" cy=\"%d\" r=\"1.5\" fill=\"#d1d5db\"/>", x(column), y(level));
        }
      }
    }
  }

  private static boolean isInAnotherTile(@Nullable Dot neighbour, Dot dot) {
    return neighbour != null && !Objects.equals(neighbour.tile(), dot.tile());
  }

  /** Steps of one and two along alternate indices give neighbouring tiles different colours. */
  private static String colour(@Nullable Point tile) {
    if (tile == null) {
      return SET_COLOUR;
    }
    int sum = tile.tuple().name().hashCode();
    for (int i = 0; i < tile.coordinates().size(); i++) {
      sum += (2 - i % 2) * tile.coordinates().get(i).intValue();
    }
    return TILE_COLOURS.get(Math.floorMod(sum, TILE_COLOURS.size()));
  }

  private static int digits(Axis axis) {
    return Math.max(
        axis.values().low().toString().length(), axis.values().high().toString().length());
  }

  private void drawAxes() {
    Axis across = picture.across();
    Axis up = picture.up();
    int rowHeight = picture.lanes().size() * laneHeight;
    int right = left + across.places() * CELL;
    canvas.element(
        "<path d=\"M%d %dV%dH%d\" fill=\"none\" stroke=\"#9ca3af\"/>",
        left - 4, TOP, bottom + 4, right);
    int every = 1 + CHARACTER * digits(across) / CELL;
    for (int column = 0; column < across.places(); column += every) {
      canvas.text(x(column), bottom + 20, "middle", 11, GREY, label(across, column));
    }
    for (int row = 0; row < up.places(); row++) {
      canvas.text(
          left - 12, bottom - row * rowHeight - rowHeight / 2 + 4, "end", 11, GREY, label(up, row));
      canvas.element(
          "<path d=\"M%d %dh-4\" stroke=\"#9ca3af\"/>", left - 4, bottom - (row + 1) * rowHeight);
    }
    canvas.text((left + right) / 2, bottom + 40, "middle", 14, INK, across.name());
    canvas.text(MARGIN, (TOP + bottom) / 2 + 4, "start", 14, INK, up.name());
  }

  private static String label(Axis axis, int place) {
    int offset = place - (axis.hasMargin() ? 1 : 0);
    return offset < 0 || axis.name().isEmpty()
        ? ""
        : axis.values().low().add(BigInteger.valueOf(offset)).toString();
  }

  private void drawDot(Dot dot) {
    canvas.element(
        "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"%s\"><title>%s</title></circle>",
        x(dot.column()),
        y(level(dot)),
        RADIUS,
        dotColour(dot.lane()),
        escape(dot.point().toString()));
  }

  private static String dotColour(int lane) {
    return Canvas.COLOURS.get(lane % Canvas.COLOURS.size());
  }

  /** An arrow is straight unless it would pass through another place of the grid. */
  private void drawArrow(Arrow arrow) {
    int columns = arrow.to().column() - arrow.from().column();
    int levels = level(arrow.to()) - level(arrow.from());
    double x = x(arrow.from().column());
    double y = y(level(arrow.from()));
    if (columns == 0 && levels == 0) {
      drawPath(format("M%.1f %.1fc14 -16 -20 -16 -7 -1", x + 3, y - 4), arrow.isWeak());
      return;
    }
    double dx = columns * CELL;
    double dy = -levels * laneHeight;
    double length = Math.hypot(dx, dy);
    boolean isClear = BigInteger.valueOf(columns).gcd(BigInteger.valueOf(levels)).intValue() == 1;
    double bend = isClear ? 0 : Math.min(0.22, 26 / length);
    double viaX = x + dx / 2 - dy * bend;
    double viaY = y + dy / 2 + dx * bend;
    String start = towards(x, y, viaX, viaY, RADIUS + 1);
    String end = towards(x + dx, y + dy, viaX, viaY, RADIUS + 3);
    drawPath(format("M%sQ%.1f %.1f %s", start, viaX, viaY, end), arrow.isWeak());
  }

  private static String towards(double x, double y, double otherX, double otherY, int distance) {
    double share = distance / Math.hypot(otherX - x, otherY - y);
    return format("%.1f %.1f", x + (otherX - x) * share, y + (otherY - y) * share);
  }

  private void drawPath(String path, boolean weak) {
    canvas.element(
        "<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"1.1\"%s marker-end=\"url(#%s)\"/>",
        path, arrowColour(weak), weak ? " stroke-dasharray=\"3 2\"" : "", weak ? "weak" : "strong");
  }

  private static String arrowColour(boolean weak) {
    return weak ? "#c9a0a0" : "#64748b";
  }

  private static String arrowhead(boolean weak) {
    return format(
        "<marker id=\"%s\" markerWidth=\"6\" markerHeight=\"5\" refX=\"5\" refY=\"2.5\" orient=\"auto\">"
            + "<path d=\"M0 0.3L6 2.5L0 4.7z\" fill=\"%s\"/></marker>",
        weak ? "weak" : "strong", arrowColour(weak));
  }

  /** Says what the marks mean, where that is not plain, and returns the height of the picture. */
  private int drawLegend(int y) {
    if (!picture.isNest() && picture.lanes().size() == 1) {
      return y - 10;
    }
    int x = MARGIN;
    for (int lane = 0; lane < picture.lanes().size(); lane++) {
      canvas.element(
          "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"%s\"/>",
          x + RADIUS, y, RADIUS, dotColour(lane));
      x = canvas.explain(x + 14, y, picture.lanes().get(lane));
    }
    for (boolean weak : List.of(false, true)) {
      if (picture.isNest() && picture.arrows().stream().anyMatch(arrow -> arrow.isWeak() == weak)) {
        drawPath(format("M%d %dh22", x, y), weak);
        x = canvas.explain(x + 28, y, weak ? "overwrite" : "flow of a value");
      }
    }
    if (picture.dots().stream().anyMatch(dot -> dot.tile() != null)) {
      canvas.element("<path d=\"M%d %dh14v14h-14z\" fill=\"%s\"/>", x, y - 7, TILE_COLOURS.get(0));
      x = canvas.explain(x + 20, y, "tile");
    }
    return y + MARGIN;
  }
}
