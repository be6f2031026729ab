package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * A polyhedron in which the columns from {@code firstFloor} on are floors of earlier ones.
 *
 * <p>A floor {@code e = floor(f/d)} is given by its remainder, the form {@code f - d*e}, which lies
 * between 0 and {@code d - 1}. Those two bounds are not among the conditions: they hold everywhere,
 * so the complement of a region is found by negating its conditions alone. Any columns after the
 * floors are existentially quantified.
 *
 * @param remainders for each floor in order, a form whose last column is that floor's
 */
public record Region(int firstFloor, List<Row> remainders, Polyhedron conditions) {
  /** Returns the column after the last floor. */
  public int floorsEnd() {
    return firstFloor + remainders.size();
  }

  /** Returns whether no column is existentially quantified. */
  public boolean isExplicit() {
    return floorsEnd() == conditions.width();
  }

  /** Returns the constraints that define the floors. */
  public Polyhedron floorBounds() {
    List<Row> bounds = new ArrayList<>();
    for (Row remainder : remainders) {
      bounds.add(remainder);
      bounds.add(upperBound(remainder));
    }
    return new Polyhedron(conditions.width(), new ArrayList<>(), bounds);
  }

  /** Returns the inequality that keeps a remainder below its divisor. */
  public static Row upperBound(Row remainder) {
    return remainder.with(0, remainder.get(0).add(remainder.get(remainder.last()))).complement();
  }

  /** Returns the conditions together with the floors' bounds. */
  public Polyhedron polyhedron() {
    return remainders.isEmpty() ? conditions : conditions.and(floorBounds());
  }

  /** Returns the region with other conditions. */
  public Region with(Polyhedron newConditions) {
    return new Region(firstFloor, remainders, newConditions);
  }

  /** Returns the column of the floor of {@code numerator / divisor}, or -1 if it has none. */
  public int columnOf(Row numerator, BigInteger divisor) {
    for (Row remainder : remainders) {
      int column = remainder.last();
      if (numerator.last() < column && numerator.with(column, divisor.negate()).equals(remainder)) {
        return column;
      }
    }
    return -1;
  }

  /** Returns an explicit region with one more floor, in a new last column. */
  public Region withFloor(Row numerator, BigInteger divisor) {
    List<Row> more = new ArrayList<>(remainders);
    more.add(numerator.with(floorsEnd(), divisor.negate()));
    return new Region(firstFloor, more, conditions.and(Polyhedron.universe(floorsEnd() + 1)));
  }
}
