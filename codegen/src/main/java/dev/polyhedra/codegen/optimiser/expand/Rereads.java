package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import java.util.List;

/**
 * Finds the reads of what the same instance has just written. Dependence analysis has an instance
 * read before it writes, and so takes those for reads of an earlier instance's value.
 */
final class Rereads {
  private Rereads() {}

  /** Returns whether that holds for all of a statement's reads of an array. */
  static boolean areAll(Statement statement, String array) {
    for (Access access : statement.accesses()) {
      if (access.isRead() && access.array().name().equals(array) && !is(access, statement)) {
        return false;
      }
    }
    return true;
  }

  static boolean is(Access read, Statement statement) {
    for (Stmt step : read.isRead() ? statement.body() : List.<Stmt>of()) {
      if (Nodes.used(Nodes.expressions(List.of(step))).contains(read.address())) {
        return false;
      }
      for (Access write : statement.accesses()) {
        if (step instanceof Stmt.Store store
            && store.address() instanceof Expr.Read address
            && address.variable().equals(write.address())
            && write.kind() == Access.Kind.MUST_WRITE
            && write.isAlike(read)) {
          return true;
        }
      }
    }
    return false;
  }
}
