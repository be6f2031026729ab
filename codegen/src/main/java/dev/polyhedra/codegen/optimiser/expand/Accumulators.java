package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.optimiser.Rewrite;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import org.jspecify.annotations.Nullable;

/** The rewrite that keeps each accumulator in its {@link Destination}, if it has one. */
public final class Accumulators implements Rewrite {
  @Override
  public String name() {
    return "placing accumulators";
  }

  @Override
  public boolean supersedes() {
    return true;
  }

  @Override
  public @Nullable Variant apply(Variant variant, Preferences preferences) {
    Scop scop = variant.scop();
    for (ScopArray array : variant.scop().arrays()) {
      // With fewer subscripts, all of its copies take no more than a row.
      if (array.kind() == ScopArray.Kind.TEMPORARY && array.tuple().size() > 1) {
        scop = new Destination(scop, array).moved();
      }
    }
    return scop.arrays().size() == variant.scop().arrays().size()
        ? null
        : variant.rewritten(scop, "sums kept in place");
  }
}
