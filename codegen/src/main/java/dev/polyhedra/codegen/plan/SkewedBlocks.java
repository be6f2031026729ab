package dev.polyhedra.codegen.plan;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tiles of constant size that work in buffers, in which the diagonals of a grid are lines. The
 * elements of a diagonal are independent, and lie side by side there, so they fill vectors.
 *
 * <p>In the plan's tree the statements stand below the mark {@link #NAME}, next to a statement of
 * that name which is in no domain. The loops above the mark are generated for that one instead,
 * whose instances are the blocks.
 *
 * @param statements they have the same domain
 * @param planes what the blocks are tiles of: time, if there is any; the row; and the diagonal
 * @param point the statements' dimensions in terms of the planes
 * @param inLanes whether full blocks use explicit vectors, as for calls that a compiler would not
 *     vectorise. All loads must then be safe in all lanes.
 */
public record SkewedBlocks(
    List<Statement> statements,
    List<Affine> planes,
    List<Affine> point,
    List<Long> sizes,
    List<Buffer> buffers,
    boolean inLanes) {
  /** The label of the mark, and the name of the statement. */
  public static final String NAME = "skewed_block";

  /** Lines start at multiples of this, which keeps their vectors apart in the cache. */
  private static final long ALIGNMENT = 8;

  /**
   * An access that goes to a buffer.
   *
   * @param place the line and the position in it, in the statement's dimensions
   * @param fresh whether it is a read, and comes after any write of its element in the block
   */
  public record Use(Access access, List<Affine> place, boolean fresh) {}

  /**
   * A copy of the elements of an array that a block uses.
   *
   * @param subscripts those of the element at a place
   */
  public record Buffer(ScopArray array, List<Affine> subscripts, List<Use> uses) {}

  /** Returns the same blocks in other sizes. */
  public SkewedBlocks withSizes(List<Long> others) {
    return new SkewedBlocks(statements, planes, point, others, buffers, inLanes);
  }

  /** Returns whether a block spans several steps in time. */
  public boolean hasTime() {
    return planes.size() > 2;
  }

  /** Returns the tuple of the blocks, which has their indices. */
  public Tuple tuple() {
    return Tuple.of(NAME, planes.size());
  }

  /** Returns the constraints on the dimensions of a block that starts at some origins. */
  public List<Constraint> within(List<Affine> origins) {
    List<Constraint> sides = new ArrayList<>();
    for (int k = 0; k < planes.size(); k++) {
      sides.add(planes.get(k).atLeast(origins.get(k)));
      sides.add(planes.get(k).lessThan(origins.get(k).plus(sizes.get(k))));
    }
    return sides;
  }

  /** Returns a schedule with the blocks in the place of their statements. A few may be empty. */
  Schedule contracted(Schedule schedule) {
    int rank = planes.size();
    List<Affine> origins = new ArrayList<>();
    for (int k = 0; k < rank; k++) {
      origins.add(Affine.dimension(rank + k).times(sizes.get(k)));
    }
    IntegerSet pairs =
        statements.get(0).domain().insertDimensions(rank, rank).where(within(origins));
    List<IntegerSet> domains =
        new ArrayList<>(List.of(pairs.shadow(0, rank).projectOut(0, rank).withTuple(tuple())));
    Set<String> names = new HashSet<>();
    for (Statement statement : statements) {
      names.add(statement.name());
    }
    for (IntegerSet domain : schedule.domain().sets()) {
      if (!names.contains(domain.tuple().name())) {
        domains.add(domain);
      }
    }
    return new Schedule(UnionSet.of(domains), schedule.root());
  }

  /** Returns how many lines a buffer has (0), or how long they are (1). */
  public long extent(Buffer buffer, int axis) {
    long extent = reach(buffer, axis, 1) - lead(buffer, axis) + 1;
    return axis == 0 ? extent : Math.floorDiv(extent + ALIGNMENT - 1, ALIGNMENT) * ALIGNMENT;
  }

  /** Returns the bytes of all buffers. */
  public long bytes() {
    long bytes = 0;
    for (Buffer buffer : buffers) {
      bytes += extent(buffer, 0) * extent(buffer, 1) * buffer.array().element().bytes();
    }
    return bytes;
  }

  /** Returns the index of a place in a buffer of the block that starts at some origins. */
  public Affine index(Buffer buffer, List<Affine> place, List<Affine> origins) {
    Affine index = Affine.ZERO;
    for (int axis = 0; axis < 2; axis++) {
      Affine course = buffer.uses().get(0).place().get(axis).substitute(point);
      Affine atOrigins = course.minus(Affine.constant(course.constantTerm())).substitute(origins);
      Affine offset = place.get(axis).minus(atOrigins).plus(-lead(buffer, axis));
      index = index.times(extent(buffer, 1)).plus(offset);
    }
    return index;
  }

  private long lead(Buffer buffer, int axis) {
    long least = reach(buffer, axis, -1);
    return axis == 0 || hasTime() ? least : Math.floorDiv(least, ALIGNMENT) * ALIGNMENT;
  }

  /** Returns the least (-1) or the greatest (1) coordinate in the block that starts at 0. */
  private long reach(Buffer buffer, int axis, int side) {
    long farthest = Long.MIN_VALUE;
    for (Use use : buffer.uses()) {
      Affine course = use.place().get(axis).substitute(point).times(side);
      long value = course.constantTerm().longValueExact();
      for (int k = 0; k < planes.size(); k++) {
        value += Math.max(0, course.coefficient(k).longValueExact()) * (sizes.get(k) - 1);
      }
      farthest = Math.max(farthest, value);
    }
    return side * farthest;
  }
}
