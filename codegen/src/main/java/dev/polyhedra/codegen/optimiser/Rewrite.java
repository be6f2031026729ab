package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Preferences;
import org.jspecify.annotations.Nullable;

/** A change to a SCoP that keeps its effect, and may allow a better plan. */
public interface Rewrite {
  /** Returns what messages call it, such as {@code privatisation}. */
  String name();

  /** Returns whether its result is never worse, so that what it came from need not be planned. */
  default boolean supersedes() {
    return false;
  }

  /** Returns the {@link Variant#rewritten} SCoP, or null, and soon, if there is nothing to do. */
  @Nullable Variant apply(Variant variant, Preferences preferences);
}
