package dev.polyhedra.codegen.optimiser.reduction;

import dev.polyhedra.codegen.optimiser.model.Motion;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.reduce.Update;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.scheduler.OpenDependences;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop of a variant's own order, and what the order of its {@link Update}s means to it. */
final class WrittenLoop {
  /** The most results that each block of a loop gets copies of. */
  private static final double MOST_RESULTS = 256;

  private final Variant variant;
  private final Band band;
  private final List<Member> around;
  private final List<Workload> statements;
  private final List<Update> updates = new ArrayList<>();
  private @Nullable List<Reduction> reductions;

  private WrittenLoop(Variant variant, Band band, List<Member> around, List<Update> candidates) {
    this.variant = variant;
    this.band = band;
    this.around = around;
    this.statements = Workload.among(variant.statements(), member().values().keySet());
    for (Update update : candidates) {
      if (member().values().containsKey(update.statement().name())) {
        updates.add(update);
      }
    }
  }

  /**
   * Returns the updates that may be reordered: those of integers, and perhaps the floating ones.
   */
  static List<Update> updates(Variant variant, boolean floating) {
    List<Update> updates = new ArrayList<>();
    for (Workload statement : variant.statements()) {
      updates.addAll(Update.all(statement.statement(), floating));
    }
    return updates;
  }

  /** Returns the outermost loops of a variant that hold some of its {@link #updates}. */
  static List<WrittenLoop> outermost(Variant variant, boolean floating) {
    List<Update> updates = updates(variant, floating);
    return below(variant, variant.scop().schedule().root(), List.of(), updates);
  }

  private static List<WrittenLoop> below(
      Variant variant, ScheduleNode node, List<Member> around, List<Update> updates) {
    List<WrittenLoop> loops = new ArrayList<>();
    if (node instanceof Sequence sequence) {
      for (Filter filter : sequence.children()) {
        loops.addAll(below(variant, filter.child(), around, updates));
      }
    } else if (node instanceof Band band) {
      WrittenLoop loop = updates.isEmpty() ? null : of(variant, band, around, updates);
      if (loop != null && loop.holdsUpdates()) {
        loops.add(loop);
      }
    }
    return loops;
  }

  /** Returns null if the band is not just the next of its dimensions. */
  static @Nullable WrittenLoop of(
      Variant variant, Band band, List<Member> around, List<Update> updates) {
    if (band.members().size() != 1) {
      return null;
    }
    Affine own = Affine.dimension(around.size());
    for (Affine value : band.members().get(0).values().values()) {
      if (!value.equals(own) && !value.equals(own.negate())) {
        return null;
      }
    }
    return new WrittenLoop(variant, band, around, updates);
  }

  boolean holdsUpdates() {
    return !updates.isEmpty();
  }

  List<WrittenLoop> inner() {
    List<Member> loops = new ArrayList<>(around);
    loops.add(member());
    return below(variant, band.child(), loops, updates);
  }

  Member member() {
    return band.members().get(0);
  }

  ScheduleNode body() {
    return band.child();
  }

  /** Names the loop in a way that partial results for it do not change. */
  String key() {
    return member().values().keySet() + " " + dimension();
  }

  int dimension() {
    return around.size();
  }

  Workload heaviest() {
    return Workload.heaviest(statements);
  }

  boolean isInnermost() {
    for (Workload statement : statements) {
      if (statement.depth() > dimension() + 1) {
        return false;
      }
    }
    return true;
  }

  /** Returns a guess at the number of iterations. */
  double length() {
    return heaviest().typicalExtent(dimension());
  }

  /** Returns a guess at the operations in one iteration. */
  double work() {
    Workload statement = heaviest();
    double work = statement.effort() * statement.typicalTrips();
    for (int d = dimension() + 1; d < statement.depth(); d++) {
      work *= statement.typicalExtent(d);
    }
    return work;
  }

  /** Returns whether the loops around it only repeat it on the same data, as those over time do. */
  boolean isOnlyRepeated() {
    for (Access access : heaviest().statement().accesses()) {
      for (Affine subscript : access.subscripts()) {
        for (int d = 0; d < dimension(); d++) {
          if (subscript.involves(d) && !access.isTemporary()) {
            return false;
          }
        }
      }
    }
    return true;
  }

  /** Returns whether this loop goes along the rows of an array, and the innermost one across. */
  boolean wantsToBeInner() {
    Workload statement = heaviest();
    for (Access access : statement.statement().accesses()) {
      if (Motion.along(statement, dimension()).stride(access) == Motion.Stride.SHORT
          && Motion.along(statement, statement.depth() - 1).stride(access) == Motion.Stride.LONG) {
        return true;
      }
    }
    return false;
  }

  /** Returns its reductions, but for those into so many elements that copies would be dear. */
  List<Reduction> reductions() {
    if (reductions == null) {
      List<Statement> all = Workload.statements(statements);
      List<Update> narrow = new ArrayList<>();
      for (Update update : updates) {
        if (results(update) <= MOST_RESULTS) {
          narrow.add(update);
        }
      }
      reductions = Reduction.of(all, narrow, dimension(), variant.scop().context());
    }
    return reductions;
  }

  /** Returns how many elements the loops within this one move an update over. */
  private double results(Update update) {
    Workload statement = Workload.among(statements, List.of(update.statement().name())).get(0);
    double results = 1;
    for (int d = dimension() + 1; d < statement.depth(); d++) {
      if (Motion.along(statement, d).stride(update.write()) != Motion.Stride.NONE) {
        results *= statement.typicalExtent(d);
      }
    }
    return results;
  }

  /** Returns the names of the arrays that its reductions go into. */
  List<String> reducedArrays() {
    List<String> names = new ArrayList<>();
    for (Reduction reduction : reductions()) {
      if (!names.contains(reduction.array().name())) {
        names.add(reduction.array().name());
      }
    }
    return names;
  }

  boolean reducesReals() {
    for (Reduction reduction : reductions()) {
      if (reduction.array().element().isFloating()) {
        return true;
      }
    }
    return false;
  }

  boolean isParallel() {
    return isParallelWithout(List.of());
  }

  /** Returns whether reductions, and nothing else, keep its iterations in order. */
  boolean onlyReduces() {
    return !reductions().isEmpty() && isParallelWithout(reducedArrays());
  }

  private boolean isParallelWithout(List<String> arrays) {
    OpenDependences open =
        OpenDependences.of(variant.without(arrays)).among(Workload.names(statements));
    for (Member outer : around) {
      open = open.inside(outer);
    }
    return open.isCoincident(member());
  }

  /** Returns whether all iterations may make all of the loads, and make the same stores. */
  boolean fitsLanes() {
    for (Workload workload : statements) {
      Statement statement = workload.statement();
      for (Access access : statement.accesses()) {
        if (statement.holdsLoop() || !(isReduced(statement, access) || isSure(statement, access))) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean isReduced(Statement statement, Access access) {
    for (Reduction reduction : reductions()) {
      if (reduction.owns(statement, access)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSure(Statement statement, Access access) {
    for (Access other : statement.accesses()) {
      boolean stands =
          other.address().equals(access.address())
              || (access.isRead() && Update.isSameElement(access, other));
      if (stands && Accesses.isAlwaysMade(other, statement)) {
        return true;
      }
    }
    return false;
  }
}
