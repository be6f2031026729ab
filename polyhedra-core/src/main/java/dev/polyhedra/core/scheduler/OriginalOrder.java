package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the scheduler takes from the order in which the program was written. */
final class OriginalOrder {
  private final List<Placement> placements;
  private final ScheduleNode root;

  /** By statement. A loop is known by the time up to and including its own coordinate. */
  private final Map<String, Set<List<Affine>>> innermostLoops = new HashMap<>();

  OriginalOrder(Schedule schedule) {
    placements = schedule.placements();
    root = schedule.root();
    for (Placement placement : placements) {
      int length = placement.time().size();
      while (length > 0 && placement.time().get(length - 1).isConstant()) {
        length--;
      }
      String name = placement.instances().tuple().name();
      Set<List<Affine>> loops = innermostLoops.getOrDefault(name, new HashSet<>());
      loops.add(placement.time().subList(0, length));
      innermostLoops.put(name, loops);
    }
  }

  /** Returns whether two statements, one of each group, had the same innermost loop. */
  boolean shareLoopBody(Group first, Group second) {
    return !Collections.disjoint(innermostLoops(first), innermostLoops(second));
  }

  private Set<List<Affine>> innermostLoops(Group group) {
    Set<List<Affine>> loops = new HashSet<>();
    for (Statement statement : group.statements()) {
      loops.addAll(innermostLoops.getOrDefault(statement.name(), Set.of()));
    }
    return loops;
  }

  /**
   * Returns the outermost loop of the original that carries an open dependence of the group. It is
   * legal, as the loops around it carry none. Returns null if the original splits a statement.
   */
  @Nullable Member firstCarrier(Group group) {
    Set<String> names = group.names();
    Map<String, List<Affine>> times = new LinkedHashMap<>();
    int levels = 0;
    for (Placement placement : placements) {
      String name = placement.instances().tuple().name();
      if (names.contains(name) && times.put(name, placement.time()) != null) {
        return null;
      }
      levels = placement.time().size();
    }
    for (int level = 0; level < levels; level++) {
      Map<String, Affine> values = new LinkedHashMap<>();
      for (String name : names) {
        List<Affine> time = times.get(name);
        values.put(name, time == null ? Affine.ZERO : time.get(level));
      }
      if (!group.open().isCoincident(Member.of(values))) {
        return Member.of(values);
      }
    }
    return null;
  }

  /** Returns the original tree for a group. It is legal anywhere, as it orders every dependence. */
  ScheduleNode of(Group group) {
    return new Filter(group.universe(), root);
  }
}
