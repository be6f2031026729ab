package dev.polyhedra.codegen.gpu;

import dev.polyhedra.codegen.optimiser.model.Motion;
import dev.polyhedra.codegen.optimiser.model.Motion.Stride;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives parallel loops to the axes of a grid. The threads of a warp are neighbours along x, so that
 * goes to the loop that keeps the most accesses within their rows. The threads of a block also
 * differ in y, which goes to the loop along which they share the most data.
 */
final class Axes {
  private static final int AXES = 3;

  private Axes() {}

  /** Returns up to three of a nest's parallel loops, in the order z, y, x. */
  static List<Member> choose(Nest nest, List<Member> parallel) {
    List<Integer> left = new ArrayList<>();
    for (int k = 0; k < parallel.size(); k++) {
      left.add(k);
    }
    List<Member> axes = new ArrayList<>();
    while (axes.size() < AXES && !left.isEmpty()) {
      int best = 0;
      double bestScore = Double.NEGATIVE_INFINITY;
      for (int k = 0; k < left.size(); k++) {
        double score = score(nest, parallel, left.get(k), axes.size());
        if (score >= bestScore) {
          best = k;
          bestScore = score;
        }
      }
      axes.add(0, parallel.get(left.remove(best)));
    }
    return axes;
  }

  /** A short loop comes last, unless it is the one that runs along the rows. */
  private static double score(Nest nest, List<Member> loops, int loop, int axis) {
    double isLong = nest.length(loops, loop) > Nest.SHORT_LOOP ? 1 : 0;
    double across = share(nest, loops, loop, Stride.LONG);
    return switch (axis) {
      case 0 -> share(nest, loops, loop, Stride.SHORT) - across + isLong / 16;
      case 1 -> 2 * isLong - across;
      default -> isLong;
    };
  }

  /** Returns whether no warp of a launch steps across rows. */
  static boolean coalesce(HostStep.Launch launch) {
    return scattered(launch.nest(), launch.axes()) == 0;
  }

  /** Returns the share of a nest's accesses that step across rows along the last of some loops. */
  static double scattered(Nest nest, List<Member> axes) {
    return axes.isEmpty() ? 0 : share(nest, axes, axes.size() - 1, Stride.LONG);
  }

  /**
   * Returns the share of the accesses that have a stride along a loop. Temporaries do not count, as
   * they are laid out to suit the choice.
   */
  private static double share(Nest nest, List<Member> loops, int loop, Stride stride) {
    double matching = 0;
    double all = 0;
    for (Workload statement : nest.statements()) {
      Motion motion = nest.motion(statement, loops, loop);
      for (Access access : statement.accesses()) {
        if (!access.isTemporary()) {
          // A scattered store also makes the memory read what it does not overwrite.
          double weight = statement.instances() * (access.isRead() ? 1 : 1.5);
          matching += motion.stride(access) == stride ? weight : 0;
          all += weight;
        }
      }
    }
    return all == 0 ? 0 : matching / all;
  }
}
