package dev.polyhedra.frontend.passes.inline;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import java.util.List;

/**
 * Tells the calls that may be the stages of a pipeline: each is a statement of its own, runs one
 * nest of loops, and stands beside another such call or beside a nest.
 */
final class Links {
  private Links() {}

  static boolean isInChain(List<Stmt> statements, int at, Inliner inliner) {
    return isPlainCall(statements.get(at))
        && (mayLink(statements, at - 1) || mayLink(statements, at + 1))
        && isStage(statements.get(at), inliner)
        && (links(statements, at - 1, inliner) || links(statements, at + 1, inliner));
  }

  /** Rules out most calls without a look at any callee. */
  private static boolean mayLink(List<Stmt> statements, int at) {
    return at >= 0
        && at < statements.size()
        && (isPlainCall(statements.get(at)) || statements.get(at) instanceof Stmt.Loop);
  }

  private static boolean links(List<Stmt> statements, int at, Inliner inliner) {
    return mayLink(statements, at)
        && (isOneNest(List.of(statements.get(at))) || isStage(statements.get(at), inliner));
  }

  private static boolean isPlainCall(Stmt statement) {
    if (!(statement instanceof Stmt.Evaluate evaluate && evaluate.value() instanceof Expr.Call call)
        || call.type() != Type.VOID
        || call.external()) {
      return false;
    }
    for (Expr argument : call.arguments()) {
      for (Expr node : Nodes.expressions(argument)) {
        if (node instanceof Expr.Call) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isStage(Stmt statement, Inliner inliner) {
    return isPlainCall(statement)
        && isOneNest(inliner.bodyAsWritten((Expr.Call) statement.expressions().get(0)));
  }

  private static boolean isOneNest(List<Stmt> code) {
    int loops = 0;
    boolean isDeep = false;
    for (Stmt statement : code) {
      if (Nodes.holdsLoop(statement)) {
        loops++;
        isDeep = statement instanceof Stmt.Loop loop && Nodes.holdLoop(loop.body());
      }
    }
    return loops == 1 && isDeep;
  }
}
