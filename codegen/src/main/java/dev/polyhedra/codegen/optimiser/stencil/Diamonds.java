package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.CachedSweeps;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.scheduler.DependenceCone;
import java.util.ArrayList;
import java.util.List;

/**
 * Tiles a loop over time and the first axis of its grid with diamonds (Bandishti, Pananilath and
 * Bondhugula, 2012), and further axes with parallelograms.
 *
 * <p>The sides of a diamond are {@code a * t + x} and {@code b * t - x}. With <em>one</em> size for
 * both, the sum of a tile's two indices depends on time alone. So each front of the wavefront spans
 * the whole grid, and all threads have work from the first step to the last.
 */
public final class Diamonds implements Strategy {
  /** A shorter line fits in the cache and in one tile, whose slanted edges then only cost. */
  private static final int LEAST_LINE = 1000;

  /** What they gain over a wavefront of parallelograms, from full fronts and from aligned rows. */
  private static final double GAIN = 1.4;

  private static final String NAME = "diamond tiles";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    TimeLoop loop = TimeLoop.of(variant);
    if (loop == null) {
      return List.of();
    }
    DependenceCone cone = loop.cone(0);
    if (cone == null) {
      loop = Fold.of(loop);
      cone = loop == null ? null : loop.cone(0);
    }
    return loop == null || cone == null ? List.of() : propose(loop, cone, preferences);
  }

  private static List<Proposal> propose(
      TimeLoop loop, DependenceCone cone, Preferences preferences) {
    Variant variant = loop.variant();
    DependenceCone.Side rising = cone.side(1);
    DependenceCone.Side falling = cone.side(-1);
    if (rising == null || falling == null || rising.slope() + falling.slope() == 0) {
      return List.of();
    }
    Planner planner = new Planner(variant, preferences);
    Site root = planner.root();
    if (root.shared()) {
      return List.of();
    }
    Site site = root.among(Workload.names(loop.statements()));
    List<Member> planes = new ArrayList<>(List.of(rising.plane(), falling.plane()));
    for (int axis = 1; axis < DiamondSizes.axesToTile(loop.grid()); axis++) {
      DependenceCone across = loop.cone(axis);
      DependenceCone.Side side = across == null ? null : across.side(1);
      if (side == null) {
        break;
      }
      planes.add(side.plane());
    }
    int spread = rising.slope() + falling.slope();
    List<TileSize> sizes =
        new DiamondSizes(loop, preferences.machine(), spread)
            .symbols(planes.size(), planner.sizes());
    planner.estimate().note(NAME);
    ScheduleNode tiles = new Tiles(planes, sizes, true, false, steps(planner, site, loop));
    planner.estimate().note("parallel");
    planner.estimate().shareByFronts(site);
    planner.estimate().reuse(site);
    planner.estimate().speedUp(site, GAIN);
    if (site.heaviest().depth() == 2) {
      planner.estimate().need(site.heaviest(), 1, LEAST_LINE);
    }
    Schedule schedule = Surroundings.around(site.filter(tiles), variant, planner);
    return schedule == null ? List.of() : List.of(planner.proposal(schedule));
  }

  /** Within a tile, the steps and their sweeps keep their order. */
  private static ScheduleNode steps(Planner planner, Site site, TimeLoop time) {
    Band loop = time.loop();
    Site step = site.within(true, true).inside(loop.members());
    ScheduleNode sweeps = planner.plan(step, StepBands.bands(step, loop.child()));
    boolean anyLoad = new SureElements(time.variant().scop()).allowAllReads(site.statements());
    return new Mark(
        anyLoad ? CachedSweeps.ANY_LOAD : CachedSweeps.IN_CACHE,
        new Band(loop.members(), true, sweeps));
  }
}
