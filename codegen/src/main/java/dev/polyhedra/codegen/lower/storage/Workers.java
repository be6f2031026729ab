package dev.polyhedra.codegen.lower.storage;

import static dev.polyhedra.frontend.ir.Build.ONE;
import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.greater;

import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.lower.rewrite.Outliner;
import dev.polyhedra.codegen.lower.tree.LoopShapes;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers the threads of a region, for storage of which each has its own. */
public final class Workers {

  private final Outliner outliner;
  private final Guard guard;
  private @Nullable Expr count;

  /** Takes the versions of the region's loops. If none has threads, there is just the caller. */
  public Workers(List<LoopNode> loops, Outliner outliner, Guard guard) {
    this.outliner = outliner;
    this.guard = guard;
    this.count = LoopShapes.usesThreads(new LoopNode.Block(loops)) ? null : ONE;
  }

  /** Returns the most threads that the region will have. The first call fixes that in the entry. */
  Expr count() {
    if (count == null) {
      count = guard.let("workers", Expr.convert(Type.I64, outliner.mostThreads()));
      outliner.forkOnlyIf(areSeveral(count));
    }
    return count;
  }

  /** Returns the number of the running thread, from 0. */
  Expr own() {
    Expr zero = ZERO;
    // A single worker may be any thread of a team of the user's.
    Expr rank = call(Type.I32, Stmt.Fork.RANK, List.of());
    return count().equals(ONE)
        ? zero
        : new Expr.Select(areSeveral(count()), Expr.convert(Type.I64, rank), zero);
  }

  private static Expr areSeveral(Expr workers) {
    return greater(workers, ONE);
  }
}
