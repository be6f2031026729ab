package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.codegen.plan.microkernel.Accumulation;
import dev.polyhedra.codegen.plan.microkernel.MicroKernel;
import dev.polyhedra.codegen.plan.microkernel.Operands;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.scheduler.OpenDependences;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement that suits a {@link MicroKernel} at some site: its sums are independent, and two of
 * the loops that tell them apart share their operands.
 *
 * @param batch the other such loops, in each iteration of which the operands are new
 */
record Product(Workload statement, MicroKernel kernel, List<Integer> batch) {
  /** With fewer iterations than these in a loop, most of a register tile would be idle. */
  private static final double FEWEST_ROWS = 4;

  private static final double FEWEST_COLUMNS = 8;
  private static final double FEWEST_STEPS = 4;

  /** A narrower sum would be widened in each step, where a compiler's own vectors stay narrow. */
  private static final int NARROWEST_SUM = 4;

  /** A vector holds 32 bytes, and two operations start in a cycle, of which two may be fused. */
  private static final double CYCLES_PER_BYTE_AND_OPERATION = 1 / 128.0;

  /** Returns the product of the only statement at a site, if it is one. */
  static @Nullable Product at(Site site, Accumulation update, Preferences preferences) {
    Workload statement = site.heaviest();
    List<Integer> free = new ArrayList<>();
    List<Integer> steps = new ArrayList<>();
    for (int d = 0; d < statement.depth(); d++) {
      if (site.motion(statement, statement.loop(d), List.of()).moves()) {
        if (statement.numbersBlocks(d)) {
          return null; // each block is a product of its own
        }
        (update.summedDimensions().contains(d) ? steps : free).add(d);
      }
    }
    if (free.size() < 2 || steps.isEmpty() || !areIndependent(site, free, steps)) {
      return null;
    }
    Operands operands = operands(statement, update, free, steps, preferences.force());
    Set<Integer> descending = operands == null ? null : directions(site, steps);
    if (operands == null || descending == null) {
      return null;
    }
    free.removeAll(List.of(operands.row(), operands.column()));
    List<Integer> outer = new ArrayList<>();
    for (int d = free.size() - 1; d >= 0 && outer.isEmpty(); d--) {
      if (!operands.columnsFollow(free.get(d))) {
        outer.add(free.remove(d));
      }
    }
    int depth = BlockSizes.steps(preferences.machine(), operands);
    MicroKernel kernel =
        new MicroKernel(operands, outer, steps, descending, depth, preferences.force());
    return new Product(statement, kernel, free);
  }

  /** Returns whether each loop can move by itself, and the free ones are parallel. */
  private static boolean areIndependent(Site site, List<Integer> free, List<Integer> steps) {
    Workload statement = site.heaviest();
    List<Member> loops = new ArrayList<>();
    for (int d : free) {
      loops.add(statement.loop(d));
      if (!site.open().isCoincident(statement.loop(d))) {
        return false;
      }
    }
    for (int d : steps) {
      loops.add(statement.loop(d));
    }
    return InnerLoop.moving(site, loops).size() == loops.size();
  }

  /** Returns the steps that count down, or null if the steps in their order are no legal order. */
  private static @Nullable Set<Integer> directions(Site site, List<Integer> steps) {
    Set<Integer> descending = new HashSet<>();
    OpenDependences open = site.open();
    for (int d : steps) {
      Member member = site.heaviest().loop(d);
      if (!open.respects(member)) {
        descending.add(d);
        member = Members.negation(member);
      }
      if (!open.respects(member)) {
        return null;
      }
      open = open.inside(member);
    }
    return open.isEmpty() ? descending : null;
  }

  /**
   * Chooses the column and then the row, each as near as it can be to the output's last subscript.
   */
  private static @Nullable Operands operands(
      Workload statement,
      Accumulation update,
      List<Integer> free,
      List<Integer> steps,
      boolean force) {
    double depth = 1;
    for (int step : steps) {
      depth *= statement.typicalExtent(step);
    }
    List<Integer> order = innermostFirst(update.output(), free);
    for (int column : order) {
      for (int row : order) {
        boolean pays =
            statement.typicalExtent(row) >= FEWEST_ROWS
                && statement.typicalExtent(column) >= FEWEST_COLUMNS
                && depth >= FEWEST_STEPS
                && update.output().array().element().bytes() >= NARROWEST_SUM;
        Operands operands =
            row != column && (force || pays) ? Operands.of(update, row, column) : null;
        if (operands != null && suit(statement, operands, steps)) {
          return operands;
        }
      }
    }
    return null;
  }

  private static List<Integer> innermostFirst(Access output, List<Integer> dimensions) {
    List<Integer> order = new ArrayList<>();
    for (int k = output.subscripts().size() - 1; k >= 0; k--) {
      for (int d = dimensions.size() - 1; d >= 0; d--) {
        int dimension = dimensions.get(d);
        if (output.subscripts().get(k).involves(dimension) && !order.contains(dimension)) {
          order.add(dimension);
        }
      }
    }
    return order;
  }

  /** Returns whether each step brings new operands, and all lanes take the same inner steps. */
  private static boolean suit(Workload statement, Operands operands, List<Integer> steps) {
    IntegerSet domain = statement.statement().domain().coalesce().removeRedundancies();
    List<List<Constraint>> pieces = domain.constraints();
    for (int step : steps) {
      if (pieces.size() != 1 || !(operands.rowsFollow(step) || operands.columnsFollow(step))) {
        return false;
      }
      for (Constraint constraint : pieces.get(0)) {
        Affine form = constraint.expression();
        if (step != steps.get(0) && form.involves(step) && form.involves(operands.column())) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns whether the columns differ in their steps, as those of a triangular operand do. */
  boolean hasRaggedPanels() {
    for (List<Constraint> piece : statement.statement().domain().constraints()) {
      for (Constraint constraint : piece) {
        Affine form = constraint.expression();
        if (form.involves(kernel.steps().get(0)) && form.involves(kernel.operands().column())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the loop over a dimension. */
  Member loop(int dimension) {
    return Member.of(
        Map.of(statement.name(), kernel.counted(dimension, Affine.dimension(dimension))));
  }

  /** Returns the parallel dimensions, in the order of the loops over their tiles. */
  List<Integer> parallel() {
    List<Integer> parallel = new ArrayList<>(batch);
    parallel.addAll(kernel.outer());
    parallel.addAll(List.of(kernel.operands().row(), kernel.operands().column()));
    return parallel;
  }

  /** Returns the mark, with the plain loops that it stands for. */
  ScheduleNode marked() {
    List<Integer> loops = kernel.loops();
    ScheduleNode node = new Leaf();
    for (int k = loops.size() - 1; k >= 0; k--) {
      Member member =
          loop(loops.get(k))
              .withKind(LoopKind.ATOMIC)
              .withCoincident(!kernel.steps().contains(loops.get(k)));
      node =
          new Band(
              List.of(k == loops.size() - 1 ? member.withExecution(Execution.VECTOR) : member),
              true,
              node);
    }
    return new Mark(kernel.label(), node);
  }

  /** Returns the cycles of one instance on one thread. */
  double cycles() {
    Operands operands = kernel.operands();
    double operations = Math.max(2, operands.operations()) + 16.0 * statement.divisions();
    return operations * operands.widest().bytes() * CYCLES_PER_BYTE_AND_OPERATION;
  }
}
