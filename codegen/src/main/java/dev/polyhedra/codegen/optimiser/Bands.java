package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.core.schedule.Schedule;
import java.util.ArrayList;
import java.util.List;

/** The strategy for every SCoP: tiles, threads and an order for each permutable band. */
public final class Bands implements Strategy {
  @Override
  public String name() {
    return "scheduling";
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    List<Schedule> schedules = new ArrayList<>(variant.suggestions());
    schedules.add(variant.bands());
    List<Proposal> proposals = new ArrayList<>();
    for (Schedule bands : schedules) {
      proposals.add(Planner.propose(variant, bands, preferences));
    }
    return proposals;
  }
}
