package dev.polyhedra.core.relation;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Redundancy;
import dev.polyhedra.core.solver.Region;
import java.util.ArrayList;
import java.util.List;

/** Drops from a relation what a context makes needless, and keeps its points in that context. */
public final class Gist {
  private Gist() {}

  /** Returns the gist in a context of the same tuples, or of parameters alone. */
  public static Relation of(Relation relation, Relation context) {
    Relation known = context.spreadOver(relation.space());
    Space space = relation.commonSpace(known);
    List<Region> contexts = new ArrayList<>();
    for (Polyhedron piece : known.in(space).pieces()) {
      contexts.add(Floors.find(piece, space.width()));
    }
    Pieces result = new Pieces(space);
    for (Polyhedron piece : relation.in(space).pieces()) {
      Polyhedron simpler = contexts.size() == 1 ? substitute(piece, contexts.get(0)) : piece;
      Polyhedron normal = Pieces.normalize(simpler, space.width());
      if (normal != null) {
        addGist(Floors.find(normal, space.width()), contexts, result);
      }
    }
    return result.toRelation();
  }

  /** Clears from a piece the columns that the context's equalities solve for. */
  private static Polyhedron substitute(Polyhedron piece, Region context) {
    List<Row> equalities = new ArrayList<>(piece.equalities());
    List<Row> inequalities = new ArrayList<>(piece.inequalities());
    for (Row equality : context.conditions().equalities()) {
      int column = equality.last();
      if (column < context.firstFloor() && equality.isUnit(column)) {
        for (List<Row> rows : List.of(equalities, inequalities)) {
          for (int i = 0; i < rows.size(); i++) {
            rows.set(i, rows.get(i).eliminate(column, equality));
          }
        }
      }
    }
    return new Polyhedron(piece.width(), equalities, inequalities);
  }

  private static void addGist(Region region, List<Region> contexts, Pieces result) {
    List<Polyhedron> backgrounds = new ArrayList<>();
    boolean meets = false;
    for (Region context : contexts) {
      Overlay overlay = Overlay.of(context, region);
      Polyhedron background =
          overlay.conditions().and(overlay.newFloorBounds()).and(region.floorBounds());
      meets = meets || !background.and(region.conditions()).isEmpty();
      backgrounds.add(background);
    }
    if (!meets) {
      return;
    }
    int width = region.conditions().width();
    List<Row> equalities = new ArrayList<>(region.conditions().equalities());
    List<Row> inequalities = new ArrayList<>(region.conditions().inequalities());
    if (backgrounds.size() == 1) {
      inequalities = withoutRationalSurplus(backgrounds.get(0), equalities, inequalities);
    }
    for (int i = inequalities.size() - 1; i >= 0; i--) {
      Row row = inequalities.remove(i);
      if (!follows(row, new Polyhedron(width, equalities, inequalities), backgrounds)) {
        inequalities.add(i, row);
      }
    }
    for (int i = equalities.size() - 1; i >= 0; i--) {
      Row row = equalities.remove(i);
      Polyhedron others = new Polyhedron(width, equalities, inequalities);
      if (!follows(row, others, backgrounds) || !follows(row.negate(), others, backgrounds)) {
        equalities.add(i, row);
      }
    }
    result.add(region.with(new Polyhedron(width, equalities, inequalities)).polyhedron());
  }

  /** The cheap tests, which leave few inequalities for the exact one. */
  private static List<Row> withoutRationalSurplus(
      Polyhedron background, List<Row> equalities, List<Row> inequalities) {
    List<Row> doubtful = new ArrayList<>();
    for (Row row : inequalities) {
      if (!background.plainlyImplies(row)) {
        doubtful.add(row);
      }
    }
    if (doubtful.size() <= 3) {
      return doubtful;
    }
    Polyhedron flat = new Polyhedron(background.width(), equalities, List.of());
    List<Row> needed = Redundancy.needed(background.and(flat), doubtful);
    return needed == null ? doubtful : needed;
  }

  private static boolean follows(Row row, Polyhedron others, List<Polyhedron> backgrounds) {
    for (Polyhedron background : backgrounds) {
      if (!background.plainlyImplies(row) && !background.and(others).implies(row)) {
        return false;
      }
    }
    return true;
  }
}
