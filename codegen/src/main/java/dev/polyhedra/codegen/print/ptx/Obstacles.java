package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.codegen.print.ptx.PtxPrinter.Obstacle;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what PTX cannot compute as C does. */
final class Obstacles {
  private Obstacles() {}

  /** Returns the first obstacle that approximate math would not remove, or else the first one. */
  static Optional<Obstacle> find(List<Stmt> statements, boolean approximate) {
    Obstacle removable = null;
    for (Stmt statement : Nodes.statements(statements)) {
      Position position = statement.origin().position();
      String problem = problem(statement);
      if (problem != null) {
        return Optional.of(new Obstacle(problem, position, false));
      }
      for (Expr root : statement.expressions()) {
        for (Expr expression : Nodes.expressions(root)) {
          Obstacle obstacle = obstacle(expression, position);
          if (obstacle != null && !obstacle.needsApproximateMath()) {
            return Optional.of(obstacle);
          }
          removable = removable == null ? obstacle : removable;
        }
      }
    }
    return approximate ? Optional.empty() : Optional.ofNullable(removable);
  }

  private static @Nullable String problem(Stmt statement) {
    if (statement instanceof Stmt.Opaque opaque) {
      return opaque.kind() == Stmt.Opaque.Kind.DECLARATION
          ? null
          : "it has " + opaque.description();
    } else if (statement instanceof Stmt.Store store && store.value().type() == Type.POINTER) {
      return "it stores a pointer, and the GPU has other addresses";
    } else if (statement instanceof Stmt.Break || statement instanceof Stmt.Continue) {
      return "it jumps out of a loop's body";
    }
    boolean forHost =
        statement instanceof Stmt.Allocate
            || statement instanceof Stmt.Free
            || statement instanceof Stmt.Fork
            || statement instanceof Stmt.Single
            || statement instanceof Stmt.Launch;
    return forHost ? "it manages memory or threads" : null;
  }

  private static @Nullable Obstacle obstacle(Expr expression, Position position) {
    String problem = problem(expression);
    if (problem != null) {
      return new Obstacle(problem, position, false);
    }
    if (!(expression instanceof Expr.Call call)) {
      return null;
    }
    String family = MathLibrary.family(call.function());
    boolean standard = MathLibrary.contains(call);
    if (standard && (Calls.isInline(family) || MathFunctions.hasExact(family))) {
      return null;
    }
    boolean approximable = standard && MathFunctions.hasApproximate(family);
    String reason =
        approximable ? "the GPU cannot round as the C library does" : "the GPU does not have";
    return new Obstacle(
        "it calls " + call.function() + ", which " + reason, call.position(), approximable);
  }

  private static @Nullable String problem(Expr expression) {
    if (expression instanceof Expr.Opaque opaque) {
      return "it has " + opaque.description();
    } else if (expression.type() == Type.F80) {
      return "it computes with long double, which the GPU does not have";
    } else if (expression.type() == Type.I128 || expression.type() == Type.U128) {
      return "it computes with integers of 128 bits, which the GPU does not have";
    }
    return usesPointerAsValue(expression)
        ? "it computes with the value of a pointer, and the GPU has other addresses"
        : null;
  }

  private static boolean usesPointerAsValue(Expr expression) {
    if (expression instanceof Expr.Binary || expression instanceof Expr.Convert) {
      return expression.type() == Type.POINTER
          || expression.operands().get(0).type() == Type.POINTER;
    }
    return expression.type() == Type.POINTER
        && (expression instanceof Expr.Load
            || expression instanceof Expr.Select
            || expression instanceof Expr.Int);
  }
}
