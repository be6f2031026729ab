package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.model.Motion;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How much memory a box of iterations touches. References that move alike count once, as they
 * differ only at the edges.
 *
 * <p>Under the loops {@code t} and {@code 2t + i}, the subscript of {@code a[i]} moves by 2 and by
 * 1. So a box of 4 by 100 iterations touches {@code 1 + 2 * 3 + 99} elements.
 */
final class Footprint {
  /** References to one array, and how far each subscript moves for a step of each loop. */
  private static final class Group {
    final ScopArray array;
    final double[][] moves;

    Group(ScopArray array, double[][] moves) {
      this.array = array;
      this.moves = moves;
    }
  }

  private final List<Group> groups = new ArrayList<>();

  /** Looks at the deepest statements of a site, under loops that come next. */
  Footprint(Site site, List<Member> loops) {
    for (Workload statement : site.statements()) {
      if (statement.depth() < site.heaviest().depth() || !isInside(statement, loops)) {
        continue;
      }
      List<Motion> motions = new ArrayList<>();
      for (Member loop : loops) {
        motions.add(site.motion(statement, loop, loops));
      }
      for (Access access : statement.accesses()) {
        if (!access.isTemporary()) {
          add(new Group(access.array(), moves(access.subscripts(), motions)));
        }
      }
    }
  }

  private static boolean isInside(Workload statement, List<Member> loops) {
    return loops.get(loops.size() - 1).values().containsKey(statement.name());
  }

  private static double[][] moves(List<Affine> subscripts, List<Motion> motions) {
    double[][] moves = new double[subscripts.size()][motions.size()];
    for (int k = 0; k < subscripts.size(); k++) {
      for (int loop = 0; loop < motions.size(); loop++) {
        moves[k][loop] = Math.abs(motions.get(loop).change(subscripts.get(k)));
      }
    }
    return moves;
  }

  private void add(Group group) {
    for (Group other : groups) {
      if (other.array.name().equals(group.array.name())
          && Arrays.deepEquals(other.moves, group.moves)) {
        return;
      }
    }
    groups.add(group);
  }

  /**
   * Returns the bytes that a box touches.
   *
   * @param lengths its side along each loop
   * @param perRow what to add for each run of neighbouring elements
   */
  double bytes(double[] lengths, double perRow) {
    double total = 0;
    for (Group group : groups) {
      double bytes = group.array.element().bytes();
      for (int k = group.moves.length - 1; k >= 0; k--) {
        double values = 1;
        for (int loop = 0; loop < lengths.length; loop++) {
          values += group.moves[k][loop] * (lengths[loop] - 1);
        }
        bytes = bytes * values + (k == group.moves.length - 1 ? perRow : 0);
      }
      total += bytes;
    }
    return total;
  }
}
