package dev.polyhedra.core.relation;

import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.solver.Eliminator;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Region;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the pieces of a relation, in normal form and without plain repeats. */
final class Pieces {
  /** Only the latest pieces are searched for a repeat, which keeps the cost linear. */
  private static final int MEMORY = 32;

  private final Space space;
  private final List<Polyhedron> pieces = new ArrayList<>();

  Pieces(Space space) {
    this.space = space;
  }

  /** Returns the normal form with equal floors merged, or null if it is plainly empty. */
  static @Nullable Polyhedron normalize(Polyhedron raw, int firstLocal) {
    Polyhedron normal = Eliminator.simplify(raw, firstLocal);
    if (normal == null || !mayRepeatAFloor(normal, firstLocal)) {
      return normal;
    }
    Region merged = Floors.find(normal, firstLocal);
    return merged.conditions().width() == normal.width()
        ? normal
        : Eliminator.simplify(merged.polyhedron(), firstLocal);
  }

  private static boolean mayRepeatAFloor(Polyhedron normal, int firstLocal) {
    int locals = normal.width() - firstLocal;
    int strides = 0;
    for (int i = 0; locals > 1 && i < normal.equalities().size(); i++) {
      strides += normal.equalities().get(i).last() >= firstLocal ? 1 : 0;
    }
    return locals > Math.max(1, strides);
  }

  /** Adds a piece, unless it is plainly empty. */
  void add(@Nullable Polyhedron raw) {
    addNormal(raw == null ? null : normalize(raw, space.width()));
  }

  /** Adds a piece, unless it is empty. */
  void addNonEmpty(Polyhedron raw) {
    Polyhedron normal = normalize(raw, space.width());
    addNormal(normal == null || normal.isEmpty() ? null : normal);
  }

  /** Adds a piece that is in normal form already. */
  void addNormal(@Nullable Polyhedron piece) {
    if (piece == null) {
      return;
    }
    if (!pieces.isEmpty()) {
      Meter.current().spend(4);
    }
    for (int i = Math.max(0, pieces.size() - MEMORY); i < pieces.size(); i++) {
      if (isPlainlyWithin(piece, pieces.get(i))) {
        return;
      }
    }
    if (piece.isUniverse()) {
      pieces.clear();
    }
    pieces.add(piece);
  }

  private static boolean isPlainlyWithin(Polyhedron inner, Polyhedron outer) {
    return outer.equalities().size() <= inner.equalities().size()
        && outer.inequalities().size() <= inner.inequalities().size()
        && inner.equalities().containsAll(outer.equalities())
        && inner.inequalities().containsAll(outer.inequalities());
  }

  Relation toRelation() {
    return new Relation(space, pieces);
  }
}
