package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.scheduler.Scheduler;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans the nests before and after the one that a strategy has taken. */
final class Surroundings {
  private Surroundings() {}

  /** Returns the whole schedule, or null if other statements must run amid those that are taken. */
  static @Nullable Schedule around(Filter taken, Variant variant, Planner planner) {
    Set<String> names = Trees.names(taken);
    Site root = planner.root();
    Set<String> before = new LinkedHashSet<>();
    Set<String> after = new LinkedHashSet<>();
    for (List<String> component : root.open().components(root.names())) {
      after.addAll(component);
      if (after.removeAll(names)) {
        before.addAll(after);
        after.clear();
      }
    }
    if (root.open().leads(names, before)) {
      return null;
    }
    List<Filter> children = new ArrayList<>();
    add(before, variant, planner, children);
    children.add(taken);
    add(after, variant, planner, children);
    return new Schedule(variant.scop().schedule().domain(), Trees.sequence(children));
  }

  private static void add(
      Set<String> names, Variant variant, Planner planner, List<Filter> children) {
    Site site = planner.root().among(names);
    if (site.statements().isEmpty()) {
      return;
    }
    List<IntegerSet> domains = new ArrayList<>();
    for (Workload statement : site.statements()) {
      domains.add(statement.statement().domain());
    }
    List<Dependence> within = variant.dependences().among(site.names());
    Schedule bands =
        Scheduler.schedule(
            UnionSet.of(domains),
            variant.scop().context(),
            variant.dependences().limitedTo(within),
            Fusion.SMART);
    children.add(site.filter(planner.plan(site, bands.root())));
  }
}
