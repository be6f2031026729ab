package dev.polyhedra.codegen.lower;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.OverflowException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.loops.LoopGenerator;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.Magnitude;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.ir.BlockShape;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.scop.Scop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Lowers what one thread runs of a phase. Where the block's tile lies wholly in the domain, a copy
 * of the loops runs that has constant bounds and no guards.
 */
final class PhaseLowering {
  private final Scop scop;
  private final Values values;
  private final Arithmetic arithmetic;
  private final Outliner outliner;
  private final BlockShape shape;
  private final LoopLowering.Redirection buffers;

  PhaseLowering(
      Scop scop,
      Values values,
      Arithmetic arithmetic,
      Outliner outliner,
      BlockShape shape,
      LoopLowering.Redirection buffers) {
    this.scop = scop;
    this.values = values;
    this.arithmetic = arithmetic;
    this.outliner = outliner;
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
    Expr isFull = arithmetic.contains(IntegerSet.of(Tuple.NONE, full).gist(known));
    return List.of(new Stmt.If(isFull, code(schedule, context.where(full)), general, Origin.NONE));
  }

  /** A second copy pays where a thread has a register tile, or a loop that might be unrolled. */
  private static boolean isUnrolled(ScheduleNode node) {
    return node instanceof Band || node instanceof Mark;
  }

  private List<Stmt> code(Schedule schedule, IntegerSet context) {
    LoopNode loops = LoopGenerator.generate(schedule, context);
    BigInteger magnitude = Magnitude.of(loops, arithmetic::magnitude);
    if (!Type.I64.holds(magnitude)) {
      throw new OverflowException();
    }
    return new LoopLowering(scop, values, arithmetic, magnitude, outliner, buffers).inPlace(loops);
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
