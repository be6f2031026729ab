package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Fits a basis of the integer lattice to the shape of a polytope.
 *
 * <p>The length of a step is measured by how much of each constraint's width it uses up. In that
 * norm the polytope is round, up to a factor that depends only on the number of constraints. So in
 * a {@link ReducedBasis} either it holds many points, or few hyperplanes of the last coordinate
 * meet it.
 */
final class Rounding {
  private Rounding() {}

  /**
   * Returns the reduced basis for constraints that each range from 0 to a positive width. It leaves
   * out the directions in which no constraint changes.
   */
  static Lattice basisFor(List<Row> constraints, List<BigInteger> widths, int width) {
    // A step lists what it does to each constraint, and then its own coordinates.
    int measured = constraints.size();
    BigInteger scale = Collections.max(widths).shiftLeft(2);
    List<Row> steps = new ArrayList<>();
    for (int column = 1; column < width; column++) {
      BigInteger[] step = Row.unit(measured + column).toArray(measured + width);
      for (int i = 0; i < measured; i++) {
        step[i] = constraints.get(i).get(column).multiply(scale.divide(widths.get(i)));
      }
      steps.add(Row.of(step));
    }
    List<Row> basis = ReducedBasis.of(withoutKernel(steps, measured), measured);
    Row[] coordinates = new Row[width];
    coordinates[0] = Row.unit(0);
    for (int column = 1; column < width; column++) {
      BigInteger[] form = Row.ZERO.toArray(basis.size() + 1);
      for (int k = 0; k < basis.size(); k++) {
        form[k + 1] = basis.get(k).get(measured + column);
      }
      coordinates[column] = Row.of(form);
    }
    return new Lattice(coordinates);
  }

  /** Brings the steps into echelon form, and returns those that change some constraint. */
  private static List<Row> withoutKernel(List<Row> steps, int measured) {
    Meter meter = Meter.current();
    int found = 0;
    for (int i = 0; i < measured && found < steps.size(); i++) {
      for (int k = found + 1; k < steps.size(); k++) {
        while (steps.get(k).sign(i) != 0) {
          BigInteger multiple = steps.get(found).get(i).divide(steps.get(k).get(i));
          Row rest = Row.combine(BigInteger.ONE, steps.get(found), multiple.negate(), steps.get(k));
          steps.set(found, steps.set(k, rest));
          meter.spend(16 + rest.cost() * steps.size());
        }
      }
      found += Math.abs(steps.get(found).sign(i));
    }
    return steps.subList(0, found);
  }
}
