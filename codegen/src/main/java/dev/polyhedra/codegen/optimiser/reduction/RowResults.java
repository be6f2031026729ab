package dev.polyhedra.codegen.optimiser.reduction;

import dev.polyhedra.codegen.optimiser.Rewrite;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rewrite for reductions in nests that need another order than {@link Reductions} keeps. Each
 * iteration of an outer loop gets its own partial result. So the loops may be interchanged, and the
 * running best of a table of scores no longer stands in the way of a wavefront.
 */
public final class RowResults implements Rewrite {
  @Override
  public String name() {
    return "splitting reductions";
  }

  @Override
  public @Nullable Variant apply(Variant variant, Preferences preferences) {
    List<WrittenLoop> chosen = choose(WrittenLoop.outermost(variant, preferences.reassociate()));
    Scop scop = variant.scop();
    String note = Reductions.PARTIAL;
    for (WrittenLoop loop : chosen) {
      note = loop.reducesReals() ? Plan.REASSOCIATED : note;
      for (Reduction reduction : loop.reductions()) {
        scop = PartialResults.of(scop, reduction, loop.dimension(), 1);
      }
    }
    return chosen.isEmpty() ? null : variant.withTermsReordered(scop, note);
  }

  private static List<WrittenLoop> choose(List<WrittenLoop> loops) {
    List<WrittenLoop> chosen = new ArrayList<>();
    for (WrittenLoop loop : loops) {
      if (loop.isInnermost()) {
        continue;
      }
      if (loop.reductions().isEmpty()) {
        List<WrittenLoop> inner = choose(loop.inner());
        chosen.addAll(inner.isEmpty() || loop.isParallel() ? List.of() : inner);
      } else if (loop.wantsToBeInner() || Reductions.toBlock(List.of(loop), false).isEmpty()) {
        chosen.add(loop);
      }
    }
    return chosen;
  }
}
