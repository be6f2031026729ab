package dev.polyhedra.core.relation;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Redundancy;
import dev.polyhedra.core.solver.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/**
 * Set difference. What lies outside {@code c1 and c2 and c3} breaks {@code c1}; or meets it and
 * breaks {@code c2}; or meets both and breaks {@code c3}. So the parts of one piece are disjoint.
 */
public final class Subtraction {
  /** How many of the pieces that are left compete to be taken next. */
  private static final int CANDIDATES = 6;

  /** A part of the minuend, and the pieces that are still to be taken from it. */
  private record Part(Polyhedron piece, List<Region> removals) {}

  /**
   * A piece with the floors of another, and the other's constraints that it does not plainly meet.
   */
  private record Clash(Polyhedron inside, List<Row> cuts) {}

  private final Meter meter = Meter.current();
  private final int firstLocal;
  private final boolean needsAll; // the whole difference, and not just whether there is any
  private final Deque<Part> open = new ArrayDeque<>();

  private Subtraction(Relation minuend, Relation subtrahend, boolean needsAll) {
    this.firstLocal = minuend.space().width();
    this.needsAll = needsAll;
    List<Region> removals = minuend.isEmpty() ? List.of() : Quantifiers.eliminate(subtrahend);
    for (Polyhedron piece : minuend.pieces()) {
      if (!piece.isEmpty()) {
        open.addLast(new Part(piece, removals));
      }
    }
  }

  /** Returns the points of {@code a} that are not in {@code b}. */
  public static Relation subtract(Relation a, Relation b) {
    return subtract(a, b, true);
  }

  /** Returns the points that are not in the relation. */
  public static Relation complement(Relation relation) {
    return subtract(Relation.universe(relation.space()), relation);
  }

  /** Returns whether every point of {@code a} is in {@code b}. */
  public static boolean isSubset(Relation a, Relation b) {
    return subtract(a, b, false).pieces().isEmpty();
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

  private static Relation subtract(Relation a, Relation b, boolean needsAll) {
    Space space = a.commonSpace(b);
    Subtraction subtraction = new Subtraction(a.in(space), b.in(space), needsAll);
    List<Polyhedron> pieces = new ArrayList<>();
    while ((needsAll || pieces.isEmpty()) && !subtraction.open.isEmpty()) {
      Part part = subtraction.open.pop();
      if (!subtraction.split(part)) {
        pieces.add(part.piece());
      }
    }
    return new Relation(space, pieces);
  }

  /**
   * Takes from a part the piece that cuts it least, of those that meet it. Returns false if none
   * does.
   */
  private boolean split(Part part) {
    Region host = Floors.find(part.piece(), firstLocal);
    List<Region> removals = new ArrayList<>(part.removals());
    List<Clash> clashes = new ArrayList<>();
    while (!removals.isEmpty()) {
      while (clashes.size() < Math.min(removals.size(), CANDIDATES)) {
        clashes.add(clash(part.piece(), host, removals.get(clashes.size())));
      }
      int best = 0;
      for (int i = 1; i < clashes.size(); i++) {
        best = clashes.get(i).cuts().size() < clashes.get(best).cuts().size() ? i : best;
      }
      Clash clash = clashes.remove(best);
      removals.remove(best);
      if (clash.cuts().isEmpty() || !clash.inside().and(clash.cuts()).isEmpty()) {
        openOutside(clash, removals);
        return true;
      }
    }
    return false;
  }

  private Clash clash(Polyhedron piece, Region host, Region removed) {
    Polyhedron inside = piece;
    Polyhedron conditions = removed.conditions();
    if (!removed.remainders().isEmpty()) {
      Overlay overlay = Overlay.of(removed, host);
      inside = host.polyhedron().and(overlay.newFloorBounds());
      conditions = overlay.conditions();
    }
    List<Row> cuts = new ArrayList<>();
    for (Row row : conditions.halfSpaces()) {
      meter.spend(1);
      if (!inside.plainlyImplies(row)) {
        cuts.add(row);
      }
    }
    return new Clash(inside, cuts);
  }

  private void openOutside(Clash clash, List<Region> removals) {
    List<Row> cuts = clash.cuts();
    if (cuts.size() > 1 && (needsAll || !removals.isEmpty())) {
      cuts = Objects.requireNonNull(Redundancy.needed(clash.inside(), cuts));
    }
    for (int i = cuts.size() - 1; i >= 0; i--) {
      Polyhedron outside = clash.inside().and(cuts.subList(0, i)).and(cuts.get(i).complement());
      Polyhedron normal = Pieces.normalize(outside, firstLocal);
      if (normal != null && !normal.isEmpty()) {
        open.push(new Part(normal, removals));
        if (!needsAll && removals.isEmpty()) {
          return;
        }
      }
    }
  }
}
