package dev.polyhedra.frontend.scop;

import dev.polyhedra.frontend.ir.Position;

/** Ends the modelling of a SCoP, or of one statement in it. */
final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Refusal.Code code;
  private final String culprit;

  Refused(Refusal.Code code, String culprit) {
    super(null, null, false, false);
    this.code = code;
    this.culprit = culprit;
  }

  /** Returns the refusal, at the position of the statement that was being modelled. */
  Refusal at(Position position) {
    return new Refusal(code, position, culprit);
  }
}
