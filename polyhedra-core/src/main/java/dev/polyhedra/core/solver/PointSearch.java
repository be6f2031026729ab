package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Fractions;
import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds an integer point of a polyhedron, and ends on unbounded and thin ones too.
 *
 * <p>A few nodes of branch and bound settle most cases. The rest go to Lenstra's method (Integer
 * programming with a fixed number of variables, 1983): set the unbounded directions aside, reduce
 * the lattice basis so that the last coordinate takes few values, and try each of them.
 */
public final class PointSearch {
  private static final int BRANCHES = 12;

  private PointSearch() {}

  /** Returns a point if one is easily found. Null does not mean that there is none. */
  public static @Nullable Row guess(Polyhedron polyhedron) {
    long[] point = PointGuess.of(polyhedron, 0);
    return point == null ? null : Row.of(point);
  }

  /** Returns a point {@code [1, x1, x2, ...]}, or null if there is none. */
  public static @Nullable Row find(Polyhedron polyhedron) {
    Row guess = guess(polyhedron);
    if (guess != null) {
      return guess;
    }
    Polyhedron normal = Eliminator.simplify(polyhedron, polyhedron.width());
    return normal == null ? null : findInNormal(normal);
  }

  /** As {@link #find}, for a polyhedron in {@linkplain Eliminator normal form}. */
  static @Nullable Row findInNormal(Polyhedron normal) {
    if (!normal.equalities().isEmpty()) {
      Lattice lattice = Lattice.of(normal);
      Row point = lattice == null ? null : find(lattice.restrict(normal));
      return lattice == null || point == null ? null : lattice.lift(point);
    }
    Tableau root = new Tableau(normal);
    BranchAndBound outcome = BranchAndBound.search(normal, root, BRANCHES);
    return outcome.isDecided() ? outcome.point() : findByWidths(normal, root);
  }

  private static @Nullable Row findByWidths(Polyhedron polyhedron, Tableau tableau) {
    List<Row> bounded = new ArrayList<>();
    List<Row> unbounded = new ArrayList<>();
    List<BigInteger> widths = new ArrayList<>();
    for (Row row : polyhedron.inequalities()) {
      BigInteger width = tableau.integerMaximum(row);
      if (width == null) {
        unbounded.add(row);
      } else if (width.signum() == 0) {
        return find(polyhedron.andZero(row));
      } else {
        bounded.add(row);
        widths.add(width);
      }
    }
    if (!unbounded.isEmpty()) {
      Row point = find(new Polyhedron(polyhedron.width(), new ArrayList<>(), bounded));
      return point == null
          ? null
          : slide(point, ray(polyhedron.width(), bounded, unbounded), unbounded);
    }
    Lattice lattice = Rounding.basisFor(bounded, widths, polyhedron.width());
    Row point = findInSlices(lattice.restrict(polyhedron));
    return point == null ? null : lattice.lift(point);
  }

  /** Tries each value of the last variable, from the middle outwards. */
  private static @Nullable Row findInSlices(Polyhedron polytope) {
    int column = 0;
    for (Row row : polytope.inequalities()) {
      column = Math.max(column, row.last());
    }
    Row variable = Row.unit(column);
    Tableau tableau = new Tableau(polytope);
    BigInteger high = Objects.requireNonNull(tableau.integerMaximum(variable));
    BigInteger low = Objects.requireNonNull(tableau.integerMaximum(variable.negate())).negate();
    BigInteger value = low.add(high).shiftRight(1);
    for (long step = 1; value.compareTo(low) >= 0 && value.compareTo(high) <= 0; step++) {
      Row point = find(polytope.andZero(variable.with(0, value.negate())));
      if (point != null) {
        return point;
      }
      value = value.add(BigInteger.valueOf(step % 2 == 1 ? step : -step));
    }
    return null;
  }

  /** Returns an integer direction along which the unbounded forms grow and the others stay. */
  private static Row ray(int width, List<Row> bounded, List<Row> unbounded) {
    Tableau tableau = new Tableau(Polyhedron.universe(width));
    for (Row row : bounded) {
      tableau.addEquality(row.with(0, BigInteger.ZERO));
    }
    for (Row row : unbounded) {
      tableau.add(row.with(0, BigInteger.ONE.negate()));
    }
    BigInteger scale = BigInteger.ONE;
    for (int column = 1; column < width; column++) {
      scale = Integers.lcm(scale, tableau.variable(column).get(Fractions.DENOMINATOR));
    }
    BigInteger[] direction = Row.ZERO.toArray(width);
    for (int column = 1; column < width; column++) {
      Row value = tableau.variable(column);
      direction[column] =
          value.get(Fractions.CONSTANT).multiply(scale).divide(value.get(Fractions.DENOMINATOR));
    }
    return Row.of(direction).reduce();
  }

  private static Row slide(Row point, Row ray, List<Row> inequalities) {
    BigInteger steps = BigInteger.ZERO;
    for (Row row : inequalities) {
      steps = steps.max(Integers.ceilDivide(row.dot(point).negate(), row.dot(ray)));
    }
    return Row.combine(BigInteger.ONE, point, steps, ray);
  }

  /** Returns the maximum of a form over the integer points, if there are any and it has one. */
  public static @Nullable BigInteger maximum(Polyhedron polyhedron, Row form) {
    BigInteger high = polyhedron.isEmpty() ? null : new Tableau(polyhedron).integerMaximum(form);
    if (high == null || !polyhedron.and(atLeast(form, high)).isEmpty()) {
      return high;
    }
    BigInteger low = form.dot(Objects.requireNonNull(find(polyhedron)));
    while (high.subtract(low).bitLength() > 1) { // low is reached, and high is not
      BigInteger middle = low.add(high).shiftRight(1);
      Row point = find(polyhedron.and(atLeast(form, middle)));
      high = point == null ? middle : high;
      low = point == null ? low : form.dot(point);
    }
    return low;
  }

  private static Row atLeast(Row form, BigInteger value) {
    return form.with(0, form.get(0).subtract(value));
  }
}
