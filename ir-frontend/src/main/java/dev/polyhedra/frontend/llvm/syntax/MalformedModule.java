package dev.polyhedra.frontend.llvm.syntax;

import dev.polyhedra.frontend.ir.Position;

/** The text is not a module that can be read. The message starts with the position. */
public final class MalformedModule extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String problem;

  MalformedModule(Position position, String problem) {
    super(position + ": " + problem, null, false, false);

    this.problem = problem;
  }

  /** Returns the message without the position. */
  public String problem() {
    return problem;
  }
}
