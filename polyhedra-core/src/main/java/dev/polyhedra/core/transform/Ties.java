package dev.polyhedra.core.transform;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.transform.Part.Loop;
import java.util.ArrayList;
import java.util.List;

/** The pairs of dependent instances that the loops around some point run in one iteration. */
record Ties(List<IntegerMap> pairs) {
  /** Returns those at the root, where all are tied. */
  static Ties of(Scop scop) {
    List<IntegerMap> pairs = new ArrayList<>();
    for (Dependence dependence : scop.dependences()) {
      pairs.add(dependence.pairs().intersectParameters(scop.context()));
    }
    return new Ties(pairs);
  }

  /** Returns those with both ends in a part. */
  Ties within(Part part) {
    UnionSet instances = part.instances();
    List<IntegerMap> kept = new ArrayList<>();
    for (IntegerMap map : pairs) {
      IntegerSet sources = instances.in(map.domainTuple());
      IntegerSet targets = instances.in(map.rangeTuple());
      if (!sources.isPlainlyEmpty() && !targets.isPlainlyEmpty()) {
        kept.add(map.intersectDomain(sources).intersectRange(targets));
      }
    }
    return new Ties(kept);
  }

  /** Returns those in one iteration of a loop, which they must be {@link #within}. */
  Ties inside(Loop loop) {
    if (loop.isSymbolic()) {
      return this; // at some size, any of them share a tile
    }
    List<IntegerMap> kept = new ArrayList<>();
    for (IntegerMap map : pairs) {
      IntegerMap tied = map.where(Constraint.zero(loop.member().distance(map)));
      if (!tied.isEmpty()) {
        kept.add(tied);
      }
    }
    return new Ties(kept);
  }

  /** Returns whether a loop runs no target before its source. */
  boolean areRespectedBy(Loop loop) {
    return haveNoDistance(loop, -1);
  }

  /** Returns whether a loop runs each source in the same iteration as its target. */
  boolean areKeptBy(Loop loop) {
    return haveNoDistance(loop, 1) && haveNoDistance(loop, -1);
  }

  private boolean haveNoDistance(Loop loop, int sign) {
    for (IntegerMap map : pairs) {
      if (!map.where(Affine.ZERO.lessThan(loop.member().distance(map).times(sign))).isEmpty()) {
        return false;
      }
    }
    return true;
  }
}
