package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.optimiser.cost.Scans;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.plan.Cause.Code;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.passes.CopyLoops;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import org.jspecify.annotations.Nullable;

/** The causes to leave a nest alone that the estimates of its plans do not show. */
final class Vetoes {
  private Vetoes() {}

  /** Returns why no plan for a SCoP could gain, or null. */
  static @Nullable Cause of(Scop scop) {
    Position where = Nests.start(scop).position();
    ScopArray indices = Scans.tooDear(scop);
    if (indices != null) {
      String message =
          "the guard's pass over " + indices.variable() + " would cost what a better order gains";
      return Code.NO_GAIN.at(where, message, "with restrict pointers no pass is needed");
    }
    String message = "the nest only calls memcpy or memset, which no loop is expected to outrun";
    return onlyCopies(scop) ? Cause.unforced(Code.NO_GAIN, where, message) : null;
  }

  /** Returns why the best plan for a SCoP would not, or null. */
  static @Nullable Cause of(Scop scop, Plan plan) {
    if (Nests.isChain(scop) || !Repetition.isAllOf(scop, plan.schedule().root())) {
      return null;
    }
    String message = "the loop only repeats functions whose nests are optimised by themselves";
    return Cause.unforced(Code.REPEATS_CALLS, Nests.start(scop).position(), message);
  }

  /** Returns whether all that a SCoP stores is what {@code memcpy} and {@code memset} do. */
  private static boolean onlyCopies(Scop scop) {
    int stores = 0;
    int copies = 0;
    for (Stmt statement : Nodes.statements(scop.replaced())) {
      stores += statement instanceof Stmt.Store ? 1 : 0;
      copies += CopyLoops.isIn(statement) ? 1 : 0;
    }
    return copies > 0 && copies == stores;
  }
}
