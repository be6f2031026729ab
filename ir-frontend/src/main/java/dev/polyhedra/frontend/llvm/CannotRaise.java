package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.llvm.syntax.Instruction;

/** A function has control flow that the IR cannot hold. The message is a phrase for the user. */
final class CannotRaise extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final transient Instruction culprit;
  final String problem;

  CannotRaise(Instruction culprit, String problem) {
    super(problem, null, false, false);
    this.culprit = culprit;
    this.problem = problem;
  }
}
