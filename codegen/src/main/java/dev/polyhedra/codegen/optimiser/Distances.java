package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.cost.Estimate;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.scheduler.OpenDependences;
import dev.polyhedra.core.sets.IntegerMap;
import java.util.ArrayList;
import java.util.List;

/**
 * The strategy for an innermost loop whose dependences all reach far. In {@code y[i] += g * y[i -
 * 5000]}, the iterations of each block of 4096 are independent. So the blocks run in order, and
 * each in vectors; or on threads, if it is long enough to repay their meeting.
 */
public final class Distances implements Strategy {
  private static final int SHORTEST = 16;
  private static final int LONGEST = 1 << 20;

  /** The blocks that threads share: if they call the library, and if they only stream data. */
  private static final int SHARED_CALLS = 1 << 12;

  private static final int SHARED_STREAMS = 1 << 18;

  @Override
  public String name() {
    return "distances";
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    Planner planner = new Planner(variant, preferences);
    Schedule order = variant.scop().schedule();
    List<Dependence> possible = new ArrayList<>();
    for (Dependence any : variant.dependences().all()) {
      // An assumption such as lag >= 64 is in the context, which dependences do not repeat.
      IntegerMap pairs = any.pairs().intersectParameters(variant.scop().context());
      possible.add(new Dependence(any.kind(), any.array(), pairs));
    }
    OpenDependences open = OpenDependences.of(variant.dependences().limitedTo(possible));
    Site root = new Site(variant.statements(), List.of(), open, planner.root().shared(), false);
    ScheduleNode tree = block(root, order.root(), planner.estimate());
    return planner.estimate().notes().isEmpty()
        ? List.of()
        : List.of(planner.proposal(new Schedule(order.domain(), tree)));
  }

  private static ScheduleNode block(Site site, ScheduleNode node, Estimate estimate) {
    if (node instanceof Sequence sequence) {
      return site.eachPart(sequence, (part, child) -> block(part, child, estimate));
    }
    if (!(node instanceof Band band) || band.members().size() > 1) {
      return node;
    }
    Member loop = band.members().get(0);
    int depth = site.around().size();
    for (Workload statement : site.statements()) {
      if (statement.depth() > depth + 1) {
        return new Band(
            List.of(loop), false, block(site.inside(List.of(loop)), band.child(), estimate));
      }
    }
    int size = site.heaviest().depth() > depth ? independent(site, loop) : 0;
    if (size < SHORTEST) {
      return node;
    }
    Member blocks = loop.floorDivide(size);
    boolean isShared =
        size >= (site.heaviest().calls() > 0 ? SHARED_CALLS : SHARED_STREAMS) && !site.shared();
    estimate.note("blocks of " + size + " independent iterations");
    if (isShared) {
      estimate.parallel(site);
      estimate.meetInBands(site.heaviest(), depth, size);
    } else {
      estimate.innermost(site, loop, List.of(), true);
    }
    Member points = isShared ? Members.onThreads(loop) : Members.inVectors(loop);
    return new Band(List.of(blocks), false, new Band(List.of(points), true, band.child()));
  }

  /** Returns the longest blocks that carry no dependence; or 0 if the whole loop carries none. */
  private static int independent(Site site, Member loop) {
    if (site.open().isCoincident(loop)) {
      return 0;
    }
    int size = SHORTEST / 2;
    while (size < LONGEST && site.open().inside(loop.floorDivide(2L * size)).isCoincident(loop)) {
      size *= 2;
    }
    return size;
  }
}
