package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds, with one tableau, the inequalities that others imply. The reasoning is rational with a
 * final rounding, so an inequality that is redundant only for subtler reasons stays.
 */
public final class Redundancy {
  /** The only bound on one side of a variable is never redundant. */
  private record Sole(long lower, long upper) {
    boolean includes(Row row) {
      return (row.positives() & lower) != 0 || (row.negatives() & upper) != 0;
    }

    boolean includesAll(List<Row> rows) {
      for (Row row : rows) {
        if (!includes(row)) {
          return false;
        }
      }
      return true;
    }
  }

  private Redundancy() {}

  /**
   * Returns enough of the candidates to imply the rest within the background, or null if they leave
   * no rational point in it.
   */
  public static @Nullable List<Row> needed(Polyhedron background, List<Row> candidates) {
    Tableau tableau = new Tableau(background);
    int[] handles = addAll(tableau, candidates);
    return tableau.isEmpty()
        ? null
        : needed(tableau, candidates, handles, soleBounds(background.and(candidates)));
  }

  /**
   * Returns the masks of the variables that have just one lower bound, and just one upper bound.
   */
  private static Sole soleBounds(Polyhedron polyhedron) {
    long lower = 0;
    long upper = 0;
    long moreLower = Long.MIN_VALUE; // the top bit stands for many variables
    long moreUpper = Long.MIN_VALUE;
    for (Row row : polyhedron.inequalities()) {
      moreLower |= lower & row.positives();
      moreUpper |= upper & row.negatives();
      lower |= row.positives();
      upper |= row.negatives();
    }
    long tied = 0;
    for (Row row : polyhedron.equalities()) {
      tied |= row.positives() | row.negatives();
    }
    return new Sole(lower & ~moreLower & ~tied, upper & ~moreUpper & ~tied);
  }

  private static List<Row> needed(Tableau tableau, List<Row> candidates, int[] handles, Sole sole) {
    boolean[] dropped = new boolean[handles.length];
    for (int i = handles.length - 1; i >= 0; i--) {
      dropped[i] = !sole.includes(candidates.get(i)) && tableau.dropIfRedundant(handles[i]);
    }
    List<Row> needed = new ArrayList<>();
    for (int i = 0; i < handles.length; i++) {
      if (!dropped[i]) {
        needed.add(candidates.get(i));
      }
    }
    return needed;
  }

  private static int[] addAll(Tableau tableau, List<Row> inequalities) {
    int[] handles = new int[inequalities.size()];
    for (int i = 0; i < handles.length; i++) {
      handles[i] = tableau.add(inequalities.get(i));
    }
    return handles;
  }

  /**
   * Returns a polyhedron in {@linkplain Eliminator normal form} without its redundant inequalities,
   * and with the tight ones made equalities. It is null if there is found to be no point.
   */
  public static @Nullable Polyhedron prune(Polyhedron normal, int firstLocal) {
    List<Row> rows = normal.inequalities();
    Sole sole = soleBounds(normal);
    boolean hasInterior = rows.size() <= 1 || PointGuess.of(normal, 1) != null;
    if (rows.size() <= 1 || (hasInterior && sole.includesAll(rows))) {
      return normal;
    }
    Polyhedron flat = new Polyhedron(normal.width(), normal.equalities(), new ArrayList<>());
    Tableau tableau = new Tableau(flat);
    int[] handles = addAll(tableau, rows);
    if (tableau.isEmpty()) {
      return null;
    }
    for (Row row : rows) {
      if (!hasInterior && tableau.implies(row.negate())) {
        Polyhedron flatter = Eliminator.simplify(normal.andZero(row), firstLocal);
        return flatter == null ? null : prune(flatter, firstLocal);
      }
    }
    List<Row> needed = needed(tableau, rows, handles, sole);
    // A pair of bounds on a local stays even if it is implied, since it defines a floor.
    for (Row row : rows) {
      if (row.last() >= firstLocal && !needed.contains(row) && hasOpposite(row, rows)) {
        needed.add(row);
      }
    }
    if (needed.size() == rows.size()) {
      return normal;
    }
    Polyhedron pruned = flat.and(needed);
    return firstLocal == normal.width() ? pruned : Eliminator.simplify(pruned, firstLocal);
  }

  private static boolean hasOpposite(Row row, List<Row> rows) {
    for (Row other : rows) {
      if (other.isOppositeTo(row)) {
        return true;
      }
    }
    return false;
  }
}
