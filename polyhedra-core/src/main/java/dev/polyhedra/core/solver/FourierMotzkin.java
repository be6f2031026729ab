package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Elimination of variables over the rationals, which may let in integer points. */
public final class FourierMotzkin {
  /** Past this many rows, it pays to look for redundant ones before going on. */
  private static final int PRUNING_THRESHOLD = 24;

  private FourierMotzkin() {}

  /**
   * Returns a polyhedron that does not involve the columns from {@code from} up to {@code to}, and
   * that holds every integer point of this one. It is null if there is found to be none.
   */
  public static @Nullable Polyhedron shadow(Polyhedron polyhedron, int from, int to) {
    Polyhedron rest = polyhedron;
    for (int column = to - 1; column >= from && rest != null; column--) {
      rest = Eliminator.simplify(eliminate(rest, column), rest.width());
      if (rest != null && rest.inequalities().size() > PRUNING_THRESHOLD) {
        rest = Redundancy.prune(rest, rest.width());
      }
    }
    return rest;
  }

  private static Polyhedron eliminate(Polyhedron polyhedron, int column) {
    for (Row equality : polyhedron.equalities()) {
      if (equality.sign(column) != 0) {
        return new Polyhedron(
            polyhedron.width(),
            substitute(polyhedron.equalities(), column, equality),
            substitute(polyhedron.inequalities(), column, equality));
      }
    }
    List<Row> rows = combine(polyhedron.inequalities(), column, Meter.current());
    return new Polyhedron(polyhedron.width(), polyhedron.equalities(), rows);
  }

  private static List<Row> substitute(List<Row> rows, int column, Row equality) {
    List<Row> result = new ArrayList<>();
    for (Row row : rows) {
      result.add(row.sign(column) == 0 ? row : row.eliminate(column, equality));
    }
    return result;
  }

  /** Keeps the inequalities without the column, and joins each lower bound with each upper one. */
  static List<Row> combine(List<Row> inequalities, int column, Meter meter) {
    List<Row> result = new ArrayList<>();
    for (Row row : inequalities) {
      if (row.sign(column) == 0) {
        result.add(row);
      } else if (row.sign(column) > 0) {
        meter.spend(inequalities.size());
        for (Row upper : inequalities) {
          if (upper.sign(column) < 0) {
            result.add(row.eliminate(column, upper));
          }
        }
      }
    }
    return result;
  }
}
