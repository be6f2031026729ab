package dev.polyhedra.core.schedule;

import dev.polyhedra.core.sets.IntegerSet;
import java.util.List;

/**
 * Gives a part of a band loops of its own, between those for what comes before and after. It never
 * changes the order of the instances.
 *
 * @param part over the values of the members above, and then of the band's. If it is not convex, a
 *     convex set around it is isolated.
 * @param kinds for each member, its kind within that part
 */
public record Isolation(IntegerSet part, List<LoopKind> kinds, Band child) implements ScheduleNode {
  /** Copies the list. */
  public Isolation {
    kinds = List.copyOf(kinds);
  }
}
