package dev.polyhedra.codegen.lower.loops;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts their outcomes in the place of some tests, and drops the code that is then never run. */
final class Folding extends Rewriter {
  private final Map<Expr, Boolean> outcomes;

  Folding(Map<Expr, Boolean> outcomes) {
    this.outcomes = outcomes;
  }

  @Override
  public Expr expression(Expr expression) {
    Boolean outcome = outcomes.get(expression);
    if (outcome != null) {
      return outcome ? Expr.Int.TRUE : Expr.Int.FALSE;
    }
    Expr folded = super.expression(expression);
    if (folded instanceof Expr.Not not && not.operand() instanceof Expr.Int known) {
      return holds(known) ? Expr.Int.FALSE : Expr.Int.TRUE;
    }
    if (folded instanceof Expr.Select choice && choice.condition() instanceof Expr.Int known) {
      return holds(known) ? choice.whenTrue() : choice.whenFalse();
    }
    return folded instanceof Expr.Binary binary && binary.isLogical() ? logical(binary) : folded;
  }

  /** A condition has no effects, so a constant on either side may decide. */
  private static Expr logical(Expr.Binary binary) {
    boolean deciding = binary.operator() == Operator.OR;
    if (binary.left() instanceof Expr.Int known) {
      return holds(known) == deciding ? known : binary.right();
    }
    if (binary.right() instanceof Expr.Int known) {
      return holds(known) == deciding ? known : binary.left();
    }
    return binary;
  }

  private static boolean holds(Expr.Int condition) {
    return condition.value().signum() != 0;
  }

  @Override
  public List<Stmt> statements(List<Stmt> statements) {
    List<Stmt> folded = new ArrayList<>();
    for (Stmt statement : super.statements(statements)) {
      if (statement instanceof Stmt.If branch && branch.condition() instanceof Expr.Int known) {
        folded.addAll(holds(known) ? branch.whenTrue() : branch.whenFalse());
      } else {
        folded.add(statement);
      }
    }
    return folded;
  }
}
