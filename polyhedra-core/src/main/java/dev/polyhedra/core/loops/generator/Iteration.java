package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import java.util.ArrayList;
import java.util.List;

/**
 * One iteration of the bands around some code, as guards and extensions see it.
 *
 * @param time the value of each member, outermost first, in parameters and counters
 * @param hosts what runs in it, as the last member left it, of the statements that get this far
 */
record Iteration(List<Affine> time, List<Piece> hosts) {
  /** What there is above all bands. */
  static final Iteration OUTERMOST = new Iteration(List.of(), List.of());

  /** Returns the iteration in which a further member has a value. */
  Iteration inner(Affine value, List<Piece> pieces) {
    List<Affine> longer = new ArrayList<>(time);
    longer.add(value);
    return new Iteration(longer, pieces);
  }

  Iteration withHosts(List<Piece> pieces) {
    return new Iteration(time, pieces);
  }

  /** Returns whether an extension has nothing to add to. */
  boolean isVoid() {
    return hosts.isEmpty() && !time.isEmpty();
  }
}
