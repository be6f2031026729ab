package dev.polyhedra.core.legality;

import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.sets.IntegerMap;
import org.jspecify.annotations.Nullable;

/** A schedule may change the program's result. The message shows instances for which it does. */
public final class LegalityException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * A dependence that is not respected.
   *
   * @param fault what the tree does wrong, in words
   * @param pairs some of the pairs that it gets wrong
   */
  public record Breach(String fault, Dependence dependence, IntegerMap pairs) {}

  private final transient @Nullable Breach breach;

  LegalityException(String message) {
    super(message);
    this.breach = null;
  }

  LegalityException(String fault, Dependence dependence, IntegerMap pairs) {
    super(fault + ": " + new Dependence(dependence.kind(), dependence.array(), pairs.sample()));
    this.breach = new Breach(fault, dependence, pairs);
  }

  /** Returns the broken dependence, or null if the tree does not run each instance once. */
  public @Nullable Breach breach() {
    return breach;
  }
}
