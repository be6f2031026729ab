package dev.polyhedra.core.schedule;

import java.util.List;

/**
 * Runs its children one after the other. No instance may pass more than one of the filters.
 *
 * @param ordered whether the order of the children matters; if not, this is what isl calls a set
 */
public record Sequence(List<Filter> children, boolean ordered) implements ScheduleNode {
  /** Copies the list. */
  public Sequence {
    children = List.copyOf(children);
  }

  /** Creates a sequence whose order matters. */
  public Sequence(List<Filter> children) {
    this(children, true);
  }
}
