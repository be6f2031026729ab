package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a function does with its variables. */
final class Uses {

  private final Map<Variable, Expr> pointers = new HashMap<>();
  private final Set<Variable> changing = new HashSet<>();
  private final Set<Variable> written = new HashSet<>();

  Uses(List<Stmt> body) {
    scan(body);
    for (Expr expression : Nodes.expressions(body)) {
      if (expression instanceof Expr.AddressOf address) {
        changing.add(address.variable());
      }
    }
  }

  private void scan(List<Stmt> statements) {
    Set<Variable> declared = new HashSet<>();
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Declare declare) {
        declared.add(declare.variable());
      } else if (statement instanceof Stmt.Assign assign) {
        assigned(assign.variable(), declared);
        if (assign.variable().type() == Type.POINTER) {
          pointers.put(assign.variable(), Nodes.root(assign.value()));
        }
      } else if (statement instanceof Stmt.LoadWide load) {
        for (Variable target : load.targets()) {
          assigned(target, declared);
        }
      } else if (statement instanceof Stmt.Store || statement instanceof Stmt.StoreWide) {
        storedThrough(Nodes.root(statement.expressions().get(0)));
      }
      for (List<Stmt> body : statement.bodies()) {
        scan(body);
      }
    }
  }

  private void assigned(Variable variable, Set<Variable> declared) {
    if (!declared.remove(variable)) {
      changing.add(variable);
    }
  }

  private void storedThrough(@Nullable Expr pointer) {
    if (pointer instanceof Expr.Read read && written.add(read.variable())) {
      storedThrough(pointers.get(read.variable()));
    }
  }

  /**
   * Returns whether a variable has one value throughout its scope: that of its argument, or of the
   * one assignment beside its declaration.
   */
  boolean keepsItsValue(Variable variable) {
    return !changing.contains(variable);
  }

  /** Returns whether anything is stored through a pointer. */
  boolean isWrittenThrough(Variable pointer) {
    return written.contains(pointer);
  }
}
