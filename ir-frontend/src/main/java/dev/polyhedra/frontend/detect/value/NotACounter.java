package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.frontend.ir.Variable;

/**
 * A variable that was taken for a counter has no affine value somewhere, and must count as data.
 */
public final class NotACounter extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Variable variable;

  public NotACounter(Variable variable) {
    super(null, null, false, false);
    this.variable = variable;
  }

  public Variable variable() {
    return variable;
  }
}
