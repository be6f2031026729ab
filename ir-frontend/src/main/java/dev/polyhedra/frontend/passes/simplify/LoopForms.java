package dev.polyhedra.frontend.passes.simplify;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.passes.Normaliser;
import java.util.ArrayList;
import java.util.List;

/** Finds a loop's test at the start of its body, and its step at the end. */
public final class LoopForms extends Rewriter {
  private LoopForms() {}

  /** Returns a function with the same meaning. It has no {@code continue}. */
  public static IrFunction apply(IrFunction function) {
    return function.withBody(new LoopForms().statements(function.body()));
  }

  /** Returns whether an assignment moves an integer or a pointer on from where it is. */
  static boolean counts(Stmt.Assign assign) {
    Type type = assign.variable().type();
    boolean moves = false;
    for (Expr node : Nodes.expressions(assign.value())) {
      if (node instanceof Expr.Call
          || node instanceof Expr.Opaque
          || (node instanceof Expr.Load && isData(node))) {
        return false;
      }
      moves |= node instanceof Expr.Read read && read.variable().equals(assign.variable());
    }
    return moves && (type.isInteger() || type == Type.POINTER);
  }

  /** Returns whether a load looks like that of an element, rather than of a stride. */
  private static boolean isData(Expr load) {
    for (Expr at = load.operands().get(0); at instanceof Expr.Index step; at = step.base()) {
      if (!(step.index() instanceof Expr.Int)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Expr expression(Expr expression) {
    return expression;
  }

  @Override
  public Stmt statement(Stmt statement) {
    Stmt rewritten = super.statement(statement);
    if (!(rewritten instanceof Stmt.Loop loop) || loop.bodyFirst()) {
      return rewritten;
    }
    List<Stmt> body = Normaliser.withSharedEnds(loop.body());
    int end = body.size();
    while (end > 0 && body.get(end - 1) instanceof Stmt.Assign last && counts(last)) {
      end--;
    }
    List<Stmt> step = new ArrayList<>(body.subList(end, body.size()));
    step.addAll(loop.step());
    List<Stmt> test = new ArrayList<>(loop.test());
    Expr condition = loop.condition();
    int start = 0;
    for (int at = 0; at < end && Build.isConstant(loop.condition(), 1); at++) {
      if (body.get(at) instanceof Stmt.If exit && isBreak(exit) && (start == at || start == 0)) {
        test.addAll(body.subList(start, at));
        condition = Identities.binary(Operator.AND, condition, Identities.not(exit.condition()));
        start = at + 1;
      } else if (start > 0 || !onlyPrepares(body.get(at))) {
        break;
      }
    }
    return loop.with(
        List.of(condition),
        List.of(loop.setup(), test, List.copyOf(body.subList(start, end)), step));
  }

  static boolean isBreak(Stmt.If branch) {
    return branch.whenFalse().isEmpty()
        && branch.whenTrue().size() == 1
        && branch.whenTrue().get(0) instanceof Stmt.Break;
  }

  private static boolean onlyPrepares(Stmt root) {
    for (Stmt statement : Nodes.statements(List.of(root))) {
      if (statement instanceof Stmt.Store
          || statement instanceof Stmt.Loop
          || statement instanceof Stmt.Break
          || statement.is(Stmt.Opaque.Kind.LABEL)) {
        return false;
      }
    }
    return true;
  }
}
