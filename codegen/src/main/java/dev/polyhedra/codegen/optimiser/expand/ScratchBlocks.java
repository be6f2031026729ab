package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.optimiser.Rewrite;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Loop;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rewrite that runs a {@link Scratchpad} in blocks. Threads share these, and within one the
 * scheduler is free, so the temporaries take one block for each thread.
 */
public final class ScratchBlocks implements Rewrite {
  /** Shorter loops fill no vector, which is what the blocks are for. */
  private static final int LEAST_STEPS = 4;

  @Override
  public String name() {
    return "blocking scratch storage";
  }

  @Override
  public boolean supersedes() {
    return true;
  }

  @Override
  public @Nullable Variant apply(Variant variant, Preferences preferences) {
    Scop scop = variant.scop();
    Splitter splitter = new Splitter(scop);
    List<Piece> pieces = Piece.whole(scop.statements());
    IdentityHashMap<Band, ScheduleNode> blocked = new IdentityHashMap<>();
    Map<String, Integer> depths = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (Workload statement : variant.statements()) {
      Scratchpad pad =
          !taken.contains(statement.name()) && sumsWithTemporary(statement)
              ? Scratchpad.of(statement, variant, preferences.machine())
              : null;
      if (pad != null && Collections.disjoint(taken, pad.loops().get(0).statements())) {
        taken.addAll(pad.loops().get(0).statements());
        blocked.put(pad.loops().get(0).band(), split(pad, splitter, pieces));
        for (String name : pad.parts().get(1)) {
          depths.put(name, pad.depth());
        }
      }
    }
    if (blocked.isEmpty()) {
      return null;
    }
    Scop asWritten = splitter.scop(pieces, scop.schedule().root());
    // A forall promises for all of its iterations, which only the old order shows.
    Variant result =
        variant
            .rewritten(asWritten, pieces, "scratch in blocks")
            .reordered(Trees.of(pieces, scop.schedule().root(), blocked))
            .needing(LEAST_STEPS);
    return result.withBands(new KeptLoops(result.scop(), result.dependences(), depths).schedule());
  }

  private static boolean sumsWithTemporary(Workload statement) {
    Access sum = statement.depth() < 3 ? null : Sums.updated(statement.statement());
    if (sum == null || !Sums.isSum(sum, statement.statement())) {
      return false;
    }
    for (Access access : statement.accesses()) {
      if (access.isTemporary() && access.subscripts().size() > 1) {
        return true;
      }
    }
    return false;
  }

  /** Replaces the scratchpad's pieces in the list, and returns the tree for its first loop. */
  private static ScheduleNode split(Scratchpad pad, Splitter splitter, List<Piece> pieces) {
    List<Loop> loops = pad.loops();
    int whole = loops.size() - pad.sizes().size();
    int first = loops.get(whole).depth() - 1;
    List<Piece> own = Piece.of(pad.parts().get(1), pieces);
    for (int b = 0; b < pad.sizes().size(); b++) {
      own = Splitter.inBlocks(own, first + b, loops.get(whole + b).member(), pad.sizes().get(b));
    }
    for (int b = 0; b < pad.sizes().size(); b++) {
      splitter.narrow(own, first + b, loops.get(whole + b).member(), pad.sizes().get(b));
    }
    for (int p = 0; p < pieces.size(); p++) {
      List<Piece> blocked = Piece.of(List.of(pieces.get(p).source()), own);
      pieces.set(p, blocked.isEmpty() ? pieces.get(p) : blocked.get(0));
    }
    ScheduleNode blocks = Trees.of(own, loops.get(whole).band());
    for (int d = pad.depth() - 1; d >= loops.get(0).depth() - 1; d--) {
      blocks = Trees.loop(own, d, blocks);
    }
    List<Filter> parts = new ArrayList<>();
    for (Set<String> names : pad.parts()) {
      List<Piece> part = Piece.of(names, pieces);
      if (!part.isEmpty()) {
        boolean isOwn = names.equals(pad.parts().get(1));
        parts.add(Trees.filter(part, isOwn ? blocks : Trees.of(part, loops.get(0).band())));
      }
    }
    return Trees.sequence(parts);
  }
}
