package dev.polyhedra.core.schedule;

import java.util.List;

/** Runs its children one after the other. No instance may pass more than one of the filters. */
public record Sequence(List<Filter> children) implements ScheduleNode {
  /** Copies the list. */
  public Sequence {
    children = List.copyOf(children);
  }
}
