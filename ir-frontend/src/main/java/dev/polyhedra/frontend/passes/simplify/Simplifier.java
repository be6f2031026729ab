package dev.polyhedra.frontend.passes.simplify;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.passes.DeadValues;
import dev.polyhedra.frontend.passes.Splitting;
import java.util.List;

/**
 * Brings flat code, as a compiler's front end emits it, into the form in which people write it.
 * Such code has a variable for each step of a computation, passes small structures through memory,
 * and leaves its loops by {@code break}. It has no {@code continue} and no {@code switch}.
 *
 * <p>The code that runs around a SCoP is the original, which may read what the simplified code does
 * not. So no pass moves a statement past a loop or makes two loops neighbours that were not, and a
 * variable stays live wherever a SCoP that sets it may end: see {@link Propagation}.
 */
public final class Simplifier {
  /** Each round looks through one more level of pointers to local variables. */
  private static final int MAX_ROUNDS = 10;

  private Simplifier() {}

  /** Returns a function with the same meaning. {@link LoopForms} is left for last. */
  public static IrFunction apply(IrFunction function) {
    IrFunction current = function;
    int before = -1;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      current = Propagation.apply(Splitting.intoAccessedParts(current));
      current = Branches.apply(DeadValues.remove(current));

      List<Expr> nodes = Nodes.expressions(current.body());
      int size = Nodes.statements(current.body()).size() + nodes.size();
      if (size == before || isAsWritten(nodes)) {
        break;
      }
      before = size;
    }
    return current;
  }

  /** Returns whether all that is left are the user's variables, and none is reached by address. */
  private static boolean isAsWritten(List<Expr> nodes) {
    for (Expr node : nodes) {
      if (node instanceof Expr.AddressOf address
          ? !address.variable().isGlobal()
          : node instanceof Expr.Read read && read.variable().isMadeUp()) {
        return false;
      }
    }
    return true;
  }
}
