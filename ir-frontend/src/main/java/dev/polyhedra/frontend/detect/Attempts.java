package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.passes.Liveness;
import dev.polyhedra.frontend.passes.Usage;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Models statements of one function, and remembers what came of each loop by itself. */
final class Attempts {
  private final IrFunction function;
  private final Usage usage;
  private final IdentityHashMap<Stmt, Outcome> alone = new IdentityHashMap<>();
  private @Nullable Liveness liveness;

  Attempts(IrFunction function) {
    this.function = function;
    this.usage = new Usage(function);
  }

  IrFunction function() {
    return function;
  }

  Usage usage() {
    return usage;
  }

  /** Most functions have no loop that needs this. */
  Liveness liveness() {
    if (liveness == null) {
      liveness = new Liveness(function, usage);
    }
    return liveness;
  }

  /** Returns whether a statement holds nothing that rules out a SCoP at first sight. */
  boolean passesScreen(Stmt statement) {
    return Screen.obstacles(statement, usage).isEmpty();
  }

  /** Models neighbours that have passed the screen as one SCoP. */
  Outcome together(List<Stmt> run) {
    return Modeller.model(List.copyOf(run), usage, liveness());
  }

  /** Screens and models one loop. */
  Outcome alone(Stmt loop) {
    Outcome outcome = alone.get(loop);
    if (outcome == null) {
      List<Refusal> obstacles = Screen.obstacles(loop, usage);
      outcome =
          obstacles.isEmpty()
              ? withPointersFromData(loop, together(List.of(loop)))
              : Outcome.refused(obstacles);
      alone.put(loop, outcome);
    }
    return outcome;
  }

  private Outcome withPointersFromData(Stmt loop, Outcome plain) {
    for (Refusal refusal : plain.refusals()) {
      if (refusal.code() == Refusal.Code.VARYING_POINTER) {
        Outcome second = Displacements.model(loop, function, usage, liveness());
        return second == null ? plain : second;
      }
    }
    return plain;
  }
}
