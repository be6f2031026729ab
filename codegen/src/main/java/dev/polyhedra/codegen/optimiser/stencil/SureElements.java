package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells which of a region's reads may be made without their conditions. */
final class SureElements {
  private final Scop scop;

  SureElements(Scop scop) {
    this.scop = scop;
  }

  /**
   * Returns whether every instance makes an access like this: always, or on both sides of a branch.
   */
  boolean isAlwaysMade(Access access) {
    Statement statement = scop.statement(access.relation().domainTuple().name());
    Set<Expr> addresses = new HashSet<>();
    for (Access other : statement.accesses()) {
      if (other.reach() == Access.Reach.EXACT && other.isAlike(access)) {
        addresses.add(new Expr.Read(other.address()));
        if (other.kind() == access.kind() && Accesses.isAlwaysMade(other, statement)) {
          return access.reach() == Access.Reach.EXACT;
        }
      }
    }
    return access.reach() == Access.Reach.EXACT && alwaysStores(statement.body(), addresses);
  }

  private static boolean alwaysStores(List<Stmt> code, Set<Expr> addresses) {
    for (Stmt step : code) {
      if ((step instanceof Stmt.Store store && addresses.contains(store.address()))
          || (step instanceof Stmt.Block block && alwaysStores(block.body(), addresses))
          || (step instanceof Stmt.If branch
              && alwaysStores(branch.whenTrue(), addresses)
              && alwaysStores(branch.whenFalse(), addresses))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns whether every instance may make a read: the dependences allow for it, and the region
   * surely accesses its elements anyway, or they lie within a variable.
   */
  boolean canAlwaysBeMade(Access read) {
    if (isAlwaysMade(read)) {
      return true;
    }
    IntegerSet instances = scop.statement(read.relation().domainTuple().name()).domain();
    if (read.reach() == Access.Reach.ANYWHERE
        || !assumed(instances).isSubset(read.relation().domain())) {
      return false;
    }
    IntegerSet doubtful = outsideOfVariable(read.array(), assumed(read.relation().range()));
    for (Statement statement : scop.statements()) {
      for (Access other : statement.accesses()) {
        if (other.isTo(read.array()) && !doubtful.isEmpty() && isAlwaysMade(other)) {
          doubtful = doubtful.subtract(other.relation().range());
        }
      }
    }
    return doubtful.isEmpty();
  }

  /** Leaves out the values of the parameters that the guard turns away. */
  private IntegerSet assumed(IntegerSet points) {
    IntegerSet possible = points;
    for (Assumption assumption : scop.assumptions()) {
      if (assumption instanceof Assumption.InRange range
          && points.parameters().containsAll(range.violations().parameters())) {
        possible = possible.subtract(points.universe().intersectParameters(range.violations()));
      }
    }
    return possible;
  }

  private static IntegerSet outsideOfVariable(ScopArray array, IntegerSet elements) {
    if (array.kind() != ScopArray.Kind.OBJECT
        || elements.dimensions() != 1
        || !array.layout().equals(Layout.rows(Affine.ZERO, List.of(), array.element().bytes()))) {
      return elements;
    }
    Affine index = Affine.dimension(0);
    Affine length = Affine.constant(array.variable().bytes() / array.element().bytes());
    return elements.subtract(
        elements.universe().where(List.of(index.atLeast(Affine.ZERO), index.lessThan(length))));
  }

  /** Returns whether all reads of some statements can always be made. */
  boolean allowAllReads(List<Workload> statements) {
    for (Workload workload : statements) {
      Set<Expr> lazy = new HashSet<>();
      for (Stmt step : Nodes.statements(workload.statement().body())) {
        addLazy(step, lazy);
      }
      for (Access access : workload.accesses()) {
        if (access.isRead()
            && lazy.contains(new Expr.Read(access.address()))
            && !canAlwaysBeMade(access)) {
          return false;
        }
      }
    }
    return true;
  }

  private static void addLazy(Stmt step, Set<Expr> lazy) {
    if (step instanceof Stmt.If branch) {
      lazy.addAll(Nodes.expressions(branch.whenTrue()));
      lazy.addAll(Nodes.expressions(branch.whenFalse()));
    }
    for (Expr root : step.expressions()) {
      for (Expr node : Nodes.expressions(root)) {
        List<Expr> operands = node.operands();
        for (Expr operand : operands.subList(Nodes.eagerOperands(node).size(), operands.size())) {
          lazy.addAll(Nodes.expressions(operand));
        }
      }
    }
  }
}
