package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Usage;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code pure} function may read any global, and whatever a pointer can reach. So a SCoP that
 * calls one may write only local variables that are not exposed, and through {@code restrict}
 * parameters of which the function makes no copy.
 */
final class PureCalls {
  private PureCalls() {}

  /** Refuses statements that may write what one of their calls reads. */
  static void check(List<Stmt> statements, Usage usage) {
    for (Expr node : Nodes.expressions(statements)) {
      if (node instanceof Expr.Call call && call.readsMemory()) {
        String written = reachableWrite(statements, usage);
        if (written != null) {
          String culprit = call.function() + " may read " + written;
          throw new Refused(Refusal.Code.PURE_CALL, culprit).within(call.position());
        }
        return;
      }
    }
  }

  private static @Nullable String reachableWrite(List<Stmt> statements, Usage usage) {
    for (Variable variable : Nodes.defined(statements)) {
      if (usage.isExposed(variable)) {
        return variable.name();
      }
    }
    for (Stmt statement : Nodes.statements(statements)) {
      if (statement instanceof Stmt.Store store && !isPrivate(Nodes.root(store.address()), usage)) {
        return ExprPrinter.brief(Nodes.root(store.address()));
      }
    }
    return null;
  }

  private static boolean isPrivate(Expr root, Usage usage) {
    if (root instanceof Expr.AddressOf object) {
      return !usage.isExposed(object.variable());
    }
    return root instanceof Expr.Read pointer
        && pointer.variable().is(Variable.Trait.RESTRICT)
        && usage.isFixedParameter(pointer.variable())
        && !usage.isCopied(pointer.variable());
  }
}
