package dev.polyhedra.frontend.passes;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Removes the assignments whose values nothing needs, and the declarations that are left over. */
public final class DeadValues {
  private final Set<Variable> needed = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Usage usage;
  private final @Nullable Liveness liveness;

  private DeadValues(IrFunction function, Usage usage, @Nullable Liveness liveness) {
    this.usage = usage;
    this.liveness = liveness;
    IdentityHashMap<Variable, List<Expr>> values = new IdentityHashMap<>();
    Deque<Expr> open = new ArrayDeque<>();
    for (Stmt statement : Nodes.statements(function.body())) {
      if (statement instanceof Stmt.Assign assign
          && !usage.isExposed(assign.variable())
          && Nodes.isQuiet(assign.value())) {
        if (!isOverwritten(assign)) {
          values.putIfAbsent(assign.variable(), new ArrayList<>());
          values.get(assign.variable()).add(assign.value());
        }
      } else {
        open.addAll(statement.expressions());
      }
    }
    while (!open.isEmpty()) {
      Expr node = open.pop();
      open.addAll(node.operands());
      if (node instanceof Expr.AddressOf address) {
        needed.add(address.variable());
      } else if (node instanceof Expr.Read read && needed.add(read.variable())) {
        open.addAll(values.getOrDefault(read.variable(), List.of()));
      }
    }
  }

  /** Removes the variables that lead to no effect, even if they lead to each other. */
  private static IrFunction removeUnused(IrFunction function) {
    DeadValues pass = new DeadValues(function, new Usage(function), null);
    return function.withBody(pass.list(function.body()));
  }

  /** Also removes the values that a variable loses before it is read. */
  public static IrFunction remove(IrFunction function) {
    IrFunction smaller = removeUnused(function);
    if (!Liveness.isAffordable(smaller)) {
      return smaller;
    }
    Usage usage = new Usage(smaller);
    DeadValues pass = new DeadValues(smaller, usage, new Liveness(smaller, usage));
    return function.withBody(pass.list(smaller.body()));
  }

  private boolean isOverwritten(Stmt.Assign assign) {
    return liveness != null && !liveness.isLiveAfter(assign.variable(), assign);
  }

  private boolean isNeeded(Variable variable) {
    return needed.contains(variable) || usage.isExposed(variable);
  }

  private List<Stmt> list(List<Stmt> code) {
    List<Stmt> kept = new ArrayList<>();
    for (Stmt statement : code) {
      if (statement instanceof Stmt.Assign assign) {
        if (isNeeded(assign.variable()) && !isOverwritten(assign)) {
          kept.add(assign);
        } else if (!Nodes.isQuiet(assign.value())) {
          kept.add(new Stmt.Evaluate(assign.value(), assign.origin()));
        }
      } else if (!(statement instanceof Stmt.Declare declare) || isNeeded(declare.variable())) {
        List<List<Stmt>> bodies = new ArrayList<>();
        for (List<Stmt> body : statement.bodies()) {
          bodies.add(list(body));
        }
        kept.add(bodies.isEmpty() ? statement : statement.with(statement.expressions(), bodies));
      }
    }
    return kept;
  }
}
