package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.plan.check.Equivalence;
import dev.polyhedra.codegen.plan.edit.Loop;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.codegen.plan.edit.Splitter.Side;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts a {@link PivotSweep} into blocks of steps. The pivots of a block form a cross in the matrix:
 *
 * <pre>
 * bulk   panel    bulk
 * panel  centre   panel
 * bulk   panel    bulk
 * </pre>
 *
 * <p>The centre runs all steps of the block first, as written. Then the panels do, in parallel
 * strips, and last the bulk, which is a product. Each part reads the pivots of those before it from
 * {@link Snapshots}, so that every instance sees the very values that it saw in the original.
 */
final class SweepBlocks {
  /** The steps in a block, and the length of a panel's strips. */
  private static final int STEPS = 64;

  private final PivotSweep sweep;
  private final Snapshots snapshots;
  private final Splitter splitter;
  private final Loop loop;

  /** The position of the dimension that numbers the blocks. */
  private final int block;

  private final List<Piece> blocked;
  private final List<Piece> pieces = new ArrayList<>();
  private final Map<String, Integer> depths = new HashMap<>();
  private final Equivalence claim;

  SweepBlocks(Scop original, PivotSweep sweep) {
    this.sweep = sweep;
    this.snapshots = new Snapshots(original, sweep);
    this.block = sweep.loop().depth() - 1;
    Scop copying = snapshots.scop();
    ScheduleNode root = copying.schedule().root();
    this.splitter = new Splitter(copying);
    this.loop = Loop.around(sweep.loop().anyStatement(), root).get(block);
    this.blocked = Splitter.inBlocks(loop.inside(copying), block, loop.member(), STEPS);
    IdentityHashMap<Band, ScheduleNode> blocks = new IdentityHashMap<>();
    blocks.put(loop.band(), blocks());
    splitter.narrow(pieces, block, loop.member(), STEPS);
    pieces.addAll(loop.outside(copying));
    Scop inBlocks = Trees.reordered(splitter.scop(pieces, root), Trees.of(pieces, root, blocks));
    this.claim = new Equivalence(original, inBlocks, pieces);
  }

  /**
   * Returns the claim for the pieces in the order of the blocks. It holds if steps share only
   * pivots.
   */
  Equivalence claim() {
    return claim;
  }

  /** Returns for each piece how many loops of that order should stay as they are. */
  Map<String, Integer> depths() {
    return depths;
  }

  private ScheduleNode blocks() {
    List<Filter> stages = new ArrayList<>();
    addPart(List.of(Side.WITHIN, Side.WITHIN), stages);
    for (int along = 0; along < 2; along++) {
      int start = pieces.size();
      List<Filter> halves = new ArrayList<>();
      for (Side side : outerSides(along)) {
        addPart(along == 0 ? List.of(side, Side.WITHIN) : List.of(Side.WITHIN, side), halves);
      }
      List<Piece> panel = pieces.subList(start, pieces.size());
      if (!panel.isEmpty()) {
        stages.add(Trees.filter(panel, Trees.loop(panel, block + 1, Trees.sequence(halves))));
      }
    }
    for (Side row : outerSides(0)) {
      for (Side column : outerSides(1)) {
        addPart(List.of(row, column), stages);
      }
    }
    return Trees.loop(pieces, block, Trees.sequence(stages));
  }

  /** An axis without pivots is not cut: all of it counts as lying after the block. */
  private List<Side> outerSides(int axis) {
    return sweep.axes().get(axis).pivoted()
        ? List.of(Side.BEFORE, Side.AFTER)
        : List.of(Side.AFTER);
  }

  private void addPart(List<Side> sides, List<Filter> parts) {
    int within = Collections.frequency(sides, Side.WITHIN);
    List<Piece> part = part(sides);
    if (within == 1) {
      int across = sides.indexOf(Side.WITHIN);
      part = Splitter.inBlocks(part, block + 1, snapshots.place(1 - across), STEPS);
      if (sweep.axes().get(across).contiguous()) {
        part = splitter.cut(part, snapshots.place(across), loop.member()); // for vectors
      }
    }
    for (Piece piece : part) {
      int all = piece.statement().domain().dimensions();
      depths.put(piece.name(), within == 2 ? all : within == 1 ? block + 3 : block + 1);
      Piece reading = snapshots.redirected(piece, sides);
      pieces.add(within == 0 ? snapshots.eager(reading) : reading);
    }
    if (!part.isEmpty()) {
      parts.add(Trees.filter(part, Trees.of(part, loop.band())));
    }
  }

  private List<Piece> part(List<Side> sides) {
    Affine first = Affine.dimension(block).times(STEPS);
    List<Piece> part = new ArrayList<>();
    for (Piece piece : blocked) {
      List<Constraint> constraints = new ArrayList<>();
      for (int axis = 0; axis < 2; axis++) {
        if (sweep.axes().get(axis).pivoted()) {
          Affine place = piece.value(snapshots.place(axis));
          constraints.addAll(sides.get(axis).constraints(place, first, first.plus(STEPS - 1)));
        } else if (sides.get(axis) == Side.WITHIN) {
          return List.of();
        }
      }
      splitter.add(piece, constraints, part);
    }
    return part;
  }
}
