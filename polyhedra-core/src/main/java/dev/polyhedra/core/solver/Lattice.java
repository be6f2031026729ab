package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change of variables, which gives each old column as an integer form in new ones. */
public final class Lattice {
  private final Row[] coordinates;

  Lattice(Row[] coordinates) {
    this.coordinates = coordinates;
  }

  /**
   * Returns the lattice whose points are the integer solutions of a polyhedron's equalities, or
   * null if there are none. The new variables use some of the old columns.
   */
  public static @Nullable Lattice of(Polyhedron polyhedron) {
    Meter meter = Meter.current();
    Row[] coordinates = new Row[polyhedron.width()];
    for (int i = 0; i < coordinates.length; i++) {
      coordinates[i] = Row.unit(i);
    }
    for (Row equality : polyhedron.equalities()) {
      Row row = equality.compose(coordinates).reduce();
      if (row.isConstant() ? row.sign(0) != 0 : !row.tighten().equals(row)) {
        return null;
      }
      // Euclid's algorithm, until a coefficient is 1 and its variable can be solved for.
      while (!row.isConstant()) {
        int column = row.smallest(1);
        Row step = row.shear(column);
        step = row.isUnit(column) ? step.with(column, BigInteger.ONE.negate()) : step;
        for (int i = 1; i < coordinates.length; i++) {
          coordinates[i] = coordinates[i].plusMultiple(column, step);
        }
        row = row.plusMultiple(column, step);
        meter.spend(coordinates.length);
      }
    }
    return new Lattice(coordinates);
  }

  /** Returns a polyhedron's inequalities in the new variables. */
  public Polyhedron restrict(Polyhedron polyhedron) {
    List<Row> rows = new ArrayList<>();
    for (Row row : polyhedron.inequalities()) {
      rows.add(row.compose(coordinates).tighten());
    }
    return new Polyhedron(polyhedron.width(), new ArrayList<>(), rows);
  }

  /** Returns a point in the old variables, given one in the new. */
  Row lift(Row point) {
    BigInteger[] lifted = new BigInteger[coordinates.length];
    for (int i = 0; i < lifted.length; i++) {
      lifted[i] = coordinates[i].dot(point);
    }
    return Row.of(lifted);
  }
}
