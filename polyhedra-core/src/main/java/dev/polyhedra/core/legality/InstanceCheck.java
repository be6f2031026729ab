package dev.polyhedra.core.legality;

import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;

/** Checks that each instance of a program reaches exactly one leaf of a tree, and nothing else. */
final class InstanceCheck {
  private final IntegerSet context;

  InstanceCheck(IntegerSet context) {
    this.context = context;
  }

  void check(Schedule schedule, UnionSet program) {
    for (IntegerSet instances : schedule.domain().sets()) {
      forbid(instances.subtract(program.in(instances.tuple())), "is not in the program");
    }
    for (IntegerSet instances : program.sets()) {
      IntegerSet scheduled = schedule.domain().in(instances.tuple());
      forbid(instances.subtract(running(schedule.root(), scheduled)), "never runs");
    }
  }

  /** Returns those of the instances that reach a leaf below the node. */
  private IntegerSet running(ScheduleNode node, IntegerSet instances) {
    if (instances.isPlainlyEmpty()) {
      return instances;
    } else if (node instanceof Sequence sequence) {
      IntegerSet all = IntegerSet.empty(instances.tuple());
      for (Filter filter : sequence.children()) {
        IntegerSet more = running(filter, instances);
        forbid(all.intersect(more), "runs twice");
        all = all.union(more);
      }
      return all;
    } else if (node instanceof Filter filter) {
      return running(filter.child(), instances.intersect(filter.instances().in(instances.tuple())));
    } else if (node instanceof Mark mark) {
      return running(mark.child(), instances);
    } else if (node instanceof Band band) {
      return running(band.child(), instances);
    } else if (node instanceof Tiles tiles) {
      return running(tiles.child(), instances);
    } else if (!(node instanceof Leaf)) {
      throw new LegalityException("the tree has a node that cannot be checked");
    }
    return instances;
  }

  private void forbid(IntegerSet instances, String fault) {
    IntegerSet possible = instances.intersect(context);
    if (!possible.isEmpty()) {
      throw new LegalityException("an instance " + fault + ": " + possible.sample());
    }
  }
}
