package dev.polyhedra.frontend.c.typing;

/** The reader cannot go on with a declaration: it is wrong, or in a dialect that is unknown. */
public final class Unreadable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public final int token;
  public final String problem;

  public Unreadable(int token, String problem) {
    super(problem, null, false, false);
    this.token = token;
    this.problem = problem;
  }
}
