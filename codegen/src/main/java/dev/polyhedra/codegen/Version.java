package dev.polyhedra.codegen;

import dev.polyhedra.codegen.pipeline.function.Outcome;
import java.util.List;

/**
 * What came of an {@linkplain Options#withAssumptions assumption} for a nest, or for loops inside
 * it. Immutable.
 */
public final class Version {
  private final Outcome.Version version;

  Version(Outcome.Version version) {
    this.version = version;
  }

  /** Returns the line of the first loop that the version stands for. */
  public int line() {
    return version.line();
  }

  /** Returns as much as bears on those loops, as the trace says it: {@code n = 6, m = 3}. */
  public String assumption() {
    return version.assumed().toString();
  }

  /** Returns the names in that. */
  public List<String> names() {
    return List.copyOf(version.assumed().names());
  }

  /** Returns whether there is a version. */
  public boolean made() {
    return version.made();
  }

  /** Returns what was done, in short phrases; or why there is no version. */
  public List<String> notes() {
    return List.copyOf(version.notes());
  }

  @Override
  public String toString() {
    return assumption() + ": " + notes();
  }
}
