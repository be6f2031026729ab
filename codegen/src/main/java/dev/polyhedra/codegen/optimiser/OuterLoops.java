package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.cost.Estimate;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import java.util.List;

/**
 * The strategy for nests whose inner loops will be unrolled into registers: all keeps its order,
 * and threads share the outermost parallel loops whose lengths are not known.
 */
public final class OuterLoops implements Strategy {
  @Override
  public String name() {
    return "outer loops";
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    Planner planner = new Planner(variant, preferences);
    Schedule order = variant.scop().schedule();
    ScheduleNode tree = share(planner.root(), order.root(), planner.estimate());
    return List.of(planner.proposal(new Schedule(order.domain(), tree)));
  }

  private static ScheduleNode share(Site site, ScheduleNode node, Estimate estimate) {
    if (node instanceof Sequence sequence) {
      return site.eachPart(sequence, (part, child) -> share(part, child, estimate));
    }
    if (!(node instanceof Band band) || site.shared()) {
      return node;
    }
    Member loop = band.members().get(0);
    if (site.heaviest().extent(site.around().size()).isConstant()
        || !site.open().isCoincident(loop)) {
      ScheduleNode inside = share(site.inside(List.of(loop)), band.child(), estimate);
      return new Band(List.of(loop), false, inside);
    }
    estimate.parallel(site);
    Member shared = Members.onThreads(loop);
    return new Band(List.of(shared), true, band.child());
  }
}
