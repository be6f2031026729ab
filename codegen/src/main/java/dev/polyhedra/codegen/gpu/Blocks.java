package dev.polyhedra.codegen.gpu;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.ir.BlockShape;
import java.util.ArrayList;
import java.util.List;

/**
 * Divides one launch among blocks and threads, and gives it the form of a {@link MappedKernel}.
 *
 * <p>The parallel loops are split into digits. Within them the scheduler orders what is left, and
 * the threads' digits then sink below its loops, so that a block steps through those together and
 * can stage what each step needs:
 *
 * <pre>
 * i, j               floor(i/128), floor(j/128)
 *   S          =&gt;      i mod 16, j mod 16; copies: S
 *   k: T               floor(k/16)
 *                        i mod 16, j mod 16; k mod 16; copies: T
 * </pre>
 */
final class Blocks {
  private final HostStep.Launch launch;
  private final Shapes shapes;
  private final List<Member> blocks = new ArrayList<>();
  private final List<Member> threads = new ArrayList<>();
  private final List<Member> copies = new ArrayList<>();

  /** {@code start} is where the first tile along x starts. */
  Blocks(HostStep.Launch launch, int start) {
    this.launch = launch;
    this.shapes = new Shapes(launch);
    List<Member> axes = launch.axes();
    for (int axis = 2; axis >= 0; axis--) {
      boolean hasLoop = axis < axes.size();
      Member loop =
          hasLoop
              ? axes.get(axes.size() - 1 - axis)
              : Members.of(launch.nest().names(), Affine.ZERO);
      loop = hasLoop && axis == 0 ? Members.less(loop, start) : loop;
      if (hasLoop || axis == 0) {
        blocks.add(Members.quotient(loop, shapes.tile(axis)));
      }
      if (axis == 0 || shapes.block().along(axis) > 1 || !threads.isEmpty()) {
        threads.add(Members.remainder(loop, shapes.threads(axis)));
      }
      if (shapes.copies(axis) > 1) {
        Member inTile = Members.remainder(loop, shapes.tile(axis));
        copies.add(Members.quotient(inTile, shapes.threads(axis)).withKind(LoopKind.UNROLL));
      }
    }
  }

  MappedKernel kernel(String label) {
    Nest nest = launch.nest();
    Nest inside = nest.inside(launch.axes());
    ScheduleNode body = together(inside, inside.rest().schedule(Fusion.SMART));
    KernelCost cost = Costs.of(nest, launch.axes(), shapes.copies(0) * shapes.copies(1));
    return new MappedKernel(
        label, List.copyOf(nest.names()), shapes.block(), blocks, body, false, cost);
  }

  /** Returns a phrase for the user. */
  String note() {
    if (launch.axes().isEmpty()) {
      return "serial code in one thread";
    }
    BlockShape block = shapes.block();
    String rows = block.y() * block.z() == 1 ? "" : "x" + block.y();
    String note = block.x() + rows + (block.z() == 1 ? "" : "x" + block.z()) + " threads";
    return copies.isEmpty()
        ? note
        : note + " of " + shapes.copies(0) + "x" + shapes.copies(1) + " points each";
  }

  /** Rewrites a subtree of the scheduler's for all threads of a block. */
  private ScheduleNode together(Nest nest, ScheduleNode node) {
    if (!nest.hasLoopsInside(List.of())) {
      return phase(List.of(), node);
    }
    if (node instanceof Sequence sequence) {
      return together(nest, sequence);
    }
    if (!(node instanceof Band band)) {
      return phase(List.of(), node);
    }
    List<Member> loops = band.members();
    if (isStaggered(nest, loops)) {
      return phase(loops, band.child());
    }
    if (nest.hasLoopsInside(loops)) {
      return new Band(loops, false, together(nest.inside(loops), band.child()));
    }
    List<Member> outer = new ArrayList<>(loops);
    Member innermost = outer.remove(loops.size() - 1);
    int chunk = shapes.chunk(nest);
    outer.add(Members.quotient(innermost, chunk));
    return new Band(
        outer, false, phase(List.of(Members.remainder(innermost, chunk)), band.child()));
  }

  /** Neighbours without long loops share a phase, so that a copy's values stay in scalars. */
  private ScheduleNode together(Nest nest, Sequence sequence) {
    List<Filter> children = new ArrayList<>();
    List<Filter> run = new ArrayList<>();
    for (Filter filter : sequence.children()) {
      Nest part = nest.among(Trees.names(filter));
      if (part.hasLoopsInside(List.of())) {
        endRun(run, children);
        children.add(part.filter(together(part, filter.child())));
      } else {
        run.add(filter);
      }
    }
    endRun(run, children);
    return new Sequence(children);
  }

  private void endRun(List<Filter> run, List<Filter> children) {
    if (!run.isEmpty()) {
      List<IntegerSet> statements = new ArrayList<>();
      for (Filter filter : run) {
        statements.addAll(filter.instances().sets());
      }
      children.add(new Filter(UnionSet.of(statements), phase(List.of(), new Sequence(run))));
      run.clear();
    }
  }

  /**
   * Returns whether the range of a loop moves faster than the threads do, as in {@code 16i <= k <
   * 16i + 16}. If a block stepped through it together, its threads would take turns.
   */
  private static boolean isStaggered(Nest nest, List<Member> loops) {
    Workload statement = nest.heaviest();
    for (List<Constraint> piece : statement.statement().domain().constraints()) {
      for (Constraint constraint : piece) {
        long along = 0;
        long across = 0;
        for (int d = 0; d < statement.depth(); d++) {
          long slope = constraint.expression().coefficient(d).abs().bitLength();
          if (nest.motion(statement, loops, loops.size() - 1).changes(d)) {
            along = Math.max(along, slope);
          } else {
            across = Math.max(across, slope);
          }
        }
        if (along > 0 && across > along) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the threads, above some serial loops, above the copies of a subtree. */
  private ScheduleNode phase(List<Member> loops, ScheduleNode innermost) {
    ScheduleNode node = copies.isEmpty() ? innermost : new Band(copies, false, innermost);
    node = loops.isEmpty() ? node : new Band(loops, false, node);
    return new Mark(MappedKernel.PHASE, MappedKernel.atOnce(threads, node));
  }
}
