package dev.polyhedra.frontend.ir;

import java.util.ArrayList;
import java.util.List;

/**
 * Copies IR. A subclass overrides {@link #expression} or {@link #statement} for the nodes that it
 * replaces, and calls the inherited method for the rest.
 */
public class Rewriter {
  /** Makes a rewriter. */
  protected Rewriter() {}

  /** Returns the expression with its operands rewritten. */
  public Expr expression(Expr expression) {
    List<Expr> operands = expression.operands();
    return operands.isEmpty() ? expression : expression.withOperands(expressions(operands));
  }

  /** Returns the statement with its expressions and bodies rewritten. */
  public Stmt statement(Stmt statement) {
    List<Expr> expressions = expressions(statement.expressions());
    List<List<Stmt>> bodies = new ArrayList<>();
    for (List<Stmt> body : statement.bodies()) {
      bodies.add(statements(body));
    }
    return statement.with(expressions, bodies);
  }

  /** Rewrites each statement. */
  public List<Stmt> statements(List<Stmt> statements) {
    List<Stmt> rewritten = new ArrayList<>(statements.size());
    for (Stmt statement : statements) {
      rewritten.add(statement(statement));
    }
    return rewritten;
  }

  private List<Expr> expressions(List<Expr> expressions) {
    List<Expr> rewritten = new ArrayList<>(expressions.size());
    for (Expr expression : expressions) {
      rewritten.add(expression(expression));
    }
    return rewritten;
  }
}
