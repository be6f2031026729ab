package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A box of constant size at an affine origin, around the elements that some references touch within
 * a scope. An element's <em>indices</em> count from 0 along its sides.
 */
public record Window(List<Side> sides) {
  /** More than any buffer holds. Larger spans and volumes are not told apart. */
  static final long VAST = 1L << 24;

  /**
   * The values {@code origin, origin + step, ..., origin + span} of one subscript.
   *
   * @param origin in the parameters of the scope
   * @param step may be 0 if the span is
   */
  public record Side(Affine origin, long step, long span) {
    /** Returns the least side that holds the values of a subscript, if they stay near a corner. */
    static @Nullable Side around(IntegerSet instances, Affine subscript, Affine corner, long step) {
      Affine offset = subscript.minus(corner);
      try {
        BigInteger least = instances.min(offset).orElseThrow();
        BigInteger span = instances.max(offset).orElseThrow().subtract(least);
        return span.compareTo(BigInteger.valueOf(VAST)) < 0
            ? new Side(corner.plus(Affine.constant(least)), step, span.longValue())
            : null;
      } catch (UnboundedException e) {
        return null;
      }
    }

    /** Returns the number of values. */
    public long extent() {
      return span / Math.max(step, 1) + 1;
    }

    private @Nullable Side union(Side other) {
      Affine difference = other.origin.minus(origin);
      BigInteger distance = difference.constantTerm();
      if (!difference.isConstant() || distance.abs().compareTo(BigInteger.valueOf(VAST)) >= 0) {
        return null;
      }
      long first = Math.min(0, distance.longValue());
      long last = Math.max(span, distance.longValue() + other.span);
      BigInteger common =
          distance.gcd(BigInteger.valueOf(step)).gcd(BigInteger.valueOf(other.step));
      return new Side(origin.plus(first), common.longValue(), last - first);
    }
  }

  /** Returns the number of values along each side. */
  public List<Long> extents() {
    List<Long> extents = new ArrayList<>();
    for (Side side : sides) {
      extents.add(side.extent());
    }
    return extents;
  }

  /** Returns the number of elements, but at most {@link #VAST}. */
  long volume() {
    long volume = 1;
    for (Side side : sides) {
      volume = Math.min(VAST, volume * side.extent());
    }
    return volume;
  }

  /** Returns the least window around both, or null if they do not move together. */
  @Nullable Window union(Window other) {
    List<Side> both = new ArrayList<>();
    for (int d = 0; d < sides.size(); d++) {
      Side side = sides.get(d).union(other.sides.get(d));
      if (side == null) {
        return null;
      }
      both.add(side);
    }
    return new Window(both);
  }

  /** Returns the subscripts of the element that has these indices. */
  public List<Affine> subscripts(List<Affine> indices) {
    List<Affine> subscripts = new ArrayList<>();
    for (int d = 0; d < sides.size(); d++) {
      subscripts.add(sides.get(d).origin.plus(indices.get(d).times(sides.get(d).step)));
    }
    return subscripts;
  }

  /** Returns the indices of an element of the window. */
  public List<Affine> indices(List<Affine> subscripts) {
    List<Affine> indices = new ArrayList<>();
    for (int d = 0; d < sides.size(); d++) {
      Side side = sides.get(d);
      indices.add(
          side.span == 0
              ? Affine.ZERO
              : subscripts.get(d).minus(side.origin).floorDivide(side.step));
    }
    return indices;
  }

  /** Returns the conditions that subscripts lie between the first and the last corner. */
  List<Constraint> holding(List<Affine> subscripts) {
    List<Constraint> bounds = new ArrayList<>();
    for (int d = 0; d < sides.size(); d++) {
      Side side = sides.get(d);
      bounds.add(subscripts.get(d).atLeast(side.origin));
      bounds.add(subscripts.get(d).atMost(side.origin.plus(side.span)));
    }
    return bounds;
  }

  /** Returns the indices of all elements. */
  public IntegerSet allIndices() {
    List<Constraint> bounds = new ArrayList<>();
    for (int d = 0; d < sides.size(); d++) {
      bounds.add(Affine.dimension(d).atLeast(Affine.ZERO));
      bounds.add(Affine.dimension(d).lessThan(Affine.constant(sides.get(d).extent())));
    }
    return IntegerSet.of(Tuple.anonymous(sides.size()), bounds);
  }

  /** Returns the indices of those of some elements that are in the window. */
  IntegerSet indicesOf(IntegerSet elements) {
    IntegerSet all = allIndices();
    return elements
        .preimage(all.tuple(), subscripts(Accesses.dimensions(0, sides.size())))
        .intersect(all);
  }
}
