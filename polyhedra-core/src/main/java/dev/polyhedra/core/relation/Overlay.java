package dev.polyhedra.core.relation;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Region;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * One region, the guest, written in the columns of another, the host. They share the floors that
 * they have in common, and the guest's other locals get new columns at the end.
 *
 * @param newFloorBounds the definitions of the floors that the host lacks
 * @param conditions the guest's conditions
 */
record Overlay(Polyhedron newFloorBounds, Polyhedron conditions) {
  static Overlay of(Region guest, Region host) {
    int[] columns = new int[guest.conditions().width()];
    int width = host.conditions().width();
    List<Row> bounds = new ArrayList<>();
    for (int column = 0; column < columns.length; column++) {
      if (column < guest.firstFloor()) {
        columns[column] = column;
      } else if (column >= guest.floorsEnd()) {
        columns[column] = width++;
      } else {
        Row remainder = guest.remainders().get(column - guest.firstFloor());
        Row numerator = remainder.with(column, BigInteger.ZERO).move(columns);
        columns[column] = host.columnOf(numerator, remainder.get(column).negate());
        if (columns[column] < 0) {
          columns[column] = width++;
          bounds.add(remainder.move(columns));
          bounds.add(Region.upperBound(remainder).move(columns));
        }
      }
    }
    return new Overlay(
        new Polyhedron(width, new ArrayList<>(), bounds), guest.conditions().move(columns, width));
  }
}
