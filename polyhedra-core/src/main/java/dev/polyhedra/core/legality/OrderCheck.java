package dev.polyhedra.core.legality;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;

/**
 * Follows one dependence down a tree. At each node it holds the pairs that the nodes above may have
 * left tied; the node must not turn any of them round, and none may be left at a leaf.
 */
final class OrderCheck {
  private static final String BACKWARDS = "a loop runs the target before the source";

  private final Dependence dependence;
  private final IntegerSet context;

  OrderCheck(Dependence dependence, IntegerSet context) {
    this.dependence = dependence;
    this.context = context;
  }

  void check(ScheduleNode node, IntegerMap tied) {
    if (tied.isPlainlyEmpty()) {
      return;
    }
    if (node instanceof Sequence sequence) {
      checkSequence(sequence, tied);
    } else if (node instanceof Filter filter) {
      check(filter.child(), withTargetsIn(filter, withSourcesIn(filter, tied)));
    } else if (node instanceof Mark mark) {
      check(mark.child(), tied);
    } else if (node instanceof Band band) {
      check(band.child(), checkBand(band, tied));
    } else if (node instanceof Tiles tiles) {
      check(tiles.child(), checkTiles(tiles, tied));
    } else {
      forbid(tied, "nothing orders the source and the target");
    }
  }

  private void checkSequence(Sequence sequence, IntegerMap tied) {
    IntegerMap targetHasRun = IntegerMap.empty(tied.domainTuple(), tied.rangeTuple());
    for (Filter filter : sequence.children()) {
      forbid(withSourcesIn(filter, targetHasRun), "a sequence runs the target before the source");
      IntegerMap targetRunsHere = withTargetsIn(filter, tied);
      check(filter.child(), withSourcesIn(filter, targetRunsHere));
      targetHasRun = targetHasRun.union(targetRunsHere);
    }
  }

  /** Returns the pairs that the band leaves tied. */
  private IntegerMap checkBand(Band band, IntegerMap entering) {
    IntegerMap tied = entering;
    for (Member member : band.members()) {
      Affine distance = distance(member);
      forbid(negative(tied, distance), BACKWARDS);
      if (band.permutable() && band.members().size() > 1) {
        forbid(negative(entering, distance), "a band is not permutable");
      }
      if (member.coincident() || member.execution() != Execution.SERIAL) {
        forbid(negative(tied, distance.negate()), "a parallel loop carries a dependence");
      }
      tied = tied.where(Constraint.zero(distance));
    }
    return tied;
  }

  /**
   * Returns the pairs that may share a tile, wherever the tiles begin: those that are less than a
   * constant size apart, and all of them along a symbolic one.
   */
  private IntegerMap checkTiles(Tiles tiles, IntegerMap entering) {
    IntegerMap tied = entering;
    for (int k = 0; k < tiles.members().size(); k++) {
      Member member = tiles.members().get(k);
      Affine distance = distance(member);
      forbid(negative(entering, distance), "a tiled band is not permutable");
      // Two steps that are not negative and add up to zero are zero: a front carries nothing.
      boolean isInFront = tiles.wavefront() && k < 2;
      if (member.execution() != Execution.SERIAL && !isInFront) {
        forbid(negative(tied, distance.negate()), "a parallel tile loop carries a dependence");
      }
      if (tiles.sizes().get(k) instanceof TileSize.Constant size) {
        tied = tied.where(distance.lessThan(Affine.constant(size.value())));
      }
    }
    return tied;
  }

  private Affine distance(Member member) {
    int sourceDimensions = dependence.pairs().domainTuple().size();
    Affine target = member.value(dependence.target()).shiftDimensions(sourceDimensions);
    return target.minus(member.value(dependence.source()));
  }

  private static IntegerMap negative(IntegerMap pairs, Affine distance) {
    return pairs.where(distance.lessThan(Affine.ZERO));
  }

  private static IntegerMap withSourcesIn(Filter filter, IntegerMap pairs) {
    return pairs.intersectDomain(filter.instances().in(pairs.domainTuple()));
  }

  private static IntegerMap withTargetsIn(Filter filter, IntegerMap pairs) {
    return pairs.intersectRange(filter.instances().in(pairs.rangeTuple()));
  }

  private void forbid(IntegerMap pairs, String fault) {
    if (pairs.isEmpty()) {
      return;
    }
    IntegerMap possible = pairs.intersectParameters(context);
    if (!possible.isEmpty()) {
      throw new LegalityException(fault, dependence, possible);
    }
  }
}
