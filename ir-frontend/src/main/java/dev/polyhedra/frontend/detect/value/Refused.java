package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.scop.Refusal;

/** Ends the modelling of a SCoP, or of one statement in it. */
public final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Refusal.Code code;
  private final String culprit;
  private final transient Position position;

  public Refused(Refusal.Code code, String culprit) {
    this(code, culprit, Position.NONE);
  }

  private Refused(Refusal.Code code, String culprit, Position position) {
    super(null, null, false, false);
    this.code = code;
    this.culprit = culprit;
    this.position = position;
  }

  /** Returns this refusal, placed at an expression within its statement. */
  public Refused within(Position expression) {
    return new Refused(code, culprit, expression);
  }

  /** Returns the refusal, at the statement that was being modelled if it has no closer place. */
  public Refusal at(Position statement) {
    return new Refusal(code, position.line() > 0 ? position : statement, culprit);
  }
}
