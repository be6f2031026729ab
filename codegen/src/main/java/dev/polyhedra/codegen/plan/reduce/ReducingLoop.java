package dev.polyhedra.codegen.plan.reduce;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An innermost loop that carries no dependence but those of its reductions. A plan says so by a
 * mark just inside the loop, which then accumulates in variables of its own.
 *
 * @param arrays the names of those that hold the results
 * @param inLanes whether to write vectors out, as no compiler may reorder a floating reduction
 */
public record ReducingLoop(List<String> arrays, boolean inLanes) {
  private static final String IN_LANES = "reduce in lanes into ";
  private static final String PLAIN = "reduce into ";

  /** Returns what a mark says, if it is one of these. */
  public static @Nullable ReducingLoop of(String label) {
    boolean inLanes = label.startsWith(IN_LANES);
    if (!inLanes && !label.startsWith(PLAIN)) {
      return null;
    }
    String names = label.substring((inLanes ? IN_LANES : PLAIN).length());
    return new ReducingLoop(List.of(names.split(" ", -1)), inLanes);
  }

  /** Returns the label of the mark. */
  public String label() {
    return (inLanes ? IN_LANES : PLAIN) + String.join(" ", arrays);
  }
}
