package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Preferences;
import java.util.List;

/** A way to plan a SCoP. It builds its tree and its estimate with a {@link Planner}. */
public interface Strategy {
  /** Returns what the user is told it is, such as {@code diamond tiles}. */
  String name();

  /**
   * Returns its plans for a variant in which some statement runs, the safest first. Where it does
   * not apply it soon returns none.
   */
  List<Proposal> propose(Variant variant, Preferences preferences);
}
