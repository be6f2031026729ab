package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns the loops of one step into bands for the planner. The sweeps stay in their order: within a
 * tile their data is in the cache, and fusing them would gain nothing.
 */
final class StepBands {
  private StepBands() {}

  /** Returns a part of the original tree with nested loops joined, where they may be permuted. */
  static ScheduleNode bands(Site site, ScheduleNode node) {
    if (node instanceof Sequence sequence) {
      return site.eachPart(sequence, StepBands::bands);
    }

    List<Member> members = new ArrayList<>();
    ScheduleNode below = node;
    while (below instanceof Band band
        && band.members().size() == 1
        && (members.isEmpty() || site.open().respects(band.members().get(0)))) {
      members.add(band.members().get(0));
      below = band.child();
    }
    if (members.isEmpty()) {
      return node;
    }
    Member last = members.get(members.size() - 1);
    List<Member> outer = members.subList(0, members.size() - 1);
    if (!(below instanceof Sequence body)
        || !hasAShortLoop(site, members.size())
        || !site.inside(outer).open().isCoincident(last)) {
      return new Band(members, true, bands(site.inside(members), below));
    }
    // The parallel loop goes to each part of its body, so that it can pass the short loops there.
    List<Filter> parts = new ArrayList<>();
    for (Filter part : body.children()) {
      parts.add(new Filter(part.instances(), new Band(List.of(last), true, part.child())));
    }
    ScheduleNode distributed = bands(site.inside(outer), new Sequence(parts));
    return outer.isEmpty() ? distributed : new Band(outer, true, distributed);
  }

  /** Returns whether the heaviest statement has a short loop inside so many more loops. */
  private static boolean hasAShortLoop(Site site, int loops) {
    Workload heaviest = site.heaviest();
    int depth = site.around().size() + loops;
    return heaviest.depth() > depth && Grid.isShort(heaviest.extent(depth));
  }
}
