package dev.polyhedra.codegen.optimiser.model;

import dev.polyhedra.codegen.plan.reduce.Update;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.List;

/**
 * What a C compiler makes of a statement as it was written. It may reorder integers, and so runs
 * them faster than {@link Cycles} expects of floating values.
 */
public final class Original {
  /** One instruction sums the absolute differences of a whole vector of bytes. */
  private static final double BYTE_DIFFERENCES = 1 / 12.0;

  /** Other sums of bytes and halfwords are widened by pairs. */
  private static final double NARROW_SUMS = 1 / 2.0;

  /** Twice as many integer additions start in a cycle as floating ones. */
  private static final double INTEGER_ADDITIONS = 1 / 2.0;

  private Original() {}

  /** Returns the cycles of an instance, given whether the innermost loop can run in vectors. */
  static double cycles(Workload statement, boolean inVectors, boolean inCache) {
    double cycles = Cycles.asWritten(statement, inVectors, inCache);
    if (statement.depth() == 0 || !staysInRows(statement)) {
      return cycles;
    }
    if (!inVectors) {
      return onlyAddsIntegers(statement)
          ? Math.min(cycles, INTEGER_ADDITIONS * Cycles.unchained(statement))
          : cycles;
    }
    int bytes = vectorisedAsWritten(statement).isEmpty() ? Long.BYTES : widestStream(statement);
    if (bytes == 1 && callsAbs(statement)) {
      return BYTE_DIFFERENCES * cycles;
    }
    return bytes <= Short.BYTES ? NARROW_SUMS * cycles : cycles;
  }

  /** Returns the integer variables whose reductions keep no compiler from vectorising a loop. */
  public static List<String> vectorisedAsWritten(Workload statement) {
    List<String> names = new ArrayList<>();
    for (Update update : Update.all(statement.statement(), false)) {
      ScopArray array = update.write().array();
      if (array.kind() == ScopArray.Kind.SCALAR || array.kind() == ScopArray.Kind.TEMPORARY) {
        names.add(array.name());
      }
    }
    return names;
  }

  private static Motion.Stride stride(Workload statement, Access access) {
    return Motion.along(statement, statement.depth() - 1).stride(access);
  }

  private static boolean staysInRows(Workload statement) {
    for (Access access : statement.accesses()) {
      if (stride(statement, access) == Motion.Stride.LONG) {
        return false;
      }
    }
    return true;
  }

  /** Returns the bytes of the widest element that the innermost loop moves along. */
  private static int widestStream(Workload statement) {
    int widest = 0;
    for (Access access : statement.accesses()) {
      if (stride(statement, access) == Motion.Stride.SHORT) {
        widest = Math.max(widest, access.array().element().bytes());
      }
    }
    return widest == 0 ? Long.BYTES : widest;
  }

  private static boolean callsAbs(Workload statement) {
    for (Expr node : Nodes.expressions(statement.statement().body())) {
      if (node instanceof Expr.Call call && call.function().equals("abs")) {
        return true;
      }
    }
    return false;
  }

  /** Of such a recurrence, only one addition has to wait for the iteration before. */
  private static boolean onlyAddsIntegers(Workload statement) {
    for (Expr node : Nodes.expressions(statement.statement().body())) {
      boolean adds =
          node instanceof Expr.Binary sum
              && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT);
      if (node.type().isFloating()
          || (node.operands().size() > 1 && !adds)
          || node instanceof Expr.Call) {
        return false;
      }
    }
    return !statement.statement().isIrregular();
  }
}
