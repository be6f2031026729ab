package dev.polyhedra.codegen.gpu;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.scheduler.Unscheduled;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Fits a region to a GPU. {@link HostSteps} decides what the host runs and which loops are
 * parallel; {@link Blocks} and {@link Fronts} divide each launch among blocks and threads. The
 * result is an ordinary schedule, which the legality check takes as it is.
 */
public final class Mapper {
  private final List<MappedKernel> kernels = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Alignment alignment;

  private Mapper(Alignment alignment) {
    this.alignment = alignment;
  }

  /** Returns the mapping, or none if nothing in the region can run in parallel. */
  public static Optional<Mapping> map(Scop scop, Dependences dependences) {
    List<Workload> statements = new ArrayList<>();
    List<IntegerSet> domains = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      IntegerSet instances = scop.schedule().domain().in(statement.domain().tuple());
      if (!instances.isEmpty()) {
        statements.add(new Workload(statement));
        domains.add(instances);
      }
    }
    UnionSet domain = UnionSet.of(domains);
    Unscheduled everything = Unscheduled.of(domain, scop.context(), dependences);
    List<HostStep> steps =
        HostSteps.of(new Nest(statements, List.of(), List.of(), List.of(), everything));
    if (HostStep.parallelism(steps) <= 1) {
      return Optional.empty();
    }
    Mapper mapper = new Mapper(Alignment.of(steps));
    Schedule schedule = new Schedule(domain, mapper.tree(steps));
    return Optional.of(
        new Mapping(scop, schedule, List.copyOf(mapper.kernels), mapper.alignment, mapper.notes()));
  }

  private ScheduleNode tree(List<HostStep> steps) {
    List<Filter> children = new ArrayList<>();
    for (HostStep step : steps) {
      children.add(step.nest().filter(tree(step)));
    }
    return new Sequence(children);
  }

  private ScheduleNode tree(HostStep step) {
    String label = "kernel " + (kernels.size() + 1);
    if (step instanceof HostStep.Loop loop) {
      notes.add("serial loop on the host");
      return new Band(List.of(loop.member()), false, tree(loop.body()));
    }
    if (step instanceof HostStep.Parts parts) {
      notes.add("split around a pivot");
      return tree(parts.parts());
    }
    if (step instanceof HostStep.Wavefront wavefront) {
      Fronts fronts = new Fronts(wavefront);
      notes.add(fronts.note());
      return new Band(List.of(fronts.front()), false, add(fronts.kernel(label)));
    }
    Blocks blocks = new Blocks((HostStep.Launch) step, alignment.start());
    notes.add(blocks.note());
    return add(blocks.kernel(label));
  }

  private ScheduleNode add(MappedKernel kernel) {
    kernels.add(kernel);
    return new Mark(kernel.label(), MappedKernel.atOnce(kernel.blocks(), kernel.body()));
  }

  private List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    all.add(0, kernels.size() == 1 ? "1 kernel" : kernels.size() + " kernels");
    return List.copyOf(all);
  }
}
