package dev.polyhedra.core.counting;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Region;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * A region as a parametric polyhedron with the same number of points. Its columns are the symbols,
 * then the outputs, and then the floors of outputs, each of which has one value at each point.
 */
record Lifting(Symbols symbols, Polyhedron polyhedron) {
  private static final int UNPLACED = -1;

  /** Lifts an explicit region. */
  static Lifting of(Space space, Region region) {
    Symbols symbols = new Symbols(space);
    int[] columns = new int[region.floorsEnd()];
    for (int column = 0; column < columns.length; column++) {
      columns[column] = column < space.firstOutput() ? column : UNPLACED;
    }
    for (Row remainder : region.remainders()) {
      Row numerator = remainder.with(remainder.last(), BigInteger.ZERO);
      if (isPlaced(numerator, columns)) {
        columns[remainder.last()] = symbols.size();
        symbols.addFloor(numerator.move(columns), remainder.get(remainder.last()).negate());
      }
    }
    int next = symbols.size();
    for (int column = 0; column < columns.length; column++) {
      columns[column] = columns[column] == UNPLACED ? next++ : columns[column];
    }
    return new Lifting(symbols, region.polyhedron().move(columns, columns.length));
  }

  private static boolean isPlaced(Row row, int[] columns) {
    for (int column = 1; column <= row.last(); column++) {
      if (row.sign(column) != 0 && columns[column] == UNPLACED) {
        return false;
      }
    }
    return true;
  }

  /** Returns the chambers of the polyhedron as it is. */
  List<Chambers.Chamber> chambers() {
    Polyhedron context = new Polyhedron(symbols.size(), List.of(), halfSpaces(false));
    return Chambers.of(context, halfSpaces(true), polyhedron.width() - symbols.size());
  }

  /** Returns the inequalities that involve a variable, or those that do not. */
  List<Row> halfSpaces(boolean onVariables) {
    List<Row> rows = new ArrayList<>(polyhedron.halfSpaces());
    rows.removeIf(row -> (row.last() >= symbols.size()) != onVariables);
    return rows;
  }
}
