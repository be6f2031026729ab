package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings a polyhedron into normal form, without a simplex. Its columns from some point on are
 * <em>locals</em>, which are existentially quantified. Those that can be are eliminated, exactly
 * over the integers, by Gauss's method and by Fourier and Motzkin's.
 *
 * <p>In the normal form, no constraint has a common factor and no two inequalities are parallel. An
 * equality either has no local, and then no other constraint without locals involves its last
 * column; or it is a <em>stride</em> such as {@code i + 1 - 4e = 0}, whose one local occurs nowhere
 * else.
 */
public final class Eliminator {
  /** By how many rows one elimination may grow a polyhedron, unless the caller insists. */
  private static final int USUAL_GROWTH = 10;

  private final Meter meter = Meter.current();
  private final int width;
  private final int firstLocal;
  private final List<Row> equalities;
  private final Inequalities inequalities;
  private int solved; // the equalities before this index are in echelon form
  private boolean contradictory;
  private int costlySteps;

  private Eliminator(Polyhedron polyhedron, int firstLocal) {
    this.width = polyhedron.width();
    this.firstLocal = firstLocal;
    this.equalities = new ArrayList<>(polyhedron.equalities());
    this.inequalities = new Inequalities(polyhedron.inequalities().size(), equalities);
    meter.spend(1);
    for (Row row : polyhedron.inequalities()) {
      add(row);
    }
  }

  /** Returns the normal form, or null if it turns out that there is no integer point. */
  public static @Nullable Polyhedron simplify(Polyhedron polyhedron, int firstLocal) {
    return new Eliminator(polyhedron, firstLocal).run();
  }

  /** As {@link #simplify}, but makes one more exact elimination, whatever rows that adds. */
  public static @Nullable Polyhedron insist(Polyhedron polyhedron, int firstLocal) {
    Eliminator eliminator = new Eliminator(polyhedron, firstLocal);
    eliminator.costlySteps = 1;
    return eliminator.run();
  }

  private @Nullable Polyhedron run() {
    while (!contradictory && !inequalities.isContradictory()) {
      if (solved < equalities.size()) {
        solveEqualities();
      } else if (!(firstLocal < width && simplifyLocals()) && !inequalities.tameWideRow(width)) {
        return finish();
      }
    }
    return null;
  }

  private boolean simplifyLocals() {
    return eliminateLocal(USUAL_GROWTH)
        || (costlySteps-- > 0 && eliminateLocal(Integer.MAX_VALUE))
        || isolateStrides()
        || isolateFloors();
  }

  /** Adds an inequality, and pays for tightening it and comparing it with the others. */
  private void add(Row inequality) {
    meter.spend(inequality.cost() + inequalities.size() / 16);
    inequalities.add(inequality);
  }

  private void solveEqualities() {
    solved = 0;
    int expected = equalities.size();
    while (solved < expected && !contradictory) {
      Collections.swap(equalities, solved, easiestEquality(expected));
      meter.spend(equalities.get(solved).cost());
      Row equality = equalities.get(solved).reduce();
      equalities.set(solved, equality);
      if (equality.isConstant()
          || (!equality.isUnit(equality.last()) && !equality.tighten().equals(equality))) {
        contradictory = equality.sign(0) != 0;
        equalities.remove(solved);
        expected--;
      } else if (equality.last() < firstLocal) {
        solveFor(equality.last(), equality);
      } else if (solveForLocal(equality)) {
        expected--;
      }
    }
  }

  /** Prefers an equality that eliminates a local outright, and then any that has a local. */
  private int easiestEquality(int end) {
    int best = solved;
    for (int i = end - 1; i >= solved; i--) {
      Row row = equalities.get(i);
      if (row.last() >= firstLocal) {
        if (row.isUnit(row.smallest(firstLocal))) {
          return i;
        }
        best = i;
      }
    }
    return best;
  }

  private void solveFor(int column, Row equality) {
    equalities.set(solved++, equality.sign(column) > 0 ? equality : equality.negate());
    // Scaling a constraint on locals would spoil their unit coefficients.
    int limit = equality.isUnit(column) ? width : firstLocal;
    substituteInEqualities(column, equality, solved - 1, limit);
    substituteInInequalities(column, equality, limit);
  }

  /** Takes one step on an equality with locals. Returns whether the equality is gone. */
  private boolean solveForLocal(Row equality) {
    int column = equality.smallest(firstLocal);
    if (equality.isUnit(column)) {
      equalities.remove(solved);
      substituteInEqualities(column, equality, -1, width);
      substituteInInequalities(column, equality, width);
      return true;
    }
    if (column == equality.last() && !equality.involves(firstLocal, column)) {
      substituteInEqualities(column, equality, solved++, width);
    } else {
      // A step of Euclid's algorithm on the locals' coefficients, as a change of variable.
      Row shear = equality.shear(column);
      for (int i = 0; i < equalities.size(); i++) {
        equalities.set(i, equalities.get(i).plusMultiple(column, shear));
      }
      inequalities.shear(column, shear);
      meter.spend(equalities.size() + inequalities.size());
    }
    return false;
  }

