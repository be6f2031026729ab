package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.cost.Estimate;
import dev.polyhedra.codegen.optimiser.cost.OpenSizes;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.cost.Thresholds;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.scheduler.OpenDependences;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Fits a schedule to a processor. The scheduler finds the permutable bands; for each, from the root
 * down, {@link Tiling} decides on tiles and threads, and {@link PointLoops} on the order within.
 */
public final class Planner {
  private final Variant variant;
  private final Preferences preferences;
  private final Estimate estimate = new Estimate();
  private final OpenSizes sizes;
  private final Products products;

  /** Starts one plan. A {@link Strategy} may build a part of the tree itself. */
  public Planner(Variant variant, Preferences preferences) {
    this.variant = variant;
    this.preferences = preferences;
    this.sizes = new OpenSizes(variant.scop().parameters());
    this.products = new Products(this, variant, preferences);
  }

  /** Returns the best plan that has these bands. */
  public static Proposal propose(Variant variant, Schedule bands, Preferences preferences) {
    if (variant.statements().isEmpty()) {
      return new Proposal(
          new Plan(variant.scop(), bands, Work.ALWAYS_PAYS, List.of()), variant, new Estimate());
    }
    Planner planner = new Planner(variant, preferences);
    return planner.proposal(
        new Schedule(bands.domain(), planner.plan(planner.root(), bands.root())));
  }

  /** Returns the place of all statements, outside every loop. */
  public Site root() {
    OpenDependences open = variant.atRoot();
    return new Site(variant.statements(), List.of(), open, callsPure(variant.scop()), false);
  }

  /** Returns the account in which whoever builds a part of the tree says what it gains. */
  public Estimate estimate() {
    return estimate;
  }

  /** Returns where the symbols for tile sizes come from. */
  public OpenSizes sizes() {
    return sizes;
  }

  /** Ends the plan, whose whole tree is given. */
  public Proposal proposal(Schedule schedule) {
    List<Workload> statements = variant.statements();
    Work work = preferences.force() ? Work.ALWAYS_PAYS : Thresholds.of(variant, estimate);
    List<String> notes = new ArrayList<>(estimate.notes());
    notes.addAll(variant.notes());
    work = notes.contains(Plan.REASSOCIATED) ? work.withSteadyChoice() : work;
    Plan plan =
        new Plan(
            variant.scop(),
            withoutIdle(schedule),
            sizes.result(statements),
            products.kernels(),
            null,
            work,
            notes);
    return new Proposal(plan, variant, estimate);
  }

  /** Leaves out the statements that the context keeps from running, which no new loop knows. */
  private Schedule withoutIdle(Schedule schedule) {
    if (variant.statements().size() == variant.scop().statements().size()) {
      return schedule;
    }
    Set<String> running = Workload.names(variant.statements());
    List<IntegerSet> domains = new ArrayList<>(schedule.domain().sets());
    domains.removeIf(domain -> !running.contains(domain.tuple().name()));
    return new Schedule(UnionSet.of(domains), schedule.root());
  }

  /** A {@code pure} function may read thread-local variables, so it stays on the calling thread. */
  private static boolean callsPure(Scop scop) {
    for (Expr node : Nodes.expressions(scop.replaced())) {
      if (node instanceof Expr.Call call && call.readsMemory()) {
        return true;
      }
    }
    return false;
  }

  /** Returns a tree of bands, which stands at a site, with its tiles, threads and inner loops. */
  public ScheduleNode plan(Site site, ScheduleNode node) {
    ScheduleNode withKernels = products.plan(site, node);
    if (withKernels != null) {
      return withKernels;
    }
    if (node instanceof Band band) {
      return band.permutable() || band.members().size() == 1
          ? plan(site, band)
          : plan(site, oneByOne(band));
    }
    return node instanceof Sequence sequence ? site.eachPart(sequence, this::plan) : node;
  }

  private static Band oneByOne(Band band) {
    List<Member> members = band.members();
    Band rest = new Band(members.subList(1, members.size()), false, band.child());
    return new Band(members.subList(0, 1), true, rest);
  }

  /** Returns whether some loops are all parallel, and the last is one over blocks. */
  private static boolean areParallelBlocks(Site site, List<Member> loops) {
    Workload statement = site.heaviest();
    Affine last = loops.get(loops.size() - 1).value(statement.name());
    boolean found = false;
    for (int d = 0; d < statement.depth(); d++) {
      found |= last.equals(Affine.dimension(d)) && statement.numbersBlocks(d);
    }
    for (Member loop : loops) {
      found = found && site.open().isCoincident(loop);
    }
    return found;
  }

  /** Shares parallel loops over blocks, each of which is as much as a thread should take. */
  private Band shareBlocks(Site site, Band band) {
    List<Member> members = new ArrayList<>();
    for (Member member : band.members()) {
      members.add(Members.onThreads(member.withKind(LoopKind.ATOMIC)));
    }
    estimate.parallel(site);
    return new Band(members, true, plan(site.within(false, true).inside(members), band.child()));
  }

  private ScheduleNode plan(Site site, Band band) {
    if (!site.shared() && areParallelBlocks(site, band.members())) {
      return shareBlocks(site, band);
    }
    List<Member> deeper =
        InnerLoop.moving(site.inside(band.members()), loopsAround(site.heaviest(), band.child()));
    Tiling tiling = new Tiling(site, band.members(), deeper, preferences);
    Site inside = tiling.inside();
    ScheduleNode points =
        deeper.isEmpty()
            ? new PointLoops(estimate, below -> plan(below, band.child()))
                .arrange(inside, band.members())
            : new Band(band.members(), true, plan(inside.inside(band.members()), band.child()));
    return tiling.around(points, estimate, sizes);
  }

  private static List<Member> loopsAround(Workload statement, ScheduleNode root) {
    List<Member> loops = new ArrayList<>();
    ScheduleNode node = root;
    while (node instanceof Band || node instanceof Sequence) {
      if (node instanceof Band band) {
        loops.addAll(band.members());
        node = band.child();
      } else {
        List<Filter> children = ((Sequence) node).children();
        node = new Leaf();
        for (Filter filter : children) {
          node = Trees.names(filter).contains(statement.name()) ? filter.child() : node;
        }
      }
    }
    return loops;
  }
}
