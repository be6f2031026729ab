package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;

/** The strategy that splits each {@link Elimination} among the scheduler's bands into blocks. */
public final class BlockedUpdates implements Strategy {
  /** In a smaller matrix, the blocks on the diagonal hold nearly all of the work. */
  private static final int LEAST_STEPS = 80;

  @Override
  public String name() {
    return "splitting at the diagonal";
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    boolean possible = false;
    for (Workload statement : variant.statements()) {
      possible |= statement.depth() >= 3 && Sums.updated(statement.statement()) != null;
    }
    return possible ? new Walk(variant, preferences).proposals() : List.of();
  }

  /** Copies the scheduler's tree, with the blocks in the place of each elimination. */
  private static final class Walk {
    private final Variant variant;
    private final Preferences preferences;
    private final Splitter splitter;
    private final List<Piece> pieces = new ArrayList<>();
    private boolean found;

    Walk(Variant variant, Preferences preferences) {
      this.variant = variant;
      this.preferences = preferences;
      this.splitter = new Splitter(variant.scop());
    }

    List<Proposal> proposals() {
      Site root = new Planner(variant, preferences).root();
      ScheduleNode tree = copy(root, variant.bands().root());
      if (!found) {
        return List.of();
      }
      Scop scop = splitter.scop(pieces, variant.scop().schedule().root());
      Variant split = variant.rewritten(scop, pieces, "split into blocks").needing(LEAST_STEPS);
      Schedule bands = new Schedule(scop.schedule().domain(), tree);
      return List.of(Planner.propose(split, bands, preferences));
    }

    private ScheduleNode copy(Site site, ScheduleNode node) {
      int start = pieces.size();
      if (node instanceof Sequence sequence) {
        List<Filter> children = new ArrayList<>();
        for (Filter filter : sequence.children()) {
          Site part = site.among(Trees.names(filter));
          if (!part.statements().isEmpty()) {
            int first = pieces.size();
            ScheduleNode child = copy(part, filter.child());
            children.add(Trees.filter(pieces.subList(first, pieces.size()), child));
          }
        }
        return Trees.sequence(children);
      }
      List<Piece> whole = new ArrayList<>();
      for (Workload statement : site.statements()) {
        whole.add(Piece.whole(statement.statement()));
      }
      if (!(node instanceof Band band) || site.heaviest().depth() < 3) {
        pieces.addAll(whole);
        return Trees.of(whole, node);
      }
      Elimination elimination =
          Elimination.of(site, band, variant.dependences(), preferences.force());
      if (elimination == null) {
        ScheduleNode child = copy(site.inside(band.members()), band.child());
        List<Piece> inside = pieces.subList(start, pieces.size());
        return new Band(Trees.of(inside, band.members()), band.permutable(), child);
      }
      found = true;
      return elimination.split(whole, splitter, pieces);
    }
  }
}
