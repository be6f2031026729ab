package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.frontend.scop.Scop;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The strategy that runs a {@link PivotSweep} in {@link SweepBlocks}, or step by step if its steps
 * exchange more than can be copied.
 */
public final class BlockedSweeps implements Strategy {
  /** In a smaller matrix, the blocks of the pivots hold nearly all of the work. */
  private static final int LEAST_STEPS = 72;

  @Override
  public String name() {
    return "splitting at the pivots";
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    PivotSweep sweep =
        PivotSweep.around(Workload.heaviest(variant.statements()).statement(), variant.scop());
    if (sweep == null) {
      return List.of();
    }
    SweepBlocks blocks = new SweepBlocks(variant.scop(), sweep);
    if (blocks.claim().fault().isPresent()) {
      return List.of(stepByStep(variant, sweep, preferences));
    }
    Variant split = variant.rewritten(blocks.claim(), "pivots copied, split into blocks");
    return List.of(plan(split.needing(LEAST_STEPS), blocks.depths(), preferences));
  }

  /** Splits each step at its pivots. The four quarters between them are parallel in both loops. */
  private static Proposal stepByStep(Variant variant, PivotSweep sweep, Preferences preferences) {
    Scop scop = variant.scop();
    Splitter splitter = new Splitter(scop);
    List<Piece> pieces = sweep.loop().inside(scop);
    for (PivotSweep.Axis axis : sweep.axes()) {
      pieces = axis.pivoted() ? splitter.cut(pieces, axis.place(), sweep.loop().member()) : pieces;
    }
    Map<String, Integer> depths = new HashMap<>();
    for (Piece piece : pieces) {
      depths.put(piece.name(), sweep.loop().depth());
    }
    pieces.addAll(sweep.loop().outside(scop));
    Scop split = splitter.scop(pieces, scop.schedule().root());
    return plan(variant.rewritten(split, pieces, "split at the pivots"), depths, preferences);
  }

  private static Proposal plan(Variant split, Map<String, Integer> kept, Preferences preferences) {
    Schedule bands = new KeptLoops(split.scop(), split.dependences(), kept).schedule();
    return Planner.propose(split, bands, preferences);
  }
}
