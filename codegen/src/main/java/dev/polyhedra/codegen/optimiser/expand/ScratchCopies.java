package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.optimiser.Rewrite;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Preferences;
import org.jspecify.annotations.Nullable;

/** The rewrite that gives iterations their own scratch storage, by {@link Privatisation}. */
public final class ScratchCopies implements Rewrite {
  @Override
  public String name() {
    return "privatisation";
  }

  @Override
  public @Nullable Variant apply(Variant variant, Preferences preferences) {
    Privatisation privatisation = new Privatisation(variant.scop(), variant.dependences());
    if (privatisation.isEmpty()) {
      return null;
    }
    Variant copied = variant.rewritten(privatisation.scop(), "scratch copied");
    return copied.suggesting(privatisation.keepingLoops(copied.scop(), copied.dependences()));
  }
}
