package dev.polyhedra.core;

/** No affine schedule was found that orders all pairs that must be ordered, as on a cycle. */
public final class NoScheduleException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception with a message that names the statements. */
  public NoScheduleException(String message) {
    super(message);
  }
}
