package dev.polyhedra.core.schedule;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.PiecewiseAffine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Flattens a schedule tree into the times of its instances. */
final class Timetable {
  private final List<Placement> placements = new ArrayList<>();

  // The levels of the time that come from sequences, and those of them whose order is free.
  private final Set<Integer> positions = new HashSet<>();
  private final Set<Integer> unordered = new HashSet<>();

  private int depth;

  private Timetable() {}

  static List<Placement> of(Schedule schedule) {
    Timetable table = new Timetable();
    for (IntegerSet instances : schedule.domain().sets()) {
      table.descend(schedule.root(), instances, new ArrayList<>());
    }
    List<Placement> padded = new ArrayList<>();
    for (Placement placement : table.placements) {
      List<Affine> time = new ArrayList<>(placement.time());
      while (time.size() < table.depth) {
        time.add(Affine.ZERO);
      }
      padded.add(new Placement(placement.instances(), time, placement.unordered()));
    }
    return List.copyOf(padded);
  }

  /** Takes over {@code time}, which holds what the nodes above have contributed. */
  private void descend(ScheduleNode node, IntegerSet instances, List<Affine> time) {
    String statement = instances.tuple().name();
    if (node instanceof Sequence sequence) {
      positions.add(time.size());
      if (!sequence.ordered()) {
        unordered.add(time.size());
      }
      for (int position = 0; position < sequence.children().size(); position++) {
        List<Affine> branch = new ArrayList<>(time);
        branch.add(Affine.constant(position));
        descend(sequence.children().get(position), instances, branch);
      }
      unordered.remove(time.size());
      positions.remove(time.size());
    } else if (node instanceof Filter filter) {
      IntegerSet passed = filter.instances().in(instances.tuple());
      if (!passed.isPlainlyEmpty()) {
        passed = passed.isPlainlyUniverse() ? instances : instances.intersect(passed);
      }
      if (!passed.isPlainlyEmpty()) {
        descend(filter.child(), passed, time);
      }
    } else if (node instanceof Mark mark) {
      descend(mark.child(), instances, time);
    } else if (node instanceof Band band) {
      for (Member member : band.members()) {
        time.add(member.value(statement));
      }
      descend(band.child(), instances, time);
    } else if (node instanceof Tiles tiles) {
      descend(new Band(tiles.indices(), false, tiles.child()), instances, time);
    } else if (node instanceof Isolation isolation) {
      descend(isolation.child(), instances, time);
    } else if (node instanceof Context context) {
      descend(context.child(), instances, time);
    } else if (node instanceof Guard guard) {
      descend(guard.child(), guarded(guard.condition(), instances, time), time);
    } else if (node instanceof Expansion expansion) {
      expand(expansion, instances, time);
    } else if (node instanceof Extension) {
      throw new IllegalStateException("the instances of an extension have no placement");
    } else {
      placements.add(new Placement(instances, time, unordered));
      depth = Math.max(depth, time.size());
    }
  }

  private IntegerSet guarded(IntegerSet condition, IntegerSet instances, List<Affine> time) {
    if (condition.dimensions() == 0) {
      return instances.intersectParameters(condition.parameterSet());
    }
    List<Affine> members = new ArrayList<>();
    for (int level = 0; level < time.size(); level++) {
      if (!positions.contains(level)) {
        members.add(time.get(level));
      }
    }
    return instances.intersect(condition.preimage(instances.tuple(), members));
  }

  /** Gives each new instance the time of the one that it comes from. */
  private void expand(Expansion expansion, IntegerSet instances, List<Affine> time) {
    boolean isMentioned = false;
    for (IntegerMap groups : expansion.groups().maps()) {
      if (groups.domainTuple().equals(instances.tuple())) {
        isMentioned = true;
        for (PiecewiseAffine.Piece origin :
            groups.intersectDomain(instances).reverse().lexMinFunction().pieces()) {
          List<Affine> inherited = new ArrayList<>();
          for (Affine value : time) {
            inherited.add(value.substitute(origin.values()));
          }
          descend(expansion.child(), origin.domain(), inherited);
        }
      }
    }
    if (!isMentioned) {
      descend(expansion.child(), instances, time);
    }
  }
}
