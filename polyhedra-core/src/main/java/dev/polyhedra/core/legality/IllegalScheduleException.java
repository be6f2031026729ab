package dev.polyhedra.core.legality;

/** A schedule may change the program's result. The message shows instances for which it does. */
public final class IllegalScheduleException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  IllegalScheduleException(String message) {
    super(message);
  }
}
