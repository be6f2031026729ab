package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import java.util.ArrayList;
import java.util.List;

/**
 * A run of nodes whose guards are not yet written out, so that they can still move out of a loop,
 * and neighbours can share them.
 */
final class Code {
  private record Guarded(List<Inequality> guards, LoopNode node) {
    Guarded without(List<Inequality> settled) {
      List<Inequality> rest = new ArrayList<>(guards);
      rest.removeAll(settled);
      return new Guarded(rest, node);
    }
  }

  private final List<Guarded> entries = new ArrayList<>();

  static Code of(List<Inequality> guards, LoopNode node) {
    Code code = new Code();
    code.entries.add(new Guarded(guards, node));
    return code;
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  void append(Code other) {
    entries.addAll(other.entries);
  }

  /** Puts all of this code under further guards. */
  void guard(List<Inequality> guards) {
    for (int i = 0; i < entries.size(); i++) {
      List<Inequality> all = new ArrayList<>(guards);
      all.addAll(entries.get(i).without(guards).guards());
      entries.set(i, new Guarded(all, entries.get(i).node()));
    }
  }

  /** Removes and returns the guards that all of this code shares and that ignore some counters. */
  List<Inequality> hoist(Atom... counters) {
    List<Inequality> invariant = new ArrayList<>();
    for (Inequality guard : shared(entries)) {
      boolean moves = false;
      for (Atom counter : counters) {
        moves |= guard.involves(counter);
      }
      if (!moves) {
        invariant.add(guard);
      }
    }
    for (int i = 0; i < entries.size(); i++) {
      entries.set(i, entries.get(i).without(invariant));
    }
    return invariant;
  }

  /** Writes the guards out. */
  LoopNode toNode(Scope scope) {
    return toNode(entries, List.of(), scope);
  }

  private static LoopNode toNode(List<Guarded> run, List<Inequality> settled, Scope outer) {
    Scope scope = outer.assuming(settled);
    List<Guarded> open = new ArrayList<>();
    for (Guarded entry : run) {
      open.add(entry.without(settled));
    }
    List<LoopNode> nodes = new ArrayList<>();
    for (int start = 0, end; start < open.size(); start = end) {
      end = start + 1;
      if (open.get(start).guards().isEmpty()) {
        nodes.add(open.get(start).node());
        continue;
      }
      for (Inequality guard : open.get(start).guards()) {
        end = Math.max(end, endOfRun(open, start, guard));
      }
      List<Inequality> guards = shared(open.subList(start, end));
      LoopNode then = toNode(open.subList(start, end), guards, scope);
      LoopNode otherwise = null;
      Inequality opposite = guards.get(0).negate();
      int last = guards.size() == 1 ? endOfRun(open, end, opposite) : end;
      if (last > end) {
        otherwise = toNode(open.subList(end, last), List.of(opposite), scope);
        end = last;
      }
      List<Inequality> needed = Conjunction.of(guards).given(scope.facts()).inequalities();
      nodes.add(
          needed.isEmpty()
              ? then
              : new LoopNode.If(Expressions.condition(needed, scope), then, otherwise));
    }
    return nodes.size() == 1 ? nodes.get(0) : new LoopNode.Block(nodes);
  }

  private static int endOfRun(List<Guarded> entries, int start, Inequality guard) {
    int end = start;
    while (end < entries.size() && entries.get(end).guards().contains(guard)) {
      end++;
    }
    return end;
  }

  private static List<Inequality> shared(List<Guarded> entries) {
    List<Inequality> shared = new ArrayList<>(entries.get(0).guards());
    for (Guarded entry : entries) {
      shared.retainAll(entry.guards());
    }
    return shared;
  }
}
