package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Tuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What an edge asks of a schedule. A dependence of a program asks for validity, proximity and
 * coincidence at once; a {@link SchedulingProblem} states each on its own.
 *
 * @param liveRange the references between which the edge carries a value, if it is a condition
 * @param reuse the references between which it reuses storage, if it has conditional validity
 */
record Roles(int flags, Ends liveRange, Ends reuse) {
  /** The tags of the references at which pairs begin, and those at which they end. */
  record Ends(List<Tuple> sources, List<Tuple> targets) {
    static final Ends NONE = new Ends(List.of(), List.of());

    boolean isPresent() {
      return !sources.isEmpty();
    }

    /** Returns whether these pairs end at a reference where the others begin. */
    boolean leadTo(Ends others) {
      return !Collections.disjoint(targets, others.sources);
    }

    Ends and(Ends others) {
      if (!isPresent() || !others.isPresent()) {
        return isPresent() ? this : others;
      }
      Ends both = new Ends(new ArrayList<>(sources), new ArrayList<>(targets));
      both.sources.addAll(others.sources);
      both.targets.addAll(others.targets);
      return both;
    }
  }

  /** No distance may be negative. */
  static final Roles VALIDITY = new Roles(1, Ends.NONE, Ends.NONE);

  /** Distances should be short. */
  static final Roles PROXIMITY = new Roles(2, Ends.NONE, Ends.NONE);

  /** Distances should be zero. A loop in which they are is parallel. */
  static final Roles COINCIDENCE = new Roles(4, Ends.NONE, Ends.NONE);

  static final Roles DEPENDENCE = VALIDITY.and(PROXIMITY).and(COINCIDENCE);

  Roles and(Roles other) {
    return new Roles(flags | other.flags, liveRange.and(other.liveRange), reuse.and(other.reuse));
  }

  boolean include(Roles other) {
    return (flags & other.flags) == other.flags;
  }

  /** Returns whether sources come first, except in a band that reorders whole live ranges. */
  boolean order() {
    return include(VALIDITY) || reuse.isPresent();
  }

  /** Returns whether a band that keeps live ranges whole may put targets first. */
  boolean areConditional() {
    return reuse.isPresent() && !include(VALIDITY);
  }
}
