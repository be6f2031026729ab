package dev.polyhedra.frontend.ir;

/**
 * Where a statement came from: its position, and the reader's tokens {@code firstToken} to {@code
 * lastToken}, both included. Statements that were lowered from one source statement share one.
 */
public record Origin(Position position, int firstToken, int lastToken) {
  /** The origin of a generated statement. */
  public static final Origin NONE = new Origin(Position.NONE, -1, -1);
}
