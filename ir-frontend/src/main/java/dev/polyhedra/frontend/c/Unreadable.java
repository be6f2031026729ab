package dev.polyhedra.frontend.c;

/** The reader cannot go on with a declaration: it is wrong, or in a dialect that is unknown. */
final class Unreadable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int token;
  final String problem;

  Unreadable(int token, String problem) {
    super(problem, null, false, false);
    this.token = token;
    this.problem = problem;
  }
}
