package dev.polyhedra.core.solver;

import static dev.polyhedra.core.arith.Fractions.CONSTANT;

import dev.polyhedra.core.arith.Fractions;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An incremental, exact simplex tableau over variables of either sign.
 *
 * <p>The <em>unknowns</em> are the number 1, the variables, and the value of each constraint. Each
 * has a {@linkplain Fractions row}, which gives it in terms of the unknowns that own the columns. A
 * constraint's unknown is <em>restricted</em>: its value is never negative, so the tableau's vertex
 * is always feasible. An equality's unknown takes a column and closes it. Bland's rule picks the
 * pivots, so they never cycle.
 *
 * <p>Rows are immutable, and so a {@linkplain #copy snapshot} copies only references.
 */
public final class Tableau {
  private static final int FIRST_COLUMN = 2;
  private static final int CLOSED = -1;

  private final Meter meter;
  private final int width;
  private Row[] rows;
  private boolean[] restricted;
  private int[] owners;
  private int count;
  private boolean empty;

  /** Creates the tableau of the rational points of a polyhedron. */
  public Tableau(Polyhedron polyhedron) {
    meter = Meter.current();
    width = polyhedron.width();
    rows = new Row[width + polyhedron.equalities().size() + polyhedron.inequalities().size() + 4];
    restricted = new boolean[rows.length];
    owners = new int[width + 1];
    for (count = 0; count < width; count++) {
      rows[count] = Fractions.owner(count + 1);
      owners[count + 1] = count;
    }
    for (Row equality : polyhedron.equalities()) {
      addEquality(equality);
    }
    for (Row inequality : polyhedron.inequalities()) {
      add(inequality);
    }
  }

  private Tableau(Tableau original) {
    meter = original.meter;
    width = original.width;
    rows = original.rows.clone();
    restricted = original.restricted.clone();
    owners = original.owners.clone();
    count = original.count;
    empty = original.empty;
  }

  /** Returns an independent tableau in the same state. */
  public Tableau copy() {
    return new Tableau(this);
  }

  /** Returns whether there is no rational point. If so, the other questions have no meaning. */
  public boolean isEmpty() {
    return empty;
  }

  /** Requires a form not to be negative, and returns a handle for {@link #dropIfRedundant}. */
  public int add(Row inequality) {
    int unknown = append(inequality);
    moveToZero(unknown, 1);
    restricted[unknown] = true;
    return unknown;
  }

  /** Requires a form to be zero. */
  public void addEquality(Row equality) {
    int unknown = append(equality);
    moveToZero(unknown, -rows[unknown].sign(CONSTANT));
    int column = empty ? -1 : Math.max(column(rows[unknown], 1), column(rows[unknown], -1));
    if (column >= 0) {
      pivot(unknown, column); // the value is zero, so the vertex stays where it is
      owners[column] = CLOSED;
    }
    count--;
  }

  /** Returns whether the form stays above -1, and so is not negative at any integer point. */
  public boolean implies(Row inequality) {
    boolean bounded = optimize(append(inequality), -1, true);
    count--;
    return bounded;
  }

  /** Drops a constraint if the others {@linkplain #implies imply} it, and says whether they do. */
  boolean dropIfRedundant(int constraint) {
    Row[] savedRows = rows.clone();
    int[] savedOwners = owners.clone();
    restricted[constraint] = false;
    if (optimize(constraint, -1, true)) {
      return true;
    }
    rows = savedRows;
    owners = savedOwners;
    restricted[constraint] = true;
    return false;
  }

  /** Returns a {@linkplain Fractions row} whose value is the form's maximum, if it has one. */
  public @Nullable Row maximum(Row form) {
    boolean bounded = optimize(append(form), 1, false);
    count--;
    return bounded ? rows[count] : null;
  }

  /** Returns the form's maximum rounded down, if it has one. */
  public @Nullable BigInteger integerMaximum(Row form) {
    Row maximum = maximum(form);
    return maximum == null ? null : Fractions.floor(maximum);
  }

  /** Returns the {@linkplain Fractions row} whose value is a variable's at the vertex. */
  Row variable(int column) {
    return rows[column];
  }

  /** Returns a variable that is not an integer at the vertex, or -1. */
  int fractionalVariable() {
    for (int column = 1; column < width; column++) {
      if (!Fractions.isInteger(rows[column])) {
        return column;
      }
    }
    return -1;
  }

  /** Returns the vertex, rounded down, as {@code [1, x1, x2, ...]}. */
  Row roundedVertex() {
    BigInteger[] point = new BigInteger[width];
    for (int column = 0; column < width; column++) {
      point[column] = Fractions.floor(rows[column]);
    }
    return Row.of(point);
  }

  private int append(Row form) {
    if (count == rows.length) {
      rows = Arrays.copyOf(rows, 2 * count);
      restricted = Arrays.copyOf(restricted, 2 * count);
    }
    rows[count] = Fractions.combine(form, rows);
    meter.spend(2 * rows[count].cost());
    restricted[count] = false;
    return count++;
  }

  /** Moves an unknown in the given sense until it reaches zero, or finds the tableau empty. */
  private void moveToZero(int unknown, int sense) {
    while (!empty && rows[unknown].sign(CONSTANT) * sense < 0) {
      int column = column(rows[unknown], sense);
      if (column < 0) {
        empty = true;
        return;
      }
      int direction = rows[unknown].sign(column) * sense;
      int blocker = blocker(column, direction);
      boolean arrives =
          blocker < 0
              || rows[unknown].crossSign(CONSTANT, column, rows[blocker]) * direction * sense <= 0;
      pivot(arrives ? unknown : blocker, column);
    }
  }

  /**
   * Moves an unknown as far as it goes in the given sense. Returns false if there is no end to
   * that, or, with {@code stopAtOne}, as soon as it is at least 1 in that sense.
   */
  private boolean optimize(int unknown, int sense, boolean stopAtOne) {
    while (!(stopAtOne && Fractions.reachesOne(rows[unknown], sense))) {
      int column = column(rows[unknown], sense);
      if (column < 0) {
        return true;
      }
      int blocker = blocker(column, rows[unknown].sign(column) * sense);
      if (blocker < 0) {
        return false;
      }
      pivot(blocker, column);
    }
    return false;
  }

  /** Returns the column, free if possible, whose owner can move a row in the given sense, or -1. */
  private int column(Row row, int sense) {
    int best = -1;
    for (int column = row.last(); column >= FIRST_COLUMN; column--) {
      int owner = owners[column];
      if (owner != CLOSED && row.sign(column) != 0) {
        if (!restricted[owner]) {
          return column;
        }
        if (row.sign(column) == sense && (best < 0 || owner < owners[best])) {
          best = column;
        }
      }
    }
    return best;
  }

  /** Returns the restricted unknown that first reaches zero as a column's owner moves, or -1. */
  private int blocker(int column, int direction) {
    int best = -1;
    for (int i = width; i < count; i++) {
      if (restricted[i]
          && rows[i].sign(column) == -direction
          && (best < 0 || rows[i].crossSign(CONSTANT, column, rows[best]) * direction > 0)) {
        best = i;
      }
    }
    return best;
  }

  private void pivot(int unknown, int column) {
    meter.spend(2 + Fractions.pivot(rows, count, unknown, column));
    owners[column] = unknown;
  }
}
