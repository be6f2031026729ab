package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a loop meets a pivot loop, if it carries dependences only there. In an LU factorisation,
 * row {@code i} passes values to other rows only at step {@code k == i}. So the rows on either side
 * of a block of steps are independent during that block.
 *
 * @param before how far the iterations that are not independent reach before a block
 * @param after and after it
 */
record Diagonal(Member loop, int before, int after) {
  private static final int FARTHEST = 4;

  /** Returns this diagonal, wide enough to keep some pairs from both of its sides, if it can be. */
  @Nullable Diagonal holding(IntegerMap pairs, Member pivot) {
    int early = bound(pairs, pivot.atSource(pairs).minus(loop.atTarget(pairs)), before);
    int late = bound(pairs, loop.atSource(pairs).minus(pivot.atTarget(pairs)), after);
    return Math.max(early, late) > FARTHEST ? null : new Diagonal(loop, early, late);
  }

  /** Returns the least bound on a value from a start on, or one that is too far. */
  private static int bound(IntegerMap pairs, Affine value, int start) {
    int bound = start;
    while (bound <= FARTHEST && !pairs.where(value.greaterThan(Affine.constant(bound))).isEmpty()) {
      bound++;
    }
    return bound;
  }

  /**
   * Returns what puts a piece on a side of each diagonal's block.
   *
   * @param block the piece's dimension that numbers the blocks
   */
  static List<Constraint> constraints(
      List<Diagonal> diagonals, List<Splitter.Side> sides, Piece piece, int block, int size) {
    Affine start = Affine.dimension(block).times(size);
    List<Constraint> constraints = new ArrayList<>();
    for (int d = 0; d < diagonals.size(); d++) {
      Diagonal diagonal = diagonals.get(d);
      Affine first = start.plus(-diagonal.before);
      Affine last = start.plus(size - 1L + diagonal.after);
      constraints.addAll(sides.get(d).constraints(piece.value(diagonal.loop), first, last));
    }
    return constraints;
  }
}
