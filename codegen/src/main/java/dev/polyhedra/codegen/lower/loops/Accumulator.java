package dev.polyhedra.codegen.lower.loops;

import dev.polyhedra.codegen.plan.reduce.Operation;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.List;

/** A local variable that holds a part of a reduction. */
record Accumulator(Variable variable, Operation operation) {
  /** Returns the code that declares it, with no term yet. */
  List<Stmt> declaration() {
    Expr identity = operation.identity(variable.type());
    return List.of(
        new Stmt.Declare(variable, Origin.NONE), new Stmt.Assign(variable, identity, Origin.NONE));
  }

  /** Returns the code that adds it to the result at an address. */
  Stmt joining(Expr address) {
    Expr next = operation.join(new Expr.Load(variable.type(), address), value());
    return operation.ifAny(value(), new Stmt.Store(address, next, Origin.NONE));
  }

  /** Returns the code that gives it one more term. */
  Stmt taking(Expr term) {
    return new Stmt.Assign(variable, operation.apply(value(), term), Origin.NONE);
  }

  Expr value() {
    return new Expr.Read(variable);
  }
}
