package dev.polyhedra.codegen.lower.rewrite;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Drops the scalars that some code declares and never reads, as compilers would warn of them. */
public final class Unread extends Rewriter {
  private final Set<Variable> unread = new HashSet<>();

  private Unread(List<Stmt> code) {
    Set<Variable> needed = Nodes.used(Nodes.expressions(code));
    for (Stmt statement : Nodes.statements(code)) {
      if (statement instanceof Stmt.Declare declare) {
        unread.add(declare.variable());
      } else if (statement instanceof Stmt.Assign assign && hasEffects(assign.value())) {
        needed.add(assign.variable());
      }
    }
    unread.removeAll(needed);
  }

  /** Returns the code without them, and without those that only they read. */
  public static List<Stmt> drop(List<Stmt> code) {
    Unread pass = new Unread(code);
    return pass.unread.isEmpty() ? code : drop(pass.statements(code));
  }

  private static boolean hasEffects(Expr value) {
    return value instanceof Expr.Call call && !call.changesNothing();
  }

  @Override
  public Expr expression(Expr expression) {
    return expression;
  }

  @Override
  public List<Stmt> statements(List<Stmt> code) {
    List<Stmt> rest = new ArrayList<>();
    for (Stmt statement : super.statements(code)) {
      if (!isIdle(statement)) {
        rest.add(statement);
      }
    }
    return rest;
  }

  private boolean isIdle(Stmt statement) {
    if (statement instanceof Stmt.If choice) {
      return choice.whenTrue().isEmpty() && choice.whenFalse().isEmpty();
    }
    return (statement instanceof Stmt.Declare declare && unread.contains(declare.variable()))
        || (statement instanceof Stmt.Assign assign && unread.contains(assign.variable()));
  }
}
