package dev.polyhedra.frontend.passes.inline;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Jumps;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Why a function's body does not take the place of its calls.
 *
 * @param phrase follows the function's name: "which is recursive"
 * @param position of the culprit, or {@link Position#NONE} if the call is as good a place
 */
record Obstacle(String phrase, Position position) {
  static final Obstacle TOO_LARGE = new Obstacle("which is too large to look through");

  private static final int MAX_PHRASE = 120;

  Obstacle(String phrase) {
    this(phrase, Position.NONE);
  }

  /**
   * Finds what keeps a body from standing in another, or what would make that useless. Most
   * functions of a large program have such a thing, so finding it first keeps reading cheap.
   */
  static @Nullable Obstacle in(IrFunction function, Inliner inliner) {
    List<Stmt> statements = Nodes.statements(function.body());
    if (statements.size() + Nodes.expressions(function.body()).size() > Template.MAX_SIZE) {
      return TOO_LARGE;
    }
    for (Stmt statement : statements) {
      Position at = statement.origin().position();
      if (statement instanceof Stmt.Declare declare && declare.variable().isGlobal()) {
        return new Obstacle(
            "which declares the static or extern variable " + declare.variable(), at);
      } else if (statement instanceof Stmt.Opaque opaque
          && (opaque.kind() == Stmt.Opaque.Kind.GOTO || opaque.kind() == Stmt.Opaque.Kind.LABEL)) {
        return new Obstacle("which holds " + opaque.description(), at);
      } else if (Returns.trapsOne(statement)) {
        return new Obstacle("which returns from under a directive or from a loop's header", at);
      }
    }
    return inCode(function.body(), null, inliner);
  }

  /** Returns whether no SCoP could hold a loop, whichever calls were seen and values known. */
  static boolean rulesOut(Stmt.Loop loop, Inliner inliner) {
    return inCode(List.of(loop), Nodes.defined(List.of(loop)), inliner) != null;
  }

  /** Returns whether some code surely ends the program. */
  static boolean dies(List<Stmt> code, Inliner inliner) {
    for (Stmt statement : code) {
      if (statement.is(Stmt.Opaque.Kind.UNREACHABLE)
          || (statement instanceof Stmt.Evaluate call && inliner.neverReturns(call.value()))
          || (statement instanceof Stmt.Block block && dies(block.body(), inliner))) {
        return true;
      }
      for (Stmt inner : Nodes.statements(List.of(statement))) {
        if (Jumps.neverEnds(List.of(inner)) && !inner.is(Stmt.Opaque.Kind.UNREACHABLE)) {
          return false;
        }
      }
    }
    return false;
  }

  /**
   * Passes over the handlers of checks, which a guard may rule out, and in a loop of the caller
   * over what a known flag would.
   *
   * @param changing what that loop assigns; null in a callee, whose {@code return} leaves no nest
   */
  private static @Nullable Obstacle inCode(
      List<Stmt> code, @Nullable Set<Variable> changing, Inliner inliner) {
    for (Stmt statement : code) {
      Obstacle obstacle = inExpressions(statement, inliner);
      boolean chooses = statement instanceof Stmt.If || statement instanceof Stmt.Opaque;
      boolean isFlagged =
          changing != null
              && statement instanceof Stmt.If branch
              && hasFlag(branch.condition(), changing);
      for (List<Stmt> body : isFlagged ? List.<List<Stmt>>of() : statement.bodies()) {
        if (obstacle == null && !(chooses && isHandler(body, changing != null, inliner))) {
          obstacle = inCode(body, changing, inliner);
        }
      }
      if (obstacle != null) {
        return obstacle;
      }
    }
    return null;
  }

  /** Returns whether a condition, or a truth value in it, may be the same on all trips. */
  private static boolean hasFlag(Expr condition, Set<Variable> changing) {
    for (Expr operand : condition.operands()) {
      if (operand.type() == Type.BOOL && hasFlag(operand, changing)) {
        return true;
      }
    }
    return Collections.disjoint(Nodes.used(condition), changing);
  }

  private static boolean isHandler(List<Stmt> code, boolean isCaller, Inliner inliner) {
    if (code.isEmpty()) {
      return false;
    }
    Stmt last = code.get(code.size() - 1);
    return (isCaller && Jumps.neverEnds(code))
        || dies(List.of(last), inliner)
        || (last instanceof Stmt.Return && dies(code, inliner));
  }

  private static @Nullable Obstacle inExpressions(Stmt statement, Inliner inliner) {
    Expr.Call copy = CopyCalls.in(statement);
    for (Expr expression : copy != null ? copy.arguments() : statement.expressions()) {
      for (Expr node : Nodes.expressions(expression)) {
        if (node instanceof Expr.Opaque opaque) {
          return new Obstacle("which holds " + opaque.description(), opaque.position());
        } else if (node instanceof Expr.Call call && !call.changesNothing()) {
          Template callee = inliner.template(call);
          if (callee == null) {
            return new Obstacle("which calls " + call.function(), call.position());
          } else if (callee.obstacle != null && !callee.isConst) {
            return callee.obstacle.through(call);
          }
        }
      }
    }
    return null;
  }

  /** Returns this as an obstacle in the function that makes a call. */
  private Obstacle through(Expr.Call call) {
    boolean located = position.line() > 0;
    return phrase.length() > MAX_PHRASE
        ? this
        : new Obstacle(
            "which calls " + call.function() + ", " + phrase, located ? position : call.position());
  }
}
