package dev.polyhedra.frontend.ir;

import java.util.ArrayList;
import java.util.List;

/** Lists the nodes of a piece of IR, each before those inside it. */
public final class Nodes {
  private Nodes() {}

  /** Returns the statements and all those inside them. */
  public static List<Stmt> statements(List<Stmt> roots) {
    List<Stmt> all = new ArrayList<>();
    addStatements(roots, all);
    return all;
  }

  /** Returns all expressions anywhere in the statements. */
  public static List<Expr> expressions(List<Stmt> roots) {
    List<Expr> all = new ArrayList<>();
    for (Stmt statement : statements(roots)) {
      addExpressions(statement.expressions(), all);
    }
    return all;
  }

  /** Returns the expression and all those inside it. */
  public static List<Expr> expressions(Expr root) {
    List<Expr> all = new ArrayList<>();
    addExpressions(List.of(root), all);
    return all;
  }

  private static void addStatements(List<Stmt> roots, List<Stmt> all) {
    for (Stmt statement : roots) {
      all.add(statement);
      for (List<Stmt> body : statement.bodies()) {
        addStatements(body, all);
      }
    }
  }

  private static void addExpressions(List<Expr> roots, List<Expr> all) {
    for (Expr expression : roots) {
      all.add(expression);
      addExpressions(expression.operands(), all);
    }
  }
}
