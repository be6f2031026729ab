package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Iterations at which the model would be wrong.
 *
 * @param assumption says that there are none, in the user's terms
 * @param varies whether the value at fault changes from one iteration to another
 * @param overflow if not null, only those of the iterations count at which this happens
 */
public record Hazard(
    String assumption, Formula where, int depth, boolean varies, @Nullable Overflow overflow)
    implements Incident {
  /** A value that is not affine leaves the range of a type. */
  public record Overflow(Sum value, Type type) {}

  /** Makes a hazard for which all of the iterations count. */
  public Hazard(String assumption, Formula where, int depth, boolean varies) {
    this(assumption, where, depth, varies, null);
  }
}
