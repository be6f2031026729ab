package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Scop;
import java.util.List;

/**
 * Tells a plan in which the caller's loops merely repeat the nests of its callees. Those are better
 * left to their own functions, which test their sizes for each call.
 */
final class Repetition {
  /** Time tiles across more nests than this are so skewed that they lose. */
  private static final int MAX_TILED_NESTS = 4;

  private int calledNests;

  /** The fewest of the caller's loops around any of those. */
  private int depth = Integer.MAX_VALUE;

  private Repetition() {}

  /**
   * Returns whether a SCoP has callees' loops, and a tree makes no use of the loops around them.
   */
  static boolean isAllOf(Scop scop, ScheduleNode tree) {
    Repetition repetition = new Repetition();
    repetition.survey(scop.replaced(), 0, false);
    return repetition.calledNests > 0 && !repetition.uses(tree, repetition.depth);
  }

  private void survey(List<Stmt> code, int loops, boolean inlined) {
    for (Stmt statement : code) {
      boolean isLoop = statement instanceof Stmt.Loop;
      if (isLoop && inlined) {
        calledNests++;
        depth = Math.min(depth, loops);
        continue;
      }
      for (List<Stmt> body : statement.bodies()) {
        survey(body, loops + (isLoop ? 1 : 0), inlined || statement.origin().inlined());
      }
    }
  }

  /** Returns whether the first loops of a tree are on threads, tiled, or not the caller's. */
  private boolean uses(ScheduleNode node, int loops) {
    if (loops <= 0) {
      return false;
    } else if (node instanceof Sequence sequence) {
      for (Filter child : sequence.children()) {
        if (hasDeepest(child, sequence) && uses(child.child(), loops)) {
          return true;
        }
      }
    } else if (node instanceof Tiles tiles) {
      return calledNests <= MAX_TILED_NESTS
          || (!tiles.wavefront() && tiles.members().get(0).execution() == Execution.THREADS);
    } else if (node instanceof Band band) {
      for (Member member : band.members().subList(0, Math.min(loops, band.members().size()))) {
        if (member.execution() != Execution.SERIAL || isInner(member)) {
          return true;
        }
      }
      return uses(band.child(), loops - band.members().size());
    }
    return false;
  }

  private static boolean hasDeepest(Filter child, Sequence sequence) {
    for (Filter other : sequence.children()) {
      if (deepest(other) > deepest(child)) {
        return false;
      }
    }
    return true;
  }

  private static int deepest(Filter filter) {
    int most = 0;
    for (IntegerSet instances : filter.instances().sets()) {
      most = Math.max(most, instances.dimensions());
    }
    return most;
  }

  private boolean isInner(Member member) {
    for (Affine value : member.values().values()) {
      for (Atom atom : value.atoms()) {
        if (atom instanceof Atom.Dimension dimension && dimension.position() >= depth) {
          return true;
        }
      }
    }
    return false;
  }
}
