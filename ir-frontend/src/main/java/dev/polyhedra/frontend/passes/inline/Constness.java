package dev.polyhedra.frontend.passes.inline;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;

/** Tells functions that could be declared {@code const}, whatever their control flow. */
final class Constness {
  private Constness() {}

  /** Returns whether a function computes a number from numbers and constant tables alone. */
  static boolean holds(IrFunction function, Inliner inliner) {
    boolean numeric = function.result().isArithmetic();
    for (Variable parameter : function.parameters()) {
      numeric &= parameter.type().isArithmetic();
    }
    if (!numeric) {
      return false;
    }
    for (Stmt statement : Nodes.statements(function.body())) {
      if (!isPrivate(statement)) {
        return false;
      }
    }
    for (Expr node : Nodes.expressions(function.body())) {
      if (!isPrivate(node, inliner)) {
        return false;
      }
    }
    return true;
  }

  /** A local array might not fit on the stack of another thread. */
  private static boolean isPrivate(Stmt statement) {
    if (statement instanceof Stmt.Assign assign) {
      return !assign.variable().isGlobal() && isSteady(assign.variable());
    } else if (statement instanceof Stmt.Store store) {
      return Nodes.root(store.address()) instanceof Expr.AddressOf object
          && !object.variable().isGlobal();
    } else if (statement instanceof Stmt.Declare declare) {
      return declare.variable().isGlobal() || declare.extents().isEmpty();
    }
    return !(statement instanceof Stmt.Opaque opaque)
        || (opaque.kind() != Stmt.Opaque.Kind.OTHER && opaque.kind() != Stmt.Opaque.Kind.DIRECTIVE);
  }

  private static boolean isPrivate(Expr node, Inliner inliner) {
    if (node instanceof Expr.Read read) {
      return isSteady(read.variable());
    } else if (node instanceof Expr.AddressOf address) {
      return isSteady(address.variable());
    } else if (node instanceof Expr.Load load) {
      return Nodes.root(load.address()) instanceof Expr.AddressOf;
    } else if (node instanceof Expr.Call call && !call.isArithmetic()) {
      Template callee = inliner.template(call);
      return callee != null && callee.isConst;
    }
    return !(node instanceof Expr.Opaque);
  }

  private static boolean isSteady(Variable variable) {
    return !variable.is(Variable.Trait.VOLATILE)
        && (!variable.isGlobal()
            || (variable.is(Variable.Trait.CONSTANT) && !variable.is(Variable.Trait.ALIASED)));
  }
}
