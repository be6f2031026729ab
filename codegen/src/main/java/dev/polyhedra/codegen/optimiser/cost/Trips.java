package dev.polyhedra.codegen.optimiser.cost;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Polynomial;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * How often each loop around a statement goes round on average. That is less than the side of the
 * box around the domain for a window, as in {@code i <= j < i + w}, and for a triangle.
 */
final class Trips {
  private final List<Affine> lengths = new ArrayList<>();
  private final List<Double> shares = new ArrayList<>();

  Trips(Workload statement) {
    List<List<Constraint>> pieces = statement.statement().domain().constraints();
    for (int d = 0; d < statement.depth(); d++) {
      List<Affine> bounds = pieces.size() == 1 ? bounds(pieces.get(0), d, statement) : List.of();
      Affine length = statement.extent(d);
      double share = 1;
      for (Affine bound : bounds) {
        share = involvesAny(bound, 0, d) ? 0.5 : share;
      }
      for (Affine lower : bounds) {
        for (Affine upper : bounds) {
          Affine window = lower.plus(upper).plus(1);
          boolean slides = lower.coefficient(d).signum() > 0 && involvesAny(lower, 0, d);
          if (slides && !involvesAny(window, 0, d + 1)) {
            boolean narrows = Workload.isShorter(window, length) && !isBlock(lower, d, statement);
            length = narrows ? window : length;
            share = 1;
          }
        }
      }
      lengths.add(length);
      shares.add(share);
    }
  }

  private Trips(Trips other) {
    lengths.addAll(other.lengths);
    shares.addAll(other.shares);
  }

  /** Returns these loops without the first steps of one. */
  Trips shorter(int dimension, int steps) {
    Trips rest = new Trips(this);
    rest.lengths.set(dimension, lengths.get(dimension).plus(-steps));
    return rest;
  }

  /** Returns the expressions that are never negative, and whose last dimension is the given one. */
  private static List<Affine> bounds(List<Constraint> piece, int dimension, Workload statement) {
    List<Affine> bounds = new ArrayList<>();
    for (Constraint constraint : piece) {
      Affine bound = constraint.expression();
      if (bound.coefficient(dimension).signum() != 0
          && !involvesAny(bound, dimension + 1, statement.depth())) {
        bounds.add(bound);
        if (constraint.isEquality()) {
          bounds.add(bound.negate());
        }
      }
    }
    return bounds;
  }

  /** The number of a block counts as one step, so the loop within it counts with all of its own. */
  private static boolean isBlock(Affine bound, int dimension, Workload statement) {
    for (int d = 0; d < dimension; d++) {
      if (bound.involves(d) && statement.numbersBlocks(d)) {
        return true;
      }
    }
    return false;
  }

  private static boolean involvesAny(Affine value, int from, int to) {
    for (int d = from; d < to; d++) {
      if (value.involves(d)) {
        return true;
      }
    }
    return false;
  }

  /** Returns a cost for each instance, summed over all. */
  Polynomial all(double each) {
    return without(List.of(), each);
  }

  /** Returns a cost for each run of some loops, summed over the others. */
  Polynomial without(Collection<Integer> dimensions, double each) {
    double factor = each;
    List<Affine> extents = new ArrayList<>();
    for (int d = 0; d < lengths.size(); d++) {
      if (!dimensions.contains(d)) {
        factor *= shares.get(d);
        extents.add(lengths.get(d));
      }
    }
    return Polynomial.of(factor, extents);
  }
}
