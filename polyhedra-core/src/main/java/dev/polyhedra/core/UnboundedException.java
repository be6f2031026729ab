package dev.polyhedra.core;

/** A least or greatest point was asked of a set that has none. */
public final class UnboundedException extends ArithmeticException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception. */
  public UnboundedException() {
    super("the optimum is unbounded");
  }
}
