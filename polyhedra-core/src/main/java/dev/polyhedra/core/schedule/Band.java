package dev.polyhedra.core.schedule;

import java.util.List;

/**
 * Orders instances lexicographically by the values of its members: one loop for each.
 *
 * @param permutable whether no dependence that the nodes above leave open has a negative distance
 *     along any member, so that the members may be reordered and tiled
 */
public record Band(List<Member> members, boolean permutable, ScheduleNode child)
    implements ScheduleNode {
  /** Copies the list. */
  public Band {
    members = List.copyOf(members);
  }
}
