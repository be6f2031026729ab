package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Tiles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bands directly below a {@link Tiles} node, if they unroll and jam.
 *
 * @param loops one or more members that are not the tile's, which the copies are jammed into
 * @param unrolled the one or more members after those that are to be unrolled
 * @param below the rest of the tree
 */
record Jam(List<Member> loops, List<Member> unrolled, ScheduleNode below) {
  static @Nullable Jam of(Tiles tiles) {
    List<Member> members = new ArrayList<>();
    ScheduleNode below = tiles.child();
    while (below instanceof Band band) {
      members.addAll(band.members());
      below = band.child();
    }
    int start = 0;
    for (; start < members.size() && members.get(start).kind() != LoopKind.UNROLL; start++) {
      for (Member tiled : tiles.members()) {
        if (tiled.values().equals(members.get(start).values())) {
          return null;
        }
      }
    }
    int end = start;
    while (end < members.size() && members.get(end).kind() == LoopKind.UNROLL) {
      end++;
    }
    if (start == 0 || end == start) {
      return null;
    }
    below = band(members.subList(end, members.size()), below);
    return new Jam(members.subList(0, start), members.subList(start, end), below);
  }

  /** Returns what lies inside the first of the loops, unless that is the only one. */
  @Nullable Jam inner() {
    return loops.size() == 1 ? null : new Jam(loops.subList(1, loops.size()), unrolled, below);
  }

  /** Returns the tree as it was given. */
  ScheduleNode jammed() {
    return band(loops, band(unrolled, below));
  }

  /**
   * Returns the tree for where nothing is unrolled. A vector loop is of use only if it is
   * innermost, and as its iterations are independent, it may move there.
   */
  ScheduleNode rolled() {
    int last = loops.size() - 1;
    if (loops.get(last).execution() != Execution.VECTOR) {
      return jammed();
    }
    return band(loops.subList(0, last), band(unrolled, band(List.of(loops.get(last)), below)));
  }

  private static ScheduleNode band(List<Member> members, ScheduleNode child) {
    return members.isEmpty() ? child : new Band(members, false, child);
  }
}
