package dev.polyhedra.core.relation;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Lattice;
import dev.polyhedra.core.solver.PointSearch;
import dev.polyhedra.core.solver.Polyhedron;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The equalities that hold at every integer point of a relation. It starts from those of one point,
 * and gives up one for each point that is found to break some. Strides that every piece meets are
 * kept as well.
 */
public final class AffineHull {
  private final List<Row> equalities = new ArrayList<>();

  private AffineHull(Row point, int width) {
    for (int column = 1; column < width; column++) {
      equalities.add(Row.unit(column).with(0, point.get(column).negate()));
    }
  }

  /** Returns the hull, as one piece, or as none if the relation is empty. */
  public static Relation of(Relation relation) {
    Space space = relation.space();
    List<Polyhedron> pieces = new ArrayList<>();
    for (Polyhedron piece : relation.pieces()) {
      if (!piece.isEmpty()) {
        pieces.add(piece);
      }
    }
    if (pieces.isEmpty()) {
      return Relation.empty(space);
    }
    Polyhedron first = pieces.get(0);

    if (pieces.size() == 1 && fillsItsLattice(first)) {
      return Relation.of(space, new Polyhedron(first.width(), first.equalities(), List.of()));
    }
    AffineHull hull =
        new AffineHull(Objects.requireNonNull(PointSearch.find(first)), space.width());
    for (Polyhedron piece : pieces) {
      hull.extendOver(piece);
    }
    for (Row row : first.equalities()) {
      Relation stride =
          new Relation(space, List.of(Polyhedron.universe(first.width()).andZero(row)));
      if (row.last() >= space.width()
          && (pieces.size() == 1 || Subtraction.isSubset(relation, stride))) {
        hull.equalities.add(row);
      }
    }
    return Relation.of(space, new Polyhedron(first.width(), hull.equalities, List.of()));
  }

  /** Returns whether some point has a neighbour along each free direction of the equalities. */
  private static boolean fillsItsLattice(Polyhedron piece) {
    Polyhedron free =
        piece.equalities().isEmpty()
            ? piece
            : Objects.requireNonNull(Lattice.of(piece)).restrict(piece);
    List<Row> shrunk = new ArrayList<>();
    for (Row row : free.inequalities()) {
      BigInteger worstStep = BigInteger.ZERO;
      for (int column = 1; column <= row.last(); column++) {
        worstStep = row.sign(column) < 0 ? worstStep.min(row.get(column)) : worstStep;
      }
      shrunk.add(row.with(0, row.get(0).add(worstStep)));
    }
    return !new Polyhedron(free.width(), List.of(), shrunk).isEmpty();
  }

  private void extendOver(Polyhedron piece) {
    int confirmed = 0;
    while (confirmed < equalities.size()) {
      Row equality = equalities.get(confirmed);
      Row above = PointSearch.find(piece.and(equality.plus(-1)));
      Row point = above != null ? above : PointSearch.find(piece.and(equality.complement()));
      if (point == null) {
        confirmed++;
      } else {
        include(point, confirmed);
      }
    }
  }

  /** Gives up an equality that a point breaks, after using it to mend the later ones. */
  private void include(Row point, int broken) {
    Row lost = equalities.remove(broken);
    BigInteger error = lost.dot(point);
    for (int i = broken; i < equalities.size(); i++) {
      Row row = equalities.get(i);
      equalities.set(i, Row.combine(error, row, row.dot(point).negate(), lost).reduce());
    }
  }
}