  private void substituteInEqualities(int column, Row equality, int itself, int limit) {
    for (int i = 0; i < equalities.size(); i++) {
      Row row = equalities.get(i);
      if (i != itself && row.sign(column) != 0 && row.last() < limit) {
        equalities.set(i, row.eliminate(column, equality).reduce());
      }
    }
  }

  private boolean substituteInInequalities(int column, Row equality, int limit) {
    List<Row> rows = inequalities.extract(column, limit);
    for (Row row : rows) {
      add(row.eliminate(column, equality));
    }
    return !rows.isEmpty();
  }

  /** Eliminates the local that adds the fewest rows, if there is one that can go exactly. */
  private boolean eliminateLocal(int allowedGrowth) {
    long pinned = 0;
    for (Row equality : equalities) {
      pinned |= equality.positives() | equality.negatives();
    }
    if (inequalities.dropOneSided(-Row.bit(firstLocal) & Long.MAX_VALUE & ~pinned)) {
      return true;
    }
    int best = -1;
    long leastGrowth = allowedGrowth + 1L;
    for (int column = width - 1; column >= firstLocal && leastGrowth >= 0; column--) {
      meter.spend(inequalities.size() / 64);
      long lower = 0;
      long upper = 0;
      for (int i = 0; i < inequalities.size(); i++) {
        int sign = inequalities.get(i).sign(column);
        lower += sign > 0 ? 1 : 0;
        upper += sign < 0 ? 1 : 0;
      }
      long growth = lower * upper - lower - upper;
      if (lower + upper > 0 && growth < leastGrowth && isFree(column) && isExact(column)) {
        best = column;
        leastGrowth = growth;
      }
    }
    if (best >= 0) {
      List<Row> bounds = inequalities.extract(best, width);
      for (Row row : FourierMotzkin.combine(bounds, best, meter)) {
        add(row);
      }
    }
    return best >= 0;
  }

  private boolean isFree(int column) {
    for (Row equality : equalities) {
      if (equality.sign(column) != 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether an integer lies between the bounds on a column wherever a rational does. It is
   * so if in each pair of bounds one is an integer itself, or they are a whole step apart.
   */
  private boolean isExact(int column) {
    for (int i = 0; i < inequalities.size(); i++) {
      Row lower = inequalities.get(i);
      if (lower.sign(column) > 0 && !lower.isUnit(column)) {
        for (int j = 0; j < inequalities.size(); j++) {
          Row upper = inequalities.get(j);
          if (upper.sign(column) < 0 && !upper.isUnit(column) && !spanAStep(lower, upper, column)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private static boolean spanAStep(Row lower, Row upper, int column) {
    return lower.isOppositeTo(upper)
        && lower.get(0).add(upper.get(0)).add(BigInteger.ONE).compareTo(lower.get(column)) >= 0;
  }

  /** Clears the strides' locals from the inequalities. It comes last, as it scales them. */
  private boolean isolateStrides() {
    boolean changed = false;
    for (int i = 0; i < solved; i++) {
      Row equality = equalities.get(i);
      if (equality.last() >= firstLocal) {
        changed |= substituteInInequalities(equality.last(), equality, width);
      }
    }
    return changed;
  }

  /**
   * Clears a floor of the visible columns from the inequalities that bound it with a unit
   * coefficient. If {@code 0 <= f - 4e <= 2}, then {@code e <= g} says just that {@code f - 2 <=
   * 4g}.
   */
  private boolean isolateFloors() {
    for (int i = 0; i < inequalities.size(); i++) {
      Row row = inequalities.get(i);
      int local = row.last();
      for (int j = 0; local >= firstLocal && row.isUnit(local) && j < inequalities.size(); j++) {
        Row bound = inequalities.get(j);
        if (bound.last() == local
            && bound.sign(local) != row.sign(local)
            && !bound.involves(firstLocal, local)
            && definesFloor(bound)) {
          inequalities.remove(i);
          add(row.eliminate(local, bound));
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether a row and its opposite leave at most one value to the last column. */
  private boolean definesFloor(Row bound) {
    for (int i = 0; i < inequalities.size(); i++) {
      Row other = inequalities.get(i);
      if (other.isOppositeTo(bound)) {
        return bound.get(0).add(other.get(0)).compareTo(bound.get(bound.last()).abs()) < 0
            && !bound.isUnit(bound.last());
      }
    }
    return false;
  }

  private @Nullable Polyhedron finish() {
    List<Row> rows = Strides.normalize(equalities, firstLocal);
    if (rows == null) {
      return null;
    }
    Polyhedron result = new Polyhedron(width, rows, inequalities.toList());
    return firstLocal == width ? result : dropUnusedLocals(result);
  }

  private Polyhedron dropUnusedLocals(Polyhedron polyhedron) {
    int[] columns = new int[width];
    markLocals(polyhedron.equalities(), columns);
    markLocals(polyhedron.inequalities(), columns);
    int next = 0;
    for (int column = 0; column < width; column++) {
      columns[column] = column < firstLocal || columns[column] != 0 ? next++ : -1;
    }
    return next == width ? polyhedron : polyhedron.move(columns, next);
  }

  private void markLocals(List<Row> rows, int[] used) {
    for (Row row : rows) {
      for (int column = firstLocal; column <= row.last(); column++) {
        used[column] |= row.sign(column);
      }
    }
  }
}
