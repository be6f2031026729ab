package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the scheduler takes from the order in which the program was written. */
final class OriginalOrder {
  private final List<Placement> placements;
  private final ScheduleNode root;

  OriginalOrder(Schedule schedule) {
    placements = schedule.placements();
    root = schedule.root();
  }

  /** Returns whether two statements, one of each group, had the same innermost loop. */
  boolean shareLoopBody(Group first, Group second) {
    return !Collections.disjoint(innermostLoops(first), innermostLoops(second));
  }

  /** A loop is known by the time up to and including its own coordinate. */
  private Set<List<Affine>> innermostLoops(Group group) {
    Set<String> names = group.names();
    Set<List<Affine>> loops = new HashSet<>();
    for (Placement placement : placements) {
      if (names.contains(placement.instances().tuple().name())) {
        int length = placement.time().size();
        while (length > 0 && placement.time().get(length - 1).isConstant()) {
          length--;
        }
        loops.add(placement.time().subList(0, length));
      }
    }
    return loops;
  }

  /** Returns the original tree for a group. It is legal anywhere, as it orders every dependence. */
  ScheduleNode of(Group group) {
    return restrict(root, group.universe());
  }

  private static ScheduleNode restrict(ScheduleNode node, UnionSet statements) {
    if (node instanceof Sequence sequence) {
      List<Filter> children = new ArrayList<>();
      for (Filter filter : sequence.children()) {
        if (!filter.instances().intersect(statements).sets().isEmpty()) {
          children.add(restrictFilter(filter, statements));
        }
      }
      return new Sequence(children);
    } else if (node instanceof Filter filter) {
      return restrictFilter(filter, statements);
    } else if (node instanceof Mark mark) {
      return restrict(mark.child(), statements);
    } else if (node instanceof Band band) {
      return new Band(band.members(), band.permutable(), restrict(band.child(), statements));
    }
    return node;
  }

  private static Filter restrictFilter(Filter filter, UnionSet statements) {
    return new Filter(
        filter.instances().intersect(statements), restrict(filter.child(), statements));
  }
}
