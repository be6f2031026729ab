package dev.polyhedra.codegen.lower;

import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.plan.Gate;
import dev.polyhedra.codegen.plan.Polynomial;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.LoopGenerator;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.Magnitude;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes the loops in which an entry tries a {@link Gate}, and leaves if that seldom holds. */
final class GateSample {
  private GateSample() {}

  /** The user's arrays must have their storage. */
  static void write(Gate gate, Scop scop, Entry entry, Outliner outliner) {
    Expr.Read samples = entry.guard.let("samples", Expr.integer(Type.I64, 0));
    Expr.Read hits = entry.guard.let("hits", Expr.integer(Type.I64, 0));
    List<Stmt> body = List.of(count(samples, Expr.Int.TRUE), count(hits, gate.condition()));
    List<String> names = new ArrayList<>();
    ScheduleNode order = new Leaf();
    for (int d = gate.samples().dimensions() - 1; d >= 0; d--) {
      names.add(0, "sample" + d);
      Member loop = Member.of(Map.of(gate.samples().tuple().name(), Affine.dimension(d)));
      order = new Band(List.of(loop), false, order);
    }
    Statement statement =
        new Statement(gate.samples(), names, body, Map.of(), gate.reads(), Position.NONE);
    Schedule schedule = new Schedule(UnionSet.of(gate.samples()), order);
    LoopNode loops = LoopGenerator.generate(schedule, scop.context());
    BigInteger magnitude = Magnitude.of(loops, entry.arithmetic::magnitude);
    Scop sampling = scop.with(scop.arrays(), List.of(statement), schedule);
    LoopLowering lowering =
        new LoopLowering(
            sampling, entry.values, entry.arithmetic.copy(), magnitude, outliner, null);
    entry.code.add(new Stmt.Block(lowering.inPlace(loops), Origin.NONE));

    Expr isRare = Expr.Int.TRUE;
    for (Polynomial rarity : gate.rarities()) {
      Expr enough =
          new Expr.Binary(
              Operator.MULTIPLY, Expr.convert(Type.F64, hits), entry.arithmetic.estimate(rarity));
      isRare =
          Guard.both(
              new Expr.Binary(Operator.LESS, enough, Expr.convert(Type.F64, samples)), isRare);
    }
    String array = gate.reads().get(0).array().variable().toString();
    entry.guard.refuseIf(isRare, "the test of " + array + " lets enough work through");
  }

  private static Stmt count(Expr.Read total, Expr condition) {
    Expr next = new Expr.Binary(Operator.ADD, total, Expr.convert(Type.I64, condition));
    return new Stmt.Assign(total.variable(), next, Origin.NONE);
  }
}
