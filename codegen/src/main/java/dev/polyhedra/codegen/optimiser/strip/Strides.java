package dev.polyhedra.codegen.optimiser.strip;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Layout;
import java.math.BigInteger;
import java.util.List;

/** What a step of one of a statement's own loops does to its accesses. */
final class Strides {
  /** A loop with fewer iterations fills no strip, and hardly a vector. */
  private static final int SHORT_LOOP = 16;

  private Strides() {}

  /** Returns whether the step leads to the next element in memory. */
  private static boolean isUnit(Access access, int dimension) {
    return isAlongRow(access, dimension) && access.column().coefficient(dimension).signum() > 0;
  }

  /** Returns whether the step leads to the next element in memory, or to the one before. */
  static boolean isAlongRow(Access access, int dimension) {

    List<Layout.Dimension> layout = access.array().layout().dimensions();
    boolean isDense =
        layout.isEmpty()
            || layout.get(layout.size() - 1).bytes() == access.array().element().bytes();
    return !access.subscripts().isEmpty()
        && access.staysInItsRow(dimension)
        && isDense
        && access.column().coefficient(dimension).abs().equals(BigInteger.ONE);
  }

  /**
   * Returns whether lanes along a loop would each have to load or store an element of their own.
   */
  static boolean isScattered(Access access, int dimension) {
    return !access.isTemporary() && access.moves(dimension) && !isUnit(access, dimension);
  }

  static boolean isShort(Workload statement, int dimension) {
    return Workload.isAtMost(statement.extent(dimension), SHORT_LOOP - 1);
  }

  /** Returns whether a statement writes the same element in all steps of a loop. */
  static boolean accumulates(Workload statement, int dimension) {
    for (Access access : statement.accesses()) {
      if (access.isWrite() && !access.moves(dimension)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a statement reads what it has written some steps of a loop away. */
  static boolean recurs(Workload statement, int dimension) {
    for (Access write : statement.accesses()) {
      for (Access read : statement.accesses()) {
        if (write.isWrite() && !read.isWrite() && areNeighbours(read, write, dimension)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean areNeighbours(Access read, Access write, int dimension) {
    if (!read.isTo(write.array())) {
      return false;
    }
    boolean differs = false;
    for (int k = 0; k < read.subscripts().size(); k++) {
      Affine distance = read.subscripts().get(k).minus(write.subscripts().get(k));
      if (!distance.equals(Affine.ZERO)) {
        if (!distance.isConstant() || !write.subscripts().get(k).involves(dimension)) {
          return false;
        }
        differs = true;
      }
    }
    return differs;
  }
}
