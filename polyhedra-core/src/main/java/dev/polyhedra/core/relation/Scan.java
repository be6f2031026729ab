package dev.polyhedra.core.relation;

import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.solver.Eliminator;
import dev.polyhedra.core.solver.PointSearch;
import dev.polyhedra.core.solver.Polyhedron;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The points of a bounded set, one at a time, in lexicographic order. Each piece has a cursor, and
 * the cursors are merged, so memory does not grow with the number of points.
 */
public final class Scan implements Iterator<List<BigInteger>> {
  private final PriorityQueue<Cursor> cursors =
      new PriorityQueue<>((a, b) -> Arrays.compare(a.point, b.point));

  /**
   * Starts at the least point that the set has for any values of its parameters.
   *
   * @throws UnboundedException if there are infinitely many
   */
  public Scan(Relation set) {
    Relation plain = Shapes.projectOutParameters(set, set.space().parameters());
    if (!Points.isBounded(plain)) {
      throw new UnboundedException("there are infinitely many points in " + set.space());
    }
    for (Polyhedron piece : plain.pieces()) {
      if (!piece.isEmpty()) {
        cursors.add(new Cursor(piece, set.space().range().size()));
      }
    }
  }

  @Override
  public boolean hasNext() {
    return !cursors.isEmpty();
  }

  @Override
  public List<BigInteger> next() {
    if (cursors.isEmpty()) {
      throw new NoSuchElementException();
    }
    BigInteger[] point = cursors.element().point.clone();
    while (!cursors.isEmpty() && Arrays.equals(cursors.element().point, point)) {
      Meter.current().spend(1);
      Cursor cursor = cursors.remove();
      if (cursor.advance()) {
        cursors.add(cursor);
      }
    }
    return List.of(point);
  }

  /** A point of one piece. Slice {@code k} is the piece with the first k coordinates fixed. */
  private static final class Cursor {
    private final BigInteger[] point;
    private final BigInteger[] last;
    private final Polyhedron[] slices;

    Cursor(Polyhedron piece, int size) {
      point = new BigInteger[size];
      last = new BigInteger[size];
      slices = new Polyhedron[size + 1];
      slices[0] = piece;
      descend(0);
    }

    boolean advance() {
      int level = point.length - 1;
      while (level >= 0 && point[level].equals(last[level])) {
        level--;
      }
      if (level < 0) {
        return false;
      }
      BigInteger next = point[level].add(BigInteger.ONE);
      if (level == point.length - 1 && slices[level].width() == 1 + point.length) {
        point[level] = next; // without locals, the last coordinate has no gaps
        return true;
      }
      if (!moveTo(level, next)) {
        moveTo(level, least(slices[level].and(Points.minus(level + 1, next)), level));
      }
      descend(level + 1);
      return true;
    }

    private void descend(int from) {
      for (int level = from; level < point.length; level++) {
        last[level] = maximum(slices[level], Row.unit(level + 1));
        moveTo(level, least(slices[level], level));
      }
    }

    private boolean moveTo(int level, BigInteger value) {
      Polyhedron fixed = slices[level].andZero(Points.minus(level + 1, value));
      @Nullable Polyhedron slice = Eliminator.simplify(fixed, 1 + point.length);
      if (slice == null || slice.isEmpty()) {
        return false;
      }
      point[level] = value;
      slices[level + 1] = slice;
      return true;
    }

    private static BigInteger least(Polyhedron slice, int level) {
      return maximum(slice, Row.unit(level + 1).negate()).negate();
    }

    private static BigInteger maximum(Polyhedron slice, Row form) {
      return Objects.requireNonNull(PointSearch.maximum(slice, form));
    }
  }
}
