package dev.polyhedra.codegen.optimiser.strip;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.expand.Privatisation.Scratch;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the loops of a program's own order that should run in strips. */
final class Search {
  /**
   * One such loop.
   *
   * @param depth the number of loops around it
   * @param columns null, unless the loop is serial and the strips go across its columns
   */
  record Found(Set<String> statements, int depth, Lanes lanes, @Nullable Columns columns) {}

  private final Site root;
  private final @Nullable Columns packed;
  private final List<Found> found;
  private final Set<Scratch> scratch = new LinkedHashSet<>();

  /** {@code packed} are the columns for which the variant has panels, if it has. */
  Search(Variant variant, Preferences preferences, @Nullable Columns packed) {
    this(new Planner(variant, preferences).root(), variant.scop().schedule().root(), packed);
  }

  /** Searches for some statements, as if the tree had no others. */
  Search(Site root, ScheduleNode tree, @Nullable Columns packed) {
    this.packed = packed;
    this.root = root;
    this.found = search(root.statements(), List.of(), tree);
    for (Found loop : found) {
      if (loop.columns() == null) {
        addScratch(loop);
      }
    }
  }

  List<Found> found() {
    return found;
  }

  /** Returns the arrays with whose copies there would be more strips, or faster ones. */
  List<Scratch> scratch() {
    return List.copyOf(scratch);
  }

  /** Subscripts are looked at first: most nests are ruled out before any dependence is. */
  private List<Found> search(List<Workload> statements, List<Member> around, ScheduleNode node) {
    List<Found> inside = new ArrayList<>();
    if (node instanceof Sequence sequence) {
      for (Filter filter : sequence.children()) {
        inside.addAll(
            search(Workload.among(statements, Trees.names(filter)), around, filter.child()));
      }
    }
    if (!(node instanceof Band band) || statements.isEmpty()) {
      return inside;
    }
    Member loop = band.members().get(0);
    Found tiled = acrossColumns(statements, around, loop);
    if (tiled != null) {
      return List.of(tiled);
    }
    List<Member> deeper = new ArrayList<>(around);
    deeper.add(loop);
    inside = search(statements, deeper, band.child());
    Lanes lanes = along(statements, around.size());
    boolean isWanted = Chains.wantStrips(lanes) && beats(lanes, inside);
    Set<String> names = Workload.names(statements);
    return isWanted
            && root.among(names).inside(around).open().isCoincident(loop)
            && LaneCode.fitLanes(statements)
        ? List.of(new Found(names, around.size(), lanes, null))
        : inside;
  }

  /** Returns statements with lanes along the same one of their loops. */
  static Lanes along(List<Workload> statements, int dimension) {
    Map<String, Integer> dimensions = new HashMap<>();
    for (Workload statement : statements) {
      dimensions.put(statement.name(), dimension);
    }
    return new Lanes(statements, dimensions);
  }

  /** Of equally good loops the inner one wins, which leaves the outer one to the threads. */
  private static boolean beats(Lanes lanes, List<Found> inside) {
    Workload heaviest = Workload.heaviest(lanes.deepest());
    for (Found rival : inside) {
      if (rival.statements().contains(heaviest.name())) {
        return lanes.cycles(heaviest) < rival.lanes().cycles(heaviest);
      }
    }
    return true;
  }

  private @Nullable Found acrossColumns(
      List<Workload> statements, List<Member> around, Member loop) {
    if (packed == null && !Columns.mayBeIn(statements, around.size())) {
      return null;
    }
    Site site = root.among(Workload.names(statements)).inside(around);
    Columns known = packed == null ? null : packed.in(site, loop);
    for (Columns columns :
        known == null ? Columns.candidates(site, loop, around.size()) : List.of(known)) {
      if (columns.canBeTiled() && LaneCode.fitLanes(columns.lanes().statements())) {
        return new Found(site.names(), around.size(), columns.lanes(), columns);
      }
      scratch.addAll(columns.scratch());
    }
    return null;
  }

  /**
   * A row that one loop scatters for another to gather, in each step of an outer one, is scratch.
   */
  private void addScratch(Found loop) {
    List<Workload> deepest = loop.lanes().deepest();
    for (Workload writer : deepest) {
      for (Access write : writer.accesses()) {
        if (write.isWrite()
            && Strides.isScattered(write, loop.depth())
            && write.moves(writer.depth() - 1)
            && isRepeated(write, loop.depth())
            && isReadByAnother(write, writer, deepest)) {
          scratch.add(new Scratch(write.array().name(), writer.name(), loop.depth() + 1));
        }
      }
    }
  }

  private static boolean isRepeated(Access access, int loops) {
    for (int d = 0; d < loops; d++) {
      if (!access.moves(d)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isReadByAnother(Access write, Workload writer, List<Workload> statements) {
    for (Workload statement : statements) {
      for (Access access : statement.accesses()) {
        if (!statement.name().equals(writer.name()) && access.isTo(write.array())) {
          return true;
        }
      }
    }
    return false;
  }
}
