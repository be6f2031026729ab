package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.scheduler.OpenDependences;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An order by diagonals, for statements that depend on their neighbours along both axes of a grid.
 * Their last two dimensions span the grid, and one before those is time.
 *
 * <p>A sweep that reads the new {@code a[i][j - 1]} and {@code a[i - 1][j + 1]} is free along
 * {@code 2i + j}. If it reads the old {@code a[i + 1][j + 1]} too, that diagonal is 3 further on;
 * so with time, the planes {@code t}, {@code t + i} and {@code 3t + 2i + j} can be tiled.
 *
 * @param rowDimension the dimension that picks the row, and {@code columnDimension} the other
 * @param row that dimension or its negation, whichever the sweep counts up; {@code column} alike
 * @param slope the diagonal is {@code slope * row + column}
 * @param rowLag by how much the rows of a tile fall back in each step, and so {@code diagonalLag}
 */
record Skew(
    int rowDimension,
    int columnDimension,
    Affine row,
    Affine column,
    int slope,
    int rowLag,
    int diagonalLag) {
  private static final int STEEPEST = 4;
  private static final int MOST_LAG = 16;

  private static final Affine TIME = Affine.dimension(0);

  /** Returns the order for the statements of a site, or null if they need none or allow none. */
  static @Nullable Skew of(Site site, int rowDimension, int columnDimension) {
    boolean hasTime = rowDimension + columnDimension > 1;
    OpenDependences all = site.open();
    if (hasTime && (!all.respects(site.loop(TIME)) || all.isCoincident(site.loop(TIME)))) {
      return null;
    }
    OpenDependences step = hasTime ? all.inside(site.loop(TIME)) : all;
    Affine row = rising(site, step, rowDimension);
    if (row == null) {
      return null;
    }
    Affine column = rising(site, step.inside(site.loop(row)), columnDimension);
    for (int slope = 1; column != null && slope <= STEEPEST; slope++) {
      Affine diagonal = row.times(slope).plus(column);
      Member across = site.loop(diagonal);
      if (step.respects(across) && step.inside(across).isCoincident(site.loop(row))) {
        int rowLag = lag(site, row);
        int diagonalLag = lag(site, diagonal);
        return Math.max(rowLag, diagonalLag) > MOST_LAG
            ? null
            : new Skew(rowDimension, columnDimension, row, column, slope, rowLag, diagonalLag);
      }
    }
    return null;
  }

  /** Returns the direction in which a loop carries dependences, or null if none or both. */
  private static @Nullable Affine rising(Site site, OpenDependences open, int dimension) {
    Affine up = Affine.dimension(dimension);
    boolean rises = open.respects(site.loop(up));
    return rises == open.respects(site.loop(up.negate())) ? null : rises ? up : up.negate();
  }

  private static int lag(Site site, Affine plane) {
    int lag = 0;
    while (lag <= MOST_LAG && !site.open().respects(site.loop(plane.plus(TIME.times(lag))))) {
      lag++;
    }
    return lag;
  }

  boolean hasTime() {
    return rowDimension + columnDimension > 1;
  }

  Affine diagonal() {
    return row.times(slope).plus(column);
  }

  /** Returns the planes that can be tiled. */
  List<Affine> planes() {
    return hasTime()
        ? List.of(TIME, row.plus(TIME.times(rowLag)), diagonal().plus(TIME.times(diagonalLag)))
        : List.of(row, diagonal());
  }

  /** Returns the dimensions in terms of those planes. */
  List<Affine> point() {
    int first = hasTime() ? 1 : 0;
    Affine inRow = Affine.dimension(first).minus(TIME.times(rowLag));
    Affine onDiagonal = Affine.dimension(first + 1).minus(TIME.times(diagonalLag));
    return point(inRow, onDiagonal.minus(inRow.times(slope)));
  }

  /** Returns the dimensions at some values of the row and the column. Time stays as it is. */
  List<Affine> point(Affine atRow, Affine atColumn) {
    List<Affine> point = new ArrayList<>(Collections.nCopies(hasTime() ? 3 : 2, TIME));
    point.set(rowDimension, atRow.times(row.coefficient(rowDimension)));
    point.set(columnDimension, atColumn.times(column.coefficient(columnDimension)));
    return point;
  }
}
