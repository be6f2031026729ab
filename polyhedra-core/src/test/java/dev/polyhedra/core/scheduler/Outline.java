package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.UnionSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Writes a tree on one line. A band is {@code [loop, loop]}, with {@code *} after a coincident
 * loop. A loop gives its statements' values in alphabetical order of their names, as in {@code i |
 * i + 1}, or once if all agree. A sequence is in braces, and a leaf names its statement.
 */
final class Outline {
  private static final List<String> COUNTERS =
      List.of("a", "b", "c", "d", "e", "f", "g", "h", "p", "q", "r", "s", "t");

  private Outline() {}

  static String of(Schedule schedule) {
    return of(schedule.root(), schedule.domain());
  }

  private static String of(ScheduleNode node, UnionSet instances) {
    List<String> names = instances.sets().stream().map(s -> s.tuple().name()).sorted().toList();
    if (node instanceof Sequence sequence) {
      return sequence.children().stream()
          .map(filter -> of(filter.child(), filter.instances()))
          .collect(Collectors.joining("; ", "{", "}"));
    }
    if (!(node instanceof Band band)) {
      return String.join(" ", names);
    }
    StringJoiner loops = new StringJoiner(", ", "[", "] ");
    for (Member member : band.members()) {
      List<String> values = names.stream().map(n -> member.value(n).toString(COUNTERS)).toList();
      String loop = Set.copyOf(values).size() == 1 ? values.get(0) : String.join(" | ", values);
      loops.add(member.coincident() ? loop + "*" : loop);
    }
    return loops + of(band.child(), instances);
  }
}
