package dev.polyhedra.cli.plot;

import dev.polyhedra.core.sets.Point;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Dots on a grid, and arrows between them. Each row of the grid has one lane for each statement.
 *
 * @param notes the values that were fixed, and what is cut off
 * @param lanes the names of the statements, from the bottom of a row to its top
 */
public record Picture(
    String title,
    List<String> notes,
    Axis across,
    Axis up,
    List<String> lanes,
    List<Dot> dots,
    List<Arrow> arrows,
    boolean isNest) {
  /**
   * The values along one side of the grid.
   *
   * @param hasMargin whether a first place, before the values, is for what lies outside that loop
   */
  record Axis(String name, Interval values, boolean hasMargin) {
    int places() {
      return values.length().intValueExact() + (hasMargin ? 1 : 0);
    }

    int placeOf(BigInteger value) {
      return value.subtract(values.low()).intValueExact() + (hasMargin ? 1 : 0);
    }
  }

  /** A point at its place in the grid, with the tile that it lies in, if any. */
  record Dot(Point point, int column, int row, int lane, @Nullable Point tile) {}

  /** A weak arrow is a dependence along which no value flows. */
  record Arrow(Dot from, Dot to, boolean isWeak) {}
}
