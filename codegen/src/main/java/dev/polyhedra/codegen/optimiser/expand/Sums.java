package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import org.jspecify.annotations.Nullable;

/** Tells the statements that keep updating one element. */
final class Sums {
  /** A sum of so few terms is unrolled, and is best left in a register. */
  private static final int FEW_STEPS = 9;

  private Sums() {}

  /** Returns the first write of an element that the statement also reads, or only may write. */
  static @Nullable Access updated(Statement statement) {
    for (Access write : statement.accesses()) {
      for (Access read : statement.accesses()) {
        if (write.isWrite() && read.kind() != Access.Kind.MUST_WRITE && write.isAlike(read)) {
          return write;
        }
      }
    }
    return null;
  }

  /** Returns whether more than a few instances of a statement access the same element. */
  static boolean isSum(Access access, Statement statement) {
    double steps = 1;
    Workload workload = null;
    for (int d = 0; d < statement.domain().dimensions(); d++) {
      if (!access.moves(d)) {
        workload = workload == null ? new Workload(statement) : workload;
        Affine extent = workload.extent(d);
        steps *= extent.isConstant() ? extent.constantTerm().doubleValue() : FEW_STEPS + 1;
      }
    }
    return steps > FEW_STEPS;
  }
}
