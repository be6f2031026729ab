package dev.polyhedra.codegen.optimiser.strip;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.expand.Panels;
import dev.polyhedra.codegen.optimiser.expand.Privatisation;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.strip.Search.Found;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.frontend.scop.Scop;
import java.util.List;

/**
 * The strategy for independent sums and recurrences: neighbouring iterations of the parallel loop
 * around them run side by side in the lanes of vectors, and each keeps its own order.
 */
public final class Strips implements Strategy {
  @Override
  public String name() {
    return "strips";
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    if (preferences.tileAll()) {
      return List.of();
    }
    Variant current = variant;
    Search search = new Search(current, preferences, null);
    Privatisation copies =
        new Privatisation(variant.scop(), variant.dependences(), search.scratch());
    if (!copies.isEmpty()) {
      current = variant.rewritten(copies.scop(), "scratch copied");
      search = new Search(current, preferences, null);
    }
    for (Found loop : search.found()) {
      Columns columns = loop.depth() == 0 ? loop.columns() : null;
      int width = loop.lanes().overColumns().granule();
      Scop packed = columns == null ? null : Panels.of(current.scop(), columns.sweep(), width);
      if (packed != null) {
        current = current.rewritten(packed, "columns packed");
        search = new Search(current, preferences, columns);
        break;
      }
    }
    if (search.found().isEmpty()) {
      return List.of();
    }
    Planner planner = new Planner(current, preferences);
    Schedule order = current.scop().schedule();
    ScheduleNode tree =
        new StripTree(planner, current, search.found()).build(planner.root(), order.root());
    return List.of(planner.proposal(new Schedule(order.domain(), tree)));
  }
}
