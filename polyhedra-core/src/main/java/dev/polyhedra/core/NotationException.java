package dev.polyhedra.core;

/** Text is not valid in the notation for sets and maps. */
public final class NotationException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final int offset;

  /** Creates the exception for a fault that starts {@code offset} characters into the text. */
  public NotationException(String problem, int offset) {
    super(problem);
    this.offset = offset;
  }

  /** Returns the number of characters before the fault. */
  public int offset() {
    return offset;
  }
}
