package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes out the unrolled bands of a phase as sequences, with a mark on each copy that tells its
 * members' values. Those say which register an access means. The instance's coordinates would not:
 * under {@code i = j} the loop generator may write either in terms of the other.
 */
public final class RegisterTile {
  private static final String LABEL = "register tile";
  private static final String PREFIX = "@u";

  private RegisterTile() {}

  /** Returns the parameter for an unrolled member, given how many are above it. */
  static String parameter(int depth) {
    return PREFIX + depth;
  }

  /** If a label is that of a copy, puts the value of its member into a map. */
  public static void read(String label, Map<Atom, Affine> values) {
    if (label.startsWith(PREFIX)) {
      int sign = label.indexOf('=');
      long value = Long.parseLong(label.substring(sign + 1));
      values.put(new Atom.Parameter(label.substring(0, sign)), Affine.constant(value));
    }
  }

  /** Rewrites a phase, given its statements. Each unrolled member is a remainder. */
  static ScheduleNode writeOut(ScheduleNode node, List<IntegerSet> statements) {
    if (node instanceof Mark mark) {
      return new Mark(mark.label(), writeOut(mark.child(), statements));
    }
    if (!(node instanceof Band band)) {
      return node;
    }
    return band.members().get(0).kind() == LoopKind.UNROLL
        ? new Mark(LABEL, copies(band, 0, statements))
        : new Band(band.members(), band.permutable(), writeOut(band.child(), statements));
  }

  private static ScheduleNode copies(Band band, int depth, List<IntegerSet> statements) {
    if (depth == band.members().size()) {
      return band.child();
    }
    ScheduleNode inside = copies(band, depth + 1, statements);
    Map<Long, List<IntegerSet>> instances = new TreeMap<>();
    for (IntegerSet statement : statements) {
      IntegerSet all = IntegerSet.universe(statement.tuple());
      Affine member = band.members().get(depth).value(all.tuple().name());
      long last = all.max(member).orElseThrow().longValueExact();
      for (long value = all.min(member).orElseThrow().longValueExact(); value <= last; value++) {
        IntegerSet copy = all.where(member.equalTo(Affine.constant(value)));
        instances.computeIfAbsent(value, v -> new ArrayList<>()).add(copy);
      }
    }
    List<Filter> copies = new ArrayList<>();
    for (Map.Entry<Long, List<IntegerSet>> copy : instances.entrySet()) {
      String label = parameter(depth) + "=" + copy.getKey();
      copies.add(new Filter(UnionSet.of(copy.getValue()), new Mark(label, inside)));
    }
    return new Sequence(copies);
  }
}
