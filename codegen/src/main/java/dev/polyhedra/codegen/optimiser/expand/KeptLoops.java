package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.plan.edit.Loop;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.scheduler.Scheduler;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Keeps some outer loops of the original order, and has the scheduler arrange all else. */
final class KeptLoops {
  private final Scop scop;
  private final Dependences dependences;
  private final Map<String, Integer> depths;

  /** {@code depths} says for some statements how many of the loops around them are kept. */
  KeptLoops(Scop scop, Dependences dependences, Map<String, Integer> depths) {
    this.scop = scop;
    this.dependences = dependences;
    this.depths = depths;
  }

  Schedule schedule() {
    UnionSet domain = scop.schedule().domain();
    return new Schedule(domain, arrange(scop.schedule().root(), domain, 0));
  }

  private ScheduleNode arrange(ScheduleNode node, UnionSet instances, int depth) {
    boolean kept = isKept(instances, depth);
    if (kept && node instanceof Sequence sequence) {
      List<Filter> children = new ArrayList<>();
      for (Filter filter : sequence.children()) {
        UnionSet part = instances.intersect(filter.instances());
        children.add(new Filter(filter.instances(), arrange(filter.child(), part, depth)));
      }
      return new Sequence(children);
    }
    return kept && node instanceof Band band
        ? band(band, instances, depth)
        : free(instances, depth);
  }

  /** Parallel loops that are perfectly nested share a band, so that they can be interchanged. */
  private Band band(Band band, UnionSet instances, int depth) {
    Loop loop = new Loop(band, depth + 1);
    boolean parallel = true;
    for (Dependence dependence : dependences.all()) {
      parallel = parallel && !loop.carries(dependence);
    }
    List<Member> members = new ArrayList<>();
    members.add(Member.of(band.members().get(0).values()).withCoincident(parallel));
    ScheduleNode child = arrange(band.child(), instances, depth + 1);
    if (parallel
        && band.child() instanceof Band
        && child instanceof Band inner
        && inner.members().get(0).coincident()
        && isKept(instances, depth + 1)) {
      members.addAll(inner.members());
      child = inner.child();
    }
    return new Band(members, true, child);
  }

  private boolean isKept(UnionSet instances, int depth) {
    for (IntegerSet set : instances.sets()) {
      if (depths.getOrDefault(set.tuple().name(), 0) > depth) {
        return true;
      }
    }
    return false;
  }

  private ScheduleNode free(UnionSet instances, int depth) {

    List<Dependence> open = new ArrayList<>();
    for (Dependence dependence : dependences.among(Trees.names(instances))) {
      IntegerMap pairs = Loop.together(dependence.pairs(), depth);
      if (!pairs.isEmpty()) {
        open.add(new Dependence(dependence.kind(), dependence.array(), pairs));
      }
    }
    Schedule inside =
        Scheduler.schedule(instances, scop.context(), dependences.limitedTo(open), Fusion.SMART);
    return withoutKept(inside.root(), depth);
  }

  /** The scheduler repeats the kept loops, which have one iteration there. */
  private static ScheduleNode withoutKept(ScheduleNode node, int depth) {
    if (node instanceof Sequence sequence) {
      List<Filter> children = new ArrayList<>();
      for (Filter filter : sequence.children()) {
        children.add(new Filter(filter.instances(), withoutKept(filter.child(), depth)));
      }
      return new Sequence(children);
    }
    if (!(node instanceof Band band)) {
      return node;
    }
    List<Member> members = new ArrayList<>();
    for (Member member : band.members()) {
      if (!isFixed(member, depth)) {
        members.add(member);
      }
    }
    ScheduleNode child = withoutKept(band.child(), depth);
    return members.isEmpty() ? child : new Band(members, band.permutable(), child);
  }

  private static boolean isFixed(Member member, int depth) {
    Affine first = member.values().values().iterator().next();
    for (Atom atom : first.atoms()) {
      if (!(atom instanceof Atom.Dimension dimension) || dimension.position() >= depth) {
        return false;
      }
    }
    for (Affine value : member.values().values()) {
      if (!value.equals(first)) {
        return false;
      }
    }
    return true;
  }
}
