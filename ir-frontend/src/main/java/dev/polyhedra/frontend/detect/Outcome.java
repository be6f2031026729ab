package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.Scop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The end of modelling some statements: a SCoP, or else why there is none.
 *
 * @param optimistic whether the SCoP assumes something that may be false
 */
record Outcome(@Nullable Scop scop, boolean optimistic, List<Refusal> refusals) {
  static Outcome refused(List<Refusal> refusals) {
    return new Outcome(null, false, refusals);
  }

  /** Returns whether there is a SCoP, and all of it is affine. */
  boolean isAffine() {
    return scop != null && !scop.isIrregular();
  }
}
