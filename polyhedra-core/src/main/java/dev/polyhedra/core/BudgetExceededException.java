package dev.polyhedra.core;

/** The {@link Budget} ran out. The operands of the interrupted operation stay usable. */
public final class BudgetExceededException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BudgetExceededException() {
    super("the step budget ran out");
  }
}
