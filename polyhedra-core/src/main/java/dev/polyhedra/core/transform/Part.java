package dev.polyhedra.core.transform;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A piece of a schedule, in the form in which steps edit it: named loops around statements, as in a
 * program's text. Parts in a list run one after the other.
 */
sealed interface Part {
  /** The instances of one statement that are in a filter, which is mostly its universe. */
  record Run(IntegerSet filter) implements Part {
    String statement() {
      return filter.tuple().name();
    }
  }

  /**
   * A loop.
   *
   * @param name differs from the names of the loops around it
   * @param member has a value for each statement in the body, and for no other
   * @param unrolling how many iterations are written out together
   */
  record Loop(String name, Member member, int unrolling, List<Part> body) implements Part {
    Loop withName(String newName) {
      return new Loop(newName, member, unrolling, body);
    }

    Loop withMember(Member newMember) {
      return new Loop(name, newMember, unrolling, body);
    }

    Loop withValues(Map<String, Affine> values) {
      return withMember(new Member(values, false, member.kind(), member.execution()));
    }

    /** Returns this loop around other parts, whose statements it must know. */
    Loop around(List<Part> newBody) {
      Map<String, Affine> values = new LinkedHashMap<>();
      for (Run run : runs(newBody)) {
        values.put(run.statement(), member.value(run.statement()));
      }
      return new Loop(name, member, unrolling, newBody).withValues(values);
    }

    Set<String> statements() {
      return member.values().keySet();
    }

    boolean isParallelised() {
      return member.execution() == Execution.THREADS;
    }

    /** Returns this loop and those that are perfectly nested in it, outermost first. */
    List<Loop> chain() {
      List<Loop> chain = new ArrayList<>(List.of(this));
      for (List<Part> inner = body; inner.size() == 1 && inner.get(0) instanceof Loop next; ) {
        chain.add(next);
        inner = next.body;
      }
      return chain;
    }
  }

  /** Returns the statements in some parts, from left to right. */
  static List<Run> runs(List<Part> parts) {
    List<Run> runs = new ArrayList<>();
    for (Part part : parts) {
      if (part instanceof Loop loop) {
        runs.addAll(runs(loop.body()));
      } else {
        runs.add((Run) part);
      }
    }
    return runs;
  }

  /** Returns a filter that lets the instances of this part through. */
  default UnionSet instances() {
    List<IntegerSet> filters = new ArrayList<>();
    for (Run run : runs(List.of(this))) {
      filters.add(run.filter());
    }
    return UnionSet.of(filters);
  }

  /** Nests loops, outermost first, around a body. Their own bodies are dropped. */
  static List<Part> nest(List<Loop> loops, List<Part> body) {
    List<Part> parts = body;
    for (int k = loops.size() - 1; k >= 0; k--) {
      parts = List.of(loops.get(k).around(parts));
    }
    return parts;
  }
}
