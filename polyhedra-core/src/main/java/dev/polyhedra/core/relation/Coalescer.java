package dev.polyhedra.core.relation;

import dev.polyhedra.core.arith.Fractions;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.solver.PointSearch;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Redundancy;
import dev.polyhedra.core.solver.Region;
import dev.polyhedra.core.solver.Tableau;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges pairs of pieces whose union is convex.
 *
 * <p>The candidate for a pair is made of the constraints of each that hold on the other. If one
 * piece sticks out of the other by just one layer of points, its remaining constraints are turned
 * about that layer until they hold too (the wrapping of Verdoolaege, Integer set coalescing, 2015).
 * The candidate holds both pieces by construction, and is taken only if it has no other point.
 */
public final class Coalescer {
  /** One piece of a pair, in the columns that they share. */
  private static final class Side {
    final Polyhedron conditions;
    final Polyhedron whole;
    final List<Row> valid = new ArrayList<>();
    final List<Row> broken = new ArrayList<>();
    final List<Row> barelyBroken = new ArrayList<>();

    Side(Polyhedron conditions, Polyhedron floorBounds) {
      this.conditions = conditions;
      this.whole = conditions.and(floorBounds);
    }

    /** Sorts the constraints by how they fare on the other side. */
    void classify(Polyhedron other) {
      Row witness = PointSearch.guess(other);
      Tableau tableau = null;
      for (Row row : conditions.halfSpaces()) {
        if (other.plainlyImplies(row)) {
          valid.add(row);
          continue;
        }
        if (witness != null && row.plus(1).dot(witness).signum() < 0) {
          broken.add(row);
          continue;
        }
        tableau = tableau == null ? new Tableau(other) : tableau;
        if (tableau.implies(row)) {
          valid.add(row);
        } else {
          broken.add(row);
          if (tableau.implies(row.plus(1))) {
            barelyBroken.add(row);
          }
        }
      }
    }
  }

  private Coalescer() {}

  /** Returns the same points without empty pieces or redundant constraints. */
  public static Relation removeRedundancies(Relation relation) {
    Pieces result = new Pieces(relation.space());
    for (Polyhedron piece : relation.pieces()) {
      result.addNormal(piece.isEmpty() ? null : Redundancy.prune(piece, relation.space().width()));
    }
    return result.toRelation();
  }

  /** Returns the same points in as few pieces as merging pairs can reach. */
  public static Relation coalesce(Relation relation) {
    return new Relation(relation.space(), coalesce(relation.pieces(), relation.space().width()));
  }

  static List<Polyhedron> coalesce(List<Polyhedron> pieces, int firstLocal) {
    List<Polyhedron> result = new ArrayList<>();
    List<Region> regions = new ArrayList<>();
    for (Polyhedron piece : pieces) {
      Polyhedron current = piece.isEmpty() ? null : Redundancy.prune(piece, firstLocal);
      while (current != null) {
        Region region = Floors.find(current, firstLocal);
        Polyhedron merged = null;
        int partner = result.size();
        while (merged == null && partner > 0) {
          merged = merge(regions.get(--partner), region);
        }
        if (merged == null) {
          result.add(current);
          regions.add(region);
        } else {
          result.remove(partner);
          regions.remove(partner);
          merged = Pieces.normalize(merged, firstLocal);
        }
        current = merged == null ? null : Redundancy.prune(merged, firstLocal);
      }
    }
    return result;
  }

  private static @Nullable Polyhedron merge(Region first, Region second) {
    if (!first.isExplicit() || !second.isExplicit()) {
      return covers(first, second)
          ? first.polyhedron()
          : covers(second, first) ? second.polyhedron() : null;
    }
    Overlay overlay = Overlay.of(second, first);
    Polyhedron floorBounds = first.floorBounds().and(overlay.newFloorBounds());
    Side a = new Side(first.conditions(), floorBounds);
    Side b = new Side(overlay.conditions(), floorBounds);
    if (arePlainlyApart(a.conditions, b.conditions)) {
      return null;
    }
    a.classify(b.whole);
    if (a.broken.isEmpty()) {
      return first.polyhedron();
    }
    b.classify(a.whole);
    if (b.broken.isEmpty()) {
      return second.polyhedron();
    }
    Polyhedron hull = floorBounds.and(a.valid).and(b.valid);
    if (addsNothing(hull, a, b)) {
      return hull;
    }
    List<Row> wrapped = wrap(b, a);
    wrapped.addAll(wrap(a, b));
    return !wrapped.isEmpty() && addsNothing(hull.and(wrapped), a, b) ? hull.and(wrapped) : null;
  }

  private static boolean covers(Region outer, Region inner) {
    if (!outer.isExplicit()) {
      return false;
    }
    Overlay overlay = Overlay.of(outer, inner);
    Polyhedron inside = inner.polyhedron().and(overlay.newFloorBounds());
    for (Row row : overlay.conditions().halfSpaces()) {
      if (!inside.implies(row)) {
        return false;
      }
    }
    return true;
  }

  private static boolean arePlainlyApart(Polyhedron a, Polyhedron b) {
    List<Row> others = b.halfSpaces();
    Meter.current().spend(others.size());
    for (Row row : a.halfSpaces()) {
      for (Row other : others) {
        if (row.isOppositeTo(other) && row.plus(1).signOfConstants(1, other) < 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether no point of the hull breaks a constraint of each side. */
  private static boolean addsNothing(Polyhedron hull, Side a, Side b) {
    for (Row first : a.broken) {
      for (Row second : b.broken) {
        if (!hull.and(List.of(first.complement(), second.complement())).isEmpty()) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * Makes the broken constraints of {@code layer} hold on {@code body}. Where {@code c >= 0} on the
   * body and {@code c >= -1} on the layer, each {@code b} gains the least multiple of {@code c + 1}
   * that will do: minus the minimum of {@code b / (c + 1)} on the body.
   */
  private static List<Row> wrap(Side layer, Side body) {
    List<Row> wrapped = new ArrayList<>();
    if (body.barelyBroken.isEmpty()) {
      return wrapped;
    }
    int width = body.whole.width();
    int[] homogeneous = new int[width]; // the constant becomes a variable
    for (int column = 0; column < width; column++) {
      homogeneous[column] = column + 1;
    }
    BigInteger limit = largestCoefficient(layer.whole.and(body.whole).halfSpaces());
    for (Row facet : body.barelyBroken) {
      Row height = facet.plus(1);
      Polyhedron cone = body.whole.move(homogeneous, width + 1).and(Row.unit(1));
      Tableau slice = new Tableau(cone.andZero(height.move(homogeneous).plus(-1)));
      for (Row row : layer.broken) {
        Row ratio = slice.isEmpty() ? null : slice.maximum(row.negate().move(homogeneous));
        if (ratio != null && ratio.sign(Fractions.CONSTANT) >= 0) {
          BigInteger scale = ratio.get(Fractions.DENOMINATOR);
          Row turned = Row.combine(scale, row, ratio.get(Fractions.CONSTANT), height).tighten();
          // Steeper constraints than any there was would cost more later than a piece does.
          if (largestCoefficient(List.of(turned)).compareTo(limit) <= 0) {
            wrapped.add(turned);
          }
        }
      }
    }
    return wrapped;
  }

  private static BigInteger largestCoefficient(List<Row> rows) {
    BigInteger largest = BigInteger.ONE;
    for (Row row : rows) {
      for (int column = 1; column <= row.last(); column++) {
        largest = largest.max(row.get(column).abs());
      }
    }
    return largest;
  }
}
