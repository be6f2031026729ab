package dev.polyhedra.codegen.optimiser.strip;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.frontend.scop.Access;
import java.util.List;

/**
 * Tells from their subscripts whether statements would gain from strips. They must wait for a chain
 * of sums or a recurrence, which the lanes overlap; and no plain vector loop may serve them as
 * well.
 */
final class Chains {
  private Chains() {}

  static boolean wantStrips(Lanes lanes) {
    List<Workload> deepest = lanes.deepest();
    Workload heaviest = Workload.heaviest(deepest);
    int along = lanes.dimension(heaviest);
    int inner = lanes.inner(heaviest);
    if (inner < along
        || Strides.isShort(heaviest, along)
        || !holdChain(deepest, inner)
        || LaneCode.calls(deepest, false) > 0) {
      return false;
    }
    if (recurInScratch(deepest, inner)) {
      return true;
    }
    if (suitVectors(deepest, along)) {
      return !goDownColumns(lanes, deepest); // which a vector loop would sweep by rows
    }
    for (int d = 0; d < heaviest.depth(); d++) {
      if (suitVectors(deepest, d)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether some statement has to wait for the step before, along a loop. */
  private static boolean holdChain(List<Workload> statements, int dimension) {
    for (Workload statement : statements) {
      if (Strides.accumulates(statement, dimension) || Strides.recurs(statement, dimension)) {
        return true;
      }
    }
    return false;
  }

  /**
   * A vector loop would need all copies of such a row at once, and a strip only those of its own.
   */
  private static boolean recurInScratch(List<Workload> statements, int dimension) {
    for (Workload statement : statements) {
      for (Access access : statement.accesses()) {
        if (access.isWrite() && access.isTemporary() && Strides.recurs(statement, dimension)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean suitVectors(List<Workload> statements, int dimension) {
    boolean sweeps = false;
    for (Workload statement : statements) {
      for (Access access : statement.accesses()) {
        if (!access.isTemporary() && access.moves(dimension)) {
          if (!Strides.isAlongRow(access, dimension)) {
            return false;
          }
          sweeps = true;
        }
      }
    }
    return sweeps
        && !holdChain(statements, dimension)
        && !Strides.isShort(Workload.heaviest(statements), dimension);
  }

  private static boolean goDownColumns(Lanes lanes, List<Workload> statements) {
    for (Workload statement : statements) {
      for (Access access : statement.accesses()) {
        if (lanes.isFar(statement, access)) {
          return true;
        }
      }
    }
    return false;
  }
}
