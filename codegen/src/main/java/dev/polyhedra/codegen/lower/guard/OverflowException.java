package dev.polyhedra.codegen.lower.guard;

/** A generated computation might not fit its type, within the limits set on the parameters. */
public final class OverflowException extends RuntimeException {
  /** What the user is told. */
  public static final String MESSAGE =
      "the new loops or their guard would need numbers of more than 64 bits";

  private static final long serialVersionUID = 1L;

  /** Makes the exception. */
  public OverflowException() {
    super(MESSAGE);
  }
}
