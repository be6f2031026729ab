package dev.polyhedra.frontend.interpreter;

/** The program did something that has no meaning, or that the interpreter cannot do. */
public final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Fault(String message) {
    super(message);
  }
}
