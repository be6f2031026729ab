package dev.polyhedra.codegen.plan.edit;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Answers questions about what one instance of a statement does, and in which order. */
public final class Bodies {
  private Bodies() {}

  /** Returns whether the code ends with its first store on every path, so that no load sees it. */
  public static boolean storesLast(List<Stmt> code) {
    if (code.isEmpty()) {
      return true;
    }
    for (Stmt step : code.subList(0, code.size() - 1)) {
      if (stores(step)) {
        return false;
      }
    }
    Stmt last = code.get(code.size() - 1);
    for (List<Stmt> branch : last.bodies()) {
      if (last instanceof Stmt.Loop || !storesLast(branch)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether a step is or holds a store. */
  public static boolean stores(Stmt step) {
    for (Stmt inner : Nodes.statements(List.of(step))) {
      if (inner instanceof Stmt.Store) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns a step of a body, after the earlier ones that give it its local variables. The result
   * is empty if one of those stores too.
   */
  public static List<Stmt> slice(List<Stmt> body, int last) {
    List<Stmt> slice = new ArrayList<>();
    Set<Variable> needed = new HashSet<>();
    for (int s = last; s >= 0; s--) {
      List<Stmt> step = body.subList(s, s + 1);
      if (s == last || !Collections.disjoint(needed, Nodes.defined(step))) {
        if (s < last && stores(body.get(s))) {
          return List.of();
        }
        slice.add(0, body.get(s));
        needed.addAll(Nodes.defined(step));
        needed.addAll(Nodes.used(Nodes.expressions(step)));
      }
    }
    return slice;
  }

  /** Returns a statement with another body, and those of its accesses that this makes. */
  public static Statement replaced(Statement statement, List<Stmt> body) {
    Set<Variable> used = Nodes.used(Nodes.expressions(body));
    List<Access> accesses = new ArrayList<>();
    for (Access access : statement.accesses()) {
      if (used.contains(access.address())) {
        accesses.add(access);
      }
    }
    return new Statement(
        statement.domain(),
        statement.dimensionNames(),
        body,
        statement.counters(),
        accesses,
        statement.position());
  }

  /** Returns whether a statement only copies an element onto itself. */
  public static boolean isIdle(Statement statement) {
    List<Access> accesses = statement.accesses();
    return accesses.size() == 2
        && accesses.get(0).isAlike(accesses.get(1))
        && statement.body().size() == 1
        && statement.body().get(0) instanceof Stmt.Store store
        && store.value() instanceof Expr.Load;
  }
}
