package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import java.util.ArrayList;
import java.util.List;

/**
 * The integer points at which some forms are zero and others are not negative. Column 0 of each
 * form is its constant, and the other {@code width - 1} are variables. It is immutable: it takes
 * over the lists that it is given, and nobody changes them again.
 */
public final class Polyhedron {
  private enum Points {
    UNKNOWN,
    NONE,
    SOME
  }

  private final int width;
  private final List<Row> equalities;
  private final List<Row> inequalities;
  private Points points = Points.UNKNOWN; // a race only makes two threads find the same answer

  /** Creates the polyhedron from its constraints, as they are. */
  public Polyhedron(int width, List<Row> equalities, List<Row> inequalities) {
    this.width = width;
    this.equalities = equalities;
    this.inequalities = inequalities;
  }

  /** Returns the polyhedron without constraints. */
  public static Polyhedron universe(int width) {
    return new Polyhedron(width, new ArrayList<>(), new ArrayList<>());
  }

  /** Returns the number of columns. */
  public int width() {
    return width;
  }

  /** Returns the forms that are zero. */
  public List<Row> equalities() {
    return equalities;
  }

  /** Returns the forms that are not negative. */
  public List<Row> inequalities() {
    return inequalities;
  }

  /** Returns the constraints as inequalities alone, two for each equality. */
  public List<Row> halfSpaces() {
    List<Row> halves = new ArrayList<>();
    for (Row equality : equalities) {
      halves.add(equality);
      halves.add(equality.negate());
    }
    halves.addAll(inequalities);
    return halves;
  }

  /** Returns whether there are no constraints. */
  public boolean isUniverse() {
    return equalities.isEmpty() && inequalities.isEmpty();
  }

  /** Returns the part where a form is not negative. */
  public Polyhedron and(Row inequality) {
    return and(List.of(inequality));
  }

  /** Returns the part where none of the forms is negative. */
  public Polyhedron and(List<Row> more) {
    return new Polyhedron(width, equalities, concat(inequalities, more));
  }

  /** Returns the common part, as wide as the wider of the two. */
  public Polyhedron and(Polyhedron other) {
    return new Polyhedron(
        Math.max(width, other.width),
        concat(equalities, other.equalities),
        concat(inequalities, other.inequalities));
  }

  /** Returns the part where a form is zero. */
  public Polyhedron andZero(Row equality) {
    return new Polyhedron(width, concat(equalities, List.of(equality)), inequalities);
  }

  private static List<Row> concat(List<Row> first, List<Row> second) {
    List<Row> both = new ArrayList<>(first.size() + second.size());
    both.addAll(first);
    both.addAll(second);
    return both;
  }

  /** Returns the polyhedron with column {@code i} moved to {@code columns[i]}. */
  public Polyhedron move(int[] columns, int newWidth) {
    return new Polyhedron(newWidth, move(equalities, columns), move(inequalities, columns));
  }

  private static List<Row> move(List<Row> rows, int[] columns) {
    int fixed = 0;
    while (fixed < columns.length && columns[fixed] == fixed) {
      fixed++;
    }
    List<Row> moved = new ArrayList<>(rows.size());
    for (Row row : rows) {
      moved.add(row.last() < fixed ? row : row.move(columns));
    }
    return moved;
  }

  /** Returns the polyhedron with column {@code i} replaced by the form {@code values[i]}. */
  public Polyhedron compose(Row[] values) {
    return new Polyhedron(width, compose(equalities, values), compose(inequalities, values));
  }

  private static List<Row> compose(List<Row> rows, Row[] values) {
    List<Row> composed = new ArrayList<>(rows.size());
    for (Row row : rows) {
      composed.add(row.compose(values));
    }
    return composed;
  }

  /** Returns whether one of the constraints implies the inequality on its own. */
  public boolean plainlyImplies(Row inequality) {
    for (Row row : inequalities) {
      if (row.isParallelTo(inequality) && inequality.signOfConstants(-1, row) >= 0) {
        return true;
      }
    }
    for (Row row : equalities) {
      if ((row.isParallelTo(inequality) && inequality.signOfConstants(-1, row) >= 0)
          || (row.isOppositeTo(inequality) && inequality.signOfConstants(1, row) >= 0)) {
        return true;
      }
    }
    return inequality.isConstant() && inequality.sign(0) >= 0;
  }

  /** Returns whether the inequality holds at every integer point. */
  public boolean implies(Row inequality) {
    return plainlyImplies(inequality) || and(inequality.complement()).isEmpty();
  }

  /** Returns whether the point {@code [1, x1, x2, ...]} meets every constraint. */
  public boolean contains(Row point) {
    for (Row row : equalities) {
      if (row.dot(point).signum() != 0) {
        return false;
      }
    }
    for (Row row : inequalities) {
      if (row.dot(point).signum() < 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether no ray moves the columns from {@code from} up to {@code to} while those before
   * {@code fixed} stay put. If there is a point, those columns then take finitely many values.
   */
  public boolean bounds(int fixed, int from, int to) {
    int[] columns = new int[width];
    for (int column = 0; column < width; column++) {
      columns[column] = column < fixed ? -1 : 1 + column - fixed;
    }
    Tableau rays = new Tableau(move(columns, 1 + width - fixed));
    for (int column = from; column < to; column++) {
      Row variable = Row.unit(columns[column]);
      if (rays.maximum(variable) == null || rays.maximum(variable.negate()) == null) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether there is no integer point. */
  public boolean isEmpty() {
    if (points == Points.UNKNOWN && PointGuess.of(this, 0) != null) {
      points = Points.SOME;
    } else if (points == Points.UNKNOWN) {
      // Projecting out every variable decides most cases, and shrinks the rest.
      Polyhedron rest = Eliminator.simplify(this, 1);
      boolean none = rest == null || (!rest.isUniverse() && PointSearch.findInNormal(rest) == null);
      points = none ? Points.NONE : Points.SOME;
    }
    return points == Points.NONE;
  }

  @Override
  public String toString() {
    return equalities + " = 0, " + inequalities + " >= 0";
  }
}
