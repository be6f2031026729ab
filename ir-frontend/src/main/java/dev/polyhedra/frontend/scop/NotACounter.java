package dev.polyhedra.frontend.scop;

import dev.polyhedra.frontend.ir.Variable;

/**
 * A variable that was taken for a counter has no affine value somewhere, and must count as data.
 */
final class NotACounter extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Variable variable;

  NotACounter(Variable variable) {
    super(null, null, false, false);
    this.variable = variable;
  }

  Variable variable() {
    return variable;
  }
}
