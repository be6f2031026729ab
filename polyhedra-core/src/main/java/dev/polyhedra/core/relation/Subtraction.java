package dev.polyhedra.core.relation;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Redundancy;
import dev.polyhedra.core.solver.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Set difference. What lies outside {@code c1 and c2 and c3} breaks {@code c1}; or meets it and
 * breaks {@code c2}; or meets both and breaks {@code c3}. So the parts of one piece are disjoint.
 */
public final class Subtraction {
  /** A part of the minuend, from which the subtrahend's pieces before {@code next} are gone. */
  private record Part(Polyhedron piece, int next) {}

  private final Budget budget = Budget.current();
  private final int firstLocal;
  private final List<Region> subtrahend;
  private final Deque<Part> open = new ArrayDeque<>();

  private Subtraction(Relation minuend, Relation subtrahend) {
    firstLocal = minuend.space().width();
    for (Polyhedron piece : minuend.pieces()) {
      if (!piece.isEmpty()) {
        open.addLast(new Part(piece, 0));
      }
    }
    this.subtrahend = open.isEmpty() ? List.of() : Quantifiers.eliminate(subtrahend);
  }

  /** Returns the points of {@code a} that are not in {@code b}. */
  public static Relation subtract(Relation a, Relation b) {
    return subtract(a, b, Integer.MAX_VALUE);
  }

  /** Returns the points that are not in the relation. */
  public static Relation complement(Relation relation) {
    return subtract(Relation.universe(relation.space()), relation);
  }

  /** Returns whether every point of {@code a} is in {@code b}. */
  public static boolean isSubset(Relation a, Relation b) {
    return subtract(a, b, 1).pieces().isEmpty();
  }

  /** Returns whether the two have the same points. */
  public static boolean isEqual(Relation a, Relation b) {
    return isSubset(a, b) && isSubset(b, a);
  }

  /** Returns the same points in pieces that do not overlap. */
  public static Relation makeDisjoint(Relation relation) {
    List<Polyhedron> pieces = relation.pieces();
    List<Polyhedron> disjoint = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      Relation earlier = new Relation(relation.space(), pieces.subList(0, i));
      Relation piece = new Relation(relation.space(), pieces.subList(i, i + 1));
      disjoint.addAll(subtract(piece, earlier).pieces());
    }
    return new Relation(relation.space(), disjoint);
  }

  private static Relation subtract(Relation a, Relation b, int piecesWanted) {
    Space space = a.commonSpace(b);
    Subtraction subtraction = new Subtraction(a.in(space), b.in(space));
    List<Polyhedron> pieces = new ArrayList<>();
    while (pieces.size() < piecesWanted && !subtraction.open.isEmpty()) {
      Part part = subtraction.open.pop();
      if (part.next() == subtraction.subtrahend.size()) {
        pieces.add(part.piece());
      } else {
        subtraction.split(part);
      }
    }
    return new Relation(space, pieces);
  }

  private void split(Part part) {
    Region removed = subtrahend.get(part.next());
    Polyhedron inside = part.piece();
    Polyhedron conditions = removed.conditions();
    if (!removed.remainders().isEmpty()) {
      Region host = Floors.find(part.piece(), firstLocal);
      Overlay overlay = Overlay.of(removed, host);
      inside = host.polyhedron().and(overlay.newFloorBounds());
      conditions = overlay.conditions();
    }
    List<Row> cuts = new ArrayList<>();
    for (Row row : conditions.halfSpaces()) {
      budget.spend(1);
      if (!inside.plainlyImplies(row)) {
        cuts.add(row);
      }
    }
    if (cuts.isEmpty()) {
      return;
    }
    List<Row> needed =
        inside.and(cuts).isEmpty()
            ? null
            : cuts.size() == 1 ? cuts : Redundancy.needed(inside, cuts);
    if (needed == null) {
      open.push(new Part(part.piece(), part.next() + 1));
      return;
    }
    for (int i = needed.size() - 1; i >= 0; i--) {
      Polyhedron outside = inside.and(needed.subList(0, i)).and(needed.get(i).complement());
      Polyhedron normal = Pieces.normalize(outside, firstLocal);
      if (normal != null && !normal.isEmpty()) {
        open.push(new Part(normal, part.next() + 1));
      }
    }
  }
}
