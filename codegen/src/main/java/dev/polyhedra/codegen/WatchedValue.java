package dev.polyhedra.codegen;

import dev.polyhedra.codegen.pipeline.function.Outcome;

/** A value that would change what can be done with a nest, or with loops inside it. Immutable. */
public final class WatchedValue {
  private final Outcome.Watched value;

  WatchedValue(Outcome.Watched value) {
    this.value = value;
  }

  /** Returns the line of the first loop that waits for the value. */
  public int line() {
    return value.line();
  }

  /** Returns its name, as an {@linkplain Options#withAssumptions assumption} spells it. */
  public String name() {
    return value.name();
  }

  /**
   * Returns {@code small size}, {@code row length}, {@code stride}, {@code step}, {@code distance},
   * {@code modulus} or {@code flag}. More may be added.
   */
  public String role() {
    return value.role().toString();
  }

  @Override
  public String toString() {
    return name() + " (" + role() + ")";
  }
}
