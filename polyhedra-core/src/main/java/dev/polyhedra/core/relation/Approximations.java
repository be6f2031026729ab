package dev.polyhedra.core.relation;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.FourierMotzkin;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Tableau;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Supersets that are found over the rationals, and so are cheap. */
public final class Approximations {
  private Approximations() {}

  /** Frees some dimensions, by Fourier-Motzkin. No new floor arises. */
  public static Relation shadow(Relation relation, int first, int count) {
    relation.requireDimensions(first, count);
    int from = relation.space().firstInput() + first;
    int firstLocal = relation.space().width();
    Pieces result = new Pieces(relation.space());
    for (Polyhedron piece : relation.pieces()) {
      Polyhedron rest = piece;
      // Floors of the dimensions go with them. Their removal may entangle further locals.
      for (int local = lastEntangled(rest, from, from + count, firstLocal);
          rest != null && local >= 0; ) {
        rest = FourierMotzkin.shadow(rest, local, local + 1);
        local = rest == null ? -1 : lastEntangled(rest, from, from + count, firstLocal);
      }
      result.add(rest == null ? null : FourierMotzkin.shadow(rest, from, from + count));
    }
    return result.toRelation();
  }

  private static int lastEntangled(Polyhedron piece, int from, int to, int firstLocal) {
    int local = -1;
    for (Row row : piece.width() == firstLocal ? List.<Row>of() : piece.halfSpaces()) {
      if (row.last() >= firstLocal && row.involves(from, to)) {
        local = Math.max(local, row.last());
      }
    }
    return local;
  }

  /** Eliminates every local by Fourier-Motzkin. */
  public static Relation withoutLocals(Relation relation) {
    Pieces result = new Pieces(relation.space());
    for (Polyhedron piece : relation.pieces()) {
      result.add(FourierMotzkin.shadow(piece, relation.space().width(), piece.width()));
    }
    return result.toRelation();
  }

  /** Returns one piece, made of the pieces' constraints, each shifted until it holds on all. */
  public static Relation simpleHull(Relation relation) {
    if (relation.pieces().size() <= 1) {
      return relation;
    }
    List<Tableau> tableaus = new ArrayList<>();
    List<Row> directions = new ArrayList<>();
    for (Polyhedron piece : withoutLocals(relation).pieces()) {
      if (!piece.isEmpty()) {
        tableaus.add(new Tableau(piece));
        for (Row row : piece.halfSpaces()) {
          Row direction = row.with(0, BigInteger.ZERO);
          if (!directions.contains(direction)) {
            directions.add(direction);
          }
        }
      }
    }
    List<Row> bounds = new ArrayList<>();
    for (Row direction : directions) {
      addBound(direction, tableaus, bounds);
    }
    Space space = relation.space();
    return tableaus.isEmpty()
        ? Relation.empty(space)
        : Relation.of(space, new Polyhedron(space.width(), List.of(), bounds));
  }

  private static void addBound(Row direction, List<Tableau> tableaus, List<Row> bounds) {
    BigInteger constant = null;
    for (Tableau tableau : tableaus) {
      BigInteger needed = tableau.integerMaximum(direction.negate());
      if (needed == null) {
        return;
      }
      constant = constant == null ? needed : constant.max(needed);
    }
    if (constant != null) {
      bounds.add(direction.with(0, constant));
    }
  }
}
