package dev.polyhedra.codegen.lower.device;

import static dev.polyhedra.frontend.ir.Build.choose;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.lower.loops.LoopLowering;
import dev.polyhedra.codegen.lower.loops.Setting;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.ir.BlockShape;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/**
 * Lowers what one thread runs of a phase. Where the block's tile lies wholly in the domain, a copy
 * of the loops runs that has constant bounds and no guards.
 */
final class PhaseLowering {
  private final Setting setting;
  private final BlockShape shape;
  private final LoopLowering.Redirection buffers;

  PhaseLowering(Setting setting, BlockShape shape, LoopLowering.Redirection buffers) {
    this.setting = setting;
    this.shape = shape;
    this.buffers = buffers;
  }

  /** Lowers a phase, given its band of threads. */
  List<Stmt> lower(Band threads, Level level, IntegerSet known) {
    UnionSet instances = UnionSet.of(level.inThread(threads.members()).instances());
    Schedule schedule = new Schedule(instances, threads.child());
    IntegerSet context = known.intersect(Level.threads(shape));
    List<Stmt> general = code(schedule, context);
    List<Constraint> full = isUnrolled(threads.child()) ? fullTile(level, known) : List.of();
    if (full.isEmpty()) {
      return general;
    }
    Expr isFull = setting.arithmetic().contains(IntegerSet.of(Tuple.NONE, full).gist(known));
    return List.of(choose(isFull, code(schedule, context.where(full)), general));
  }

  /** A second copy pays where a thread has a register tile, or a loop that might be unrolled. */
  private static boolean isUnrolled(ScheduleNode node) {
    return node instanceof Band || node instanceof Mark;
  }

  private List<Stmt> code(Schedule schedule, IntegerSet context) {
    return LoopLowering.generate(setting, schedule, context, buffers);
  }

  /**
   * Returns conditions on the parameters under which the constraints of the domains hold all over
   * the block's tile. A constraint that no tile meets, given those before it, stays a guard.
   */
  private static List<Constraint> fullTile(Level level, IntegerSet known) {
    List<Constraint> conditions = new ArrayList<>();
    IntegerSet full = known;
    for (IntegerSet domain : level.domains()) {
      List<List<Constraint>> pieces = domain.constraints();
      if (pieces.size() != 1) {
        continue;
      }
      IntegerSet tile = level.withDomains(List.of(domain.universe())).instances().get(0);
      for (Constraint bound : pieces.get(0)) {
        IntegerSet outside = tile.where(bound.expression().lessThan(Affine.ZERO));
        List<List<Constraint>> crossing = UniformLoops.shadow(outside).gist(full).constraints();
        if (!bound.isEquality() && crossing.size() == 1 && crossing.get(0).size() == 1) {
          Constraint crosses = crossing.get(0).get(0);
          conditions.add(crosses.expression().lessThan(Affine.ZERO));
          full = full.where(conditions.get(conditions.size() - 1));
        }
      }
    }
    return full.isEmpty() ? List.of() : conditions;
  }
}
