package dev.polyhedra.core;

/** The operands of an operation do not lie in the spaces that it needs. */
public final class SpaceMismatchException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception with a message that names both spaces. */
  public SpaceMismatchException(String message) {
    super(message);
  }
}
