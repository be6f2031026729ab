package dev.polyhedra.core.transform;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A step or a tree was refused, because it could change the program's result. */
public final class IllegalScheduleException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Violation violation;

  IllegalScheduleException(String message, @Nullable Violation violation) {
    super(message);
    this.violation = violation;
  }

  /**
   * Returns the broken dependence and a pair of instances. A refused step of a checked schedule
   * always has one. A tree that drops, repeats or adds an instance has none: the message names it.
   */
  public Optional<Violation> violation() {
    return Optional.ofNullable(violation);
  }
}
