package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.scop.Refusal;

/** An expression has no piecewise affine value. What that costs depends on where it stands. */
public final class NotAffine extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Expr culprit;
  private final Why why;

  /** What is wrong with the culprit. */
  public enum Why {
    /** It is loaded, or computed from data by the nest. */
    DATA,
    /** It is a pointer that is loaded, or that the nest changes in a way that is not followed. */
    POINTER,
    OPERATION
  }

  public NotAffine(Expr culprit, Why why) {
    super(null, null, false, false);
    this.culprit = culprit;
    this.why = why;
  }

  public Refused inBound() {
    return new Refused(
        why == Why.OPERATION ? Refusal.Code.NON_AFFINE_BOUND : Refusal.Code.DATA_DEPENDENT_BOUND,
        ExprPrinter.brief(culprit));
  }

  public Refused inSubscript() {
    return new Refused(
        why == Why.POINTER ? Refusal.Code.VARYING_POINTER : Refusal.Code.NON_AFFINE_SUBSCRIPT,
        ExprPrinter.brief(culprit));
  }
}
