package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.codegen.gpu.MappedKernel;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;

/** Estimates the 32-bit registers that a thread needs, so that the assembler need not spill. */
final class Registers {
  /** What a multiprocessor has, and how many of them one thread can name. */
  private static final int IN_ALL = 65536;

  private static final int PER_THREAD = 255;

  /** For addresses and counters, which take two each, and for values on their way. */
  private static final int RESERVED = 48;

  /** What divisions, calls, or guards in the innermost loop may need besides. */
  private static final int FOR_COMPLICATIONS = 32;

  /** What an innermost statement needs besides if it is more than one multiply-add. */
  private static final int FOR_RESULTS = 8;

  private final int threads;
  private long used;
  private long peak;

  Registers(Scop scop, MappedKernel kernel) {
    threads = kernel.shape().threads();
    int deepest = 0;
    for (String name : kernel.statements()) {
      deepest = Math.max(deepest, scop.statement(name).domain().dimensions());
    }
    int scratch = 0;
    for (String name : kernel.statements()) {
      Statement statement = scop.statement(name);
      scratch = Math.max(scratch, scratch(statement, statement.domain().dimensions() == deepest));
    }
    take(RESERVED + scratch);
  }

  private static int scratch(Statement statement, boolean isInnermost) {
    int operations = 0;
    for (Expr node : Nodes.expressions(statement.body())) {
      if (node instanceof Expr.Call || Overrun.isDivision(node)) {
        return FOR_COMPLICATIONS;
      }
      operations += node instanceof Expr.Binary || node instanceof Expr.Select ? 1 : 0;
    }
    if (isInnermost && isRagged(statement.domain())) {
      return FOR_COMPLICATIONS;
    }
    return isInnermost && operations > 2 ? FOR_RESULTS : 0;
  }

  /** Returns whether the values of a domain's last dimension depend on the others. */
  private static boolean isRagged(IntegerSet domain) {
    int last = domain.dimensions() - 1;
    return last > 0
        && !domain.eliminate(last, 1).intersect(domain.eliminate(0, last)).isSubset(domain);
  }

  /** Returns how many registers some elements of an array take. */
  static long words(long elements, ScopArray array) {
    return elements * Math.max(1, array.element().bytes() / Integer.BYTES);
  }

  /** Returns how many are left for one block on a multiprocessor. */
  long free() {
    return Math.min(PER_THREAD, IN_ALL / threads) - used;
  }

  /** Returns whether a thread can have more than it needs, without crowding out a second block. */
  boolean canSpare(long needed, long more) {
    return needed + more <= free() && fitTwice(used + needed + more) == fitTwice(used + needed);
  }

  /** Takes registers, or gives some back if the number is negative. */
  void take(long words) {
    used += words;
    peak = Math.max(peak, used);
  }

  /** Returns whether two blocks would have fitted at all times. */
  boolean peakFitsTwice() {
    return fitTwice(peak);
  }

  private boolean fitTwice(long words) {
    return 2 * words * threads <= IN_ALL;
  }
}
