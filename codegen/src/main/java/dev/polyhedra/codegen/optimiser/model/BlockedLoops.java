package dev.polyhedra.codegen.optimiser.model;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import java.math.BigInteger;
import java.util.List;

/**
 * Corrects the box around a domain in which an outer dimension numbers the blocks of an inner one.
 * With {@code 64b <= i < 64b + 64} and {@code 0 <= i < n}, the box has {@code n / 64} times as many
 * points as the domain.
 */
final class BlockedLoops {
  /** A smaller factor is more likely a stride or a slope. */
  private static final int SMALLEST_BLOCK = 4;

  private static final int LARGEST_BLOCK = 4096;

  private BlockedLoops() {}

  /**
   * Gives each block's number the extent 1, so that the product of the extents bounds the points.
   * The guesses become those of the loops' trips.
   */
  static void correct(IntegerSet hull, List<Affine> extents, List<Double> typical) {
    int first = hull.dimensions();
    for (int inner = hull.dimensions() - 1; inner > 0; inner--) {
      for (int outer = 0; outer < inner; outer++) {
        long size = blockSize(hull, outer, inner);
        if (size > 0) {
          extents.set(outer, Affine.constant(1));
          typical.set(outer, Math.max(1, typical.get(inner) / (double) size));
          first = Math.min(first, outer);
        }
      }
    }
    for (int d = first + 1; d < hull.dimensions(); d++) {
      // A loop that is cut at a block, and is not confined to it, has half its trips on average.
      double trips = typical.get(d) / (endsAtBlock(hull, first, d) ? 2 : 1);
      double most = mostTrips(hull, d);
      typical.set(d, most < typical.get(d) ? most : Math.max(1, trips));
    }
  }

  private static boolean endsAtBlock(IntegerSet hull, int block, int dimension) {
    for (List<Constraint> piece : hull.constraints()) {
      for (Constraint constraint : piece) {
        if (constraint.expression().involves(block)
            && constraint.expression().involves(dimension)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether a dimension numbers the blocks of a later one. */
  static boolean numbersBlocks(IntegerSet domain, int dimension) {
    for (int inner = dimension + 1; inner < domain.dimensions(); inner++) {
      if (blockSize(domain, dimension, inner) > 0) {
        return true;
      }
    }
    return false;
  }

  /** Returns how many values of the inner dimension belong to each of the outer, or else 0. */
  private static long blockSize(IntegerSet hull, int outer, int inner) {
    for (List<Constraint> piece : hull.constraints()) {
      for (Constraint constraint : piece) {
        Affine form = constraint.expression();
        BigInteger size = form.coefficient(outer).abs();
        if (size.bitLength() < Integer.SIZE
            && size.intValue() >= SMALLEST_BLOCK
            && form.coefficient(inner).abs().equals(BigInteger.ONE)
            && size.intValue() >= mostTrips(hull.shadow(outer + 1, inner - outer - 1), inner)) {
          return size.intValue();
        }
      }
    }
    return 0;
  }

  /** Returns a bound on the values of a dimension once those before it are fixed. */
  private static double mostTrips(IntegerSet hull, int dimension) {
    IntegerSet line = hull.shadow(dimension + 1, hull.dimensions() - dimension - 1);
    double most = Double.POSITIVE_INFINITY;
    for (List<Constraint> piece : line.constraints()) {
      for (Affine length : Workload.lengths(piece, dimension)) {
        if (length.isConstant()) {
          most = Math.min(most, length.constantTerm().doubleValue());
        } else if (line.where(length.greaterThan(Affine.constant(LARGEST_BLOCK))).isEmpty()) {
          most = Math.min(most, line.max(length).orElse(BigInteger.ONE).doubleValue());
        }
      }
    }
    return Math.max(1, most);
  }
}
