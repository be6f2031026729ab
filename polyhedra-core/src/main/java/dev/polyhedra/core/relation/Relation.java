package dev.polyhedra.core.relation;

import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.solver.Polyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What sets and maps both are: a union of pieces in one space. A piece is a polyhedron in normal
 * form, whose columns past those of the space are its own existentially quantified locals.
 *
 * <p>The operations here only move columns and join constraints. To project a dimension out is to
 * move it among the locals.
 */
public record Relation(Space space, List<Polyhedron> pieces) {
  /** Returns the relation without points. */
  public static Relation empty(Space space) {
    return new Relation(space, List.of());
  }

  /** Returns the relation with all points. */
  public static Relation universe(Space space) {
    return new Relation(space, List.of(Polyhedron.universe(space.width())));
  }

  /** Returns the points that meet the constraints. Parameters that they name join the space. */
  public static Relation of(Space space, List<Constraint> constraints) {
    return Encoder.encode(space, constraints);
  }

  /** Returns the points of a polyhedron whose columns past those of the space are quantified. */
  public static Relation of(Space space, Polyhedron polyhedron) {
    Polyhedron normal = Pieces.normalize(polyhedron, space.width());
    return normal == null ? empty(space) : new Relation(space, List.of(normal));
  }

  /** Returns whether there is no point. */
  public boolean isEmpty() {
    for (Polyhedron piece : pieces) {
      if (!piece.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** Returns the space that has the parameters of both, after checking that the tuples agree. */
  Space commonSpace(Relation other) {
    space.requireMatch(other.space);
    return space.including(other.space.parameters());
  }

  /** Returns the same points in a space with as many dimensions, and at least these parameters. */
  public Relation in(Space target) {
    if (target.width() - target.firstInput() != space.width() - space.firstInput()) {
      throw new SpaceMismatchException(space + " and " + target + " differ in size");
    }
    return target.parameters().equals(space.parameters())
        ? new Relation(target, pieces)
        : rearrange(target, space.columnsIn(target));
  }

  /** Lets a set of parameters stand for all points of a space; leaves any other relation as is. */
  Relation spreadOver(Space other) {
    Space target = space.with(other.domain(), other.range());
    return space.range().isNone() ? rearrange(target, space.columnsIn(target)) : this;
  }

  void requireDimensions(int first, int count) {
    if (first < 0 || count < 0 || space.firstInput() + first + count > space.width()) {
      throw new SpaceMismatchException(space + " has no " + count + " dimensions at " + first);
    }
  }

  /** Moves each column. Those sent to the same place are equated, and those past the end go. */
  Relation rearrange(Space target, int[] columns) {
    int firstFree = target.width();
    for (int column : columns) {
      firstFree = Math.max(firstFree, column + 1);
    }
    Pieces result = new Pieces(target);
    for (Polyhedron piece : pieces) {
      result.add(place(piece, columns, firstFree));
    }
    return result.toRelation();
  }

  private static Polyhedron place(Polyhedron piece, int[] columns, int firstLocal) {
    int[] all = piece.width() == columns.length ? columns : Arrays.copyOf(columns, piece.width());
    for (int column = columns.length; column < all.length; column++) {
      all[column] = firstLocal + column - columns.length;
    }
    return piece.move(all, firstLocal + all.length - columns.length);
  }

  /** Intersects two relations after moving their columns, of which {@code hidden} then go. */
  private Relation join(
      Space target, int[] columns, Relation other, int[] otherColumns, int hidden, boolean prune) {
    Pieces result = new Pieces(target);
    for (Polyhedron piece : pieces) {
      Polyhedron left = place(piece, columns, target.width() + hidden);
      for (Polyhedron otherPiece : other.pieces) {
        Polyhedron both = left.and(place(otherPiece, otherColumns, left.width()));
        if (prune && pieces.size() * other.pieces.size() > 1) {
          result.addNonEmpty(both); // or empty pieces would multiply in later joins
        } else {
          result.add(both);
        }
      }
    }
    return result.toRelation();
  }

  /** Returns the common points. The tuples are the same, or one constrains parameters alone. */
  public Relation intersect(Relation other) {
    return intersect(other, true);
  }

  /** As {@link #intersect}, but it runs no solver, and so may keep empty pieces. */
  public Relation conjoin(Relation other) {
    return intersect(other, false);
  }

  private Relation intersect(Relation other, boolean prune) {
    if (space.range().isNone() && !other.space.range().isNone()) {
      return other.intersect(this, prune);
    }
    if (!other.space.range().isNone()) {
      space.requireMatch(other.space);
    }
    Space target = space.including(other.space.parameters());
    return join(target, space.columnsIn(target), other, other.space.columnsIn(target), 0, prune);
  }

  /** Returns the points that meet the constraints. */
  public Relation where(List<Constraint> constraints) {
    return intersect(of(space, constraints));
  }

  /** Returns the pairs of a map whose input is in a set. */
  public Relation intersectDomain(Relation set) {
    Space.requireMatch(space.domain(), set.space.range());
    Space target = space.including(set.space.parameters());
    int[] columns = set.space.columnsIn(target, 0, target.firstInput());
    return join(target, space.columnsIn(target), set, columns, 0, true);
  }

  /** Returns the pairs of a map whose output is in a set. */
  public Relation intersectRange(Relation set) {
    Space.requireMatch(space.range(), set.space.range());
    Space target = space.including(set.space.parameters());
    int[] columns = set.space.columnsIn(target, 0, target.firstOutput());
    return join(target, space.columnsIn(target), set, columns, 0, true);
  }

  /** Sends the outputs through a map. */
  public Relation apply(Relation map) {
    Space.requireMatch(space.range(), map.space.domain());
    Space target = space.with(space.domain(), map.space.range()).including(map.space.parameters());
    int middle = target.width();
    int[] columns = space.columnsIn(target, target.firstInput(), middle);
    int[] mapColumns = map.space.columnsIn(target, middle, target.firstOutput());
    return join(target, columns, map, mapColumns, space.range().size(), true);
  }

  /** Returns the points of either. */
  public Relation union(Relation other) {
    return union(commonSpace(other), List.of(this, other));
  }

  /** Returns the points of any of the parts, which lie in the tuples of the given space. */
  public static Relation union(Space space, List<Relation> parts) {
    Space target = space;
    for (Relation part : parts) {
      target = target.including(part.space.parameters());
    }
    Pieces result = new Pieces(target);
    for (Relation part : parts) {
      for (Polyhedron piece : part.in(target).pieces) {
        result.addNormal(piece);
      }
    }
    return result.toRelation();
  }

  /** Returns a map with inputs and outputs exchanged. */
  public Relation reverse() {
    Space target = space.with(space.range(), space.domain());
    return rearrange(target, space.columnsIn(target, target.firstOutput(), target.firstInput()));
  }

  /** Returns the set of a map's inputs. */
  public Relation domain() {
    Space target = space.with(Tuple.NONE, space.domain());
    return rearrange(target, space.columnsIn(target, target.firstOutput(), target.width()));
  }

  /** Returns the set of a map's outputs. */
  public Relation range() {
    Space target = space.with(Tuple.NONE, space.range());
    return rearrange(target, space.columnsIn(target, target.width(), target.firstOutput()));
  }

  /** Returns each piece as a relation of its own. */
  public List<Relation> split() {
    List<Relation> parts = new ArrayList<>();
    for (Polyhedron piece : pieces) {
      parts.add(new Relation(space, List.of(piece)));
    }
    return parts;
  }
}
