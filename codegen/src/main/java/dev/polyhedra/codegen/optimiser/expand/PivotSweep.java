package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Loop;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A loop of which each step updates a matrix in place from one of its rows, or columns, or both,
 * and on both sides of them: shortest paths, a transitive closure, Gauss-Jordan elimination.
 *
 * @param axes the rows and the columns of the matrix
 */
record PivotSweep(Loop loop, List<Axis> axes) {
  /**
   * One of the matrix's two subscripts.
   *
   * @param place where each statement of the loop works. It equals the loop's time at the pivot.
   * @param pivoted whether a step reads at a pivot along this axis
   * @param contiguous whether it is the last subscript
   */
  record Axis(Member place, boolean pivoted, boolean contiguous) {}

  /** Returns the sweep whose update is the innermost of a statement's last three loops, if any. */
  static @Nullable PivotSweep around(Statement update, Scop scop) {
    int step = update.domain().dimensions() - 3;
    Access write = step < 0 || update.isIrregular() ? null : Sums.updated(update);
    if (write == null || write.moves(step)) {
      return null;
    }
    List<Loop> loops = Loop.around(update.name(), scop.schedule().root());
    List<Axis> axes = new ArrayList<>();
    boolean twoSided = false;
    for (Loop inner : loops.subList(step + 1, loops.size())) {
      Axis axis = axis(update, write, loops.get(step), inner, scop);
      if (axis == null) {
        return null;
      }
      Affine gap = axis.place.value(update.name()).minus(loops.get(step).time(update.name()));
      twoSided |=
          axis.pivoted
              && !update.domain().where(gap.lessThan(Affine.ZERO)).isEmpty()
              && !update.domain().where(gap.greaterThan(Affine.ZERO)).isEmpty();
      axes.add(axis);
    }
    return twoSided ? new PivotSweep(loops.get(step), axes) : null;
  }

  private static @Nullable Axis axis(
      Statement update, Access write, Loop steps, Loop inner, Scop scop) {
    int position = write.subscripts().size() - 1;
    while (position >= 0 && !follows(write.subscripts().get(position), inner)) {
      position--;
    }
    if (position < 0) {
      return null;
    }
    Affine pivot = pivot(write.array(), position, steps, scop);
    Affine step = Affine.dimension(steps.depth() - 1);
    Affine offset = pivot == null ? Affine.ZERO : pivot.minus(step);
    Map<String, Affine> places = new LinkedHashMap<>();
    for (String name : steps.statements()) {
      Affine subscript =
          inner.statements().contains(name)
              ? write.subscripts().get(position)
              : subscript(scop.statement(name), write.array(), position, steps);
      Affine place = subscript == null ? step : subscript.minus(offset);
      places.put(name, place.times(steps.time(update.name()).coefficient(steps.depth() - 1)));
    }
    return new Axis(Member.of(places), pivot != null, position == write.subscripts().size() - 1);
  }

  /** Returns whether a subscript is a loop's counter plus something fixed. */
  private static boolean follows(Affine subscript, Loop loop) {
    for (Atom atom : subscript.minus(Affine.dimension(loop.depth() - 1)).atoms()) {
      if (!(atom instanceof Atom.Parameter)) {
        return false;
      }
    }
    return true;
  }

  /** Returns a subscript at a position of the matrix that follows the steps, if there is one. */
  private static @Nullable Affine pivot(ScopArray matrix, int position, Loop steps, Scop scop) {
    for (String name : steps.statements()) {
      for (Access access : Accesses.to(matrix, scop.statement(name))) {
        if (follows(access.subscripts().get(position), steps)) {
          return access.subscripts().get(position);
        }
      }
    }
    return null;
  }

  /** Returns a subscript by which a statement moves within a step, in an array of the same rank. */
  private static @Nullable Affine subscript(
      Statement statement, ScopArray matrix, int position, Loop steps) {
    for (Access access : statement.accesses()) {
      boolean alike =
          access.isTo(matrix)
              || (!access.isTemporary() && access.subscripts().size() == matrix.tuple().size());
      for (int d = steps.depth(); alike && d < statement.domain().dimensions(); d++) {
        if (access.subscripts().get(position).involves(d)) {
          return access.subscripts().get(position);
        }
      }
    }
    return null;
  }
}
