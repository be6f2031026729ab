package dev.polyhedra.core;

/** A least or greatest point was asked of a set that has none. */
public final class UnboundedException extends ArithmeticException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception. */
  public UnboundedException() {
    this("the optimum is unbounded");
  }

  /** Creates the exception with a message that names the set. */
  public UnboundedException(String message) {
    super(message);
  }
}
