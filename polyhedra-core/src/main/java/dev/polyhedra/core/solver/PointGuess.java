package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tries for an integer point in one pass, in machine integers. Each variable in turn takes the
 * value, within the bounds that the earlier ones give it, that leaves the later ones most room. For
 * the sets that loop nests give, this rarely fails; a failure says nothing.
 */
final class PointGuess {
  private static final int VALUE_BITS = 22;
  private static final long LIMIT = 1L << VALUE_BITS;

  private final Row[] rows; // the equalities, and then the inequalities
  private final int equalities;
  private final long[] point;

  // The rows that end in one column are chained: first[column] - 1, next[that] - 1, and so on.
  private final int[] first;
  private final int[] next;

  // The variables that rows ending later would like to be high, low, or round.
  private long high;
  private long low;
  private long round;

  private PointGuess(Polyhedron polyhedron) {
    equalities = polyhedron.equalities().size();
    rows = new Row[equalities + polyhedron.inequalities().size()];
    point = new long[polyhedron.width()];
    first = new int[point.length];
    next = new int[rows.length];
  }

  /** Returns a point at which each inequality is at least {@code margin}, or null. */
  static long @Nullable [] of(Polyhedron polyhedron, long margin) {
    PointGuess guess = new PointGuess(polyhedron);
    if (!guess.chain(polyhedron.equalities(), 0)
        || !guess.chain(polyhedron.inequalities(), guess.equalities)) {
      return null;
    }
    guess.point[0] = 1;
    for (int column = 1; column < guess.point.length; column++) {
      if (!guess.choose(column, margin)) {
        return null;
      }
    }
    return guess.point;
  }

  private boolean chain(List<Row> constraints, int offset) {
    for (int i = 0; i < constraints.size(); i++) {
      Row row = constraints.get(i);
      if (row.isConstant() || !row.leavesRoomFor(VALUE_BITS + 1)) {
        return false;
      }
      rows[offset + i] = row;
      next[offset + i] = first[row.last()];
      first[row.last()] = offset + i + 1;
      long earlier = Row.bit(row.last()) - 1;
      if (offset + i >= equalities) {
        high |= row.positives() & earlier;
        low |= row.negatives() & earlier;
      } else if (!row.isUnit(row.last())) {
        round |= (row.positives() | row.negatives()) & earlier;
      }
    }
    return true;
  }

  private boolean choose(int column, long margin) {
    long least = -LIMIT;
    long most = LIMIT;
    for (int i = first[column] - 1; i >= 0; i = next[i] - 1) {
      Row row = rows[i];
      long rest = i < equalities ? 0 : -margin;
      for (int k = 0; k < column; k++) {
        rest += row.at(k) * point[k];
      }
      long factor = row.at(column);
      long step = Math.abs(factor);
      if (factor > 0 || i < equalities) {
        least = Math.max(least, -floorDivide(factor > 0 ? rest : -rest, step));
      }
      if (factor < 0 || i < equalities) {
        most = Math.min(most, floorDivide(factor < 0 ? rest : -rest, step));
      }
    }
    point[column] = Math.max(least, Math.min(most, preferred(column, least, most)));
    return least <= most;
  }

  private long preferred(int column, long least, long most) {
    long bit = Row.bit(column);
    if ((round & bit) != 0 || ((high | low) & bit) == 0) {
      return 0;
    }
    // Later variables go less far, so that a bound such as 2i <= n still leaves room.
    long far = LIMIT >> Math.min(2 + column, VALUE_BITS - 8);
    if ((high & low & bit) != 0) {
      return (Math.max(least, -far) + Math.min(most, far)) / 2;
    }
    return (high & bit) != 0 ? far : -far;
  }

  private static long floorDivide(long dividend, long divisor) {
    return divisor == 1 ? dividend : Math.floorDiv(dividend, divisor);
  }
}
