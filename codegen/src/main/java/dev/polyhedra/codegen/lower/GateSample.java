package dev.polyhedra.codegen.lower;

import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.block;
import static dev.polyhedra.frontend.ir.Build.less;

import dev.polyhedra.codegen.lower.entry.Entry;
import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.lower.loops.LoopLowering;
import dev.polyhedra.codegen.lower.loops.Setting;
import dev.polyhedra.codegen.plan.Gate;
import dev.polyhedra.codegen.plan.Polynomial;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes the loops in which an entry tries a {@link Gate}, and leaves if that seldom holds. */
final class GateSample {
  private GateSample() {}

  /** The user's arrays must have their storage. */
  static void write(Gate gate, Entry entry, Setting setting) {
    Expr.Read samples = entry.guard.let("samples", ZERO);
    Expr.Read hits = entry.guard.let("hits", ZERO);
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
    Setting sampling = setting.inNewScope().with(List.of(statement));
    entry.code.add(
        block(LoopLowering.generate(sampling, schedule, setting.scop().context(), null)));

    Expr isRare = Expr.Int.TRUE;
    for (Polynomial rarity : gate.rarities()) {
      Expr enough =
          new Expr.Binary(
              Operator.MULTIPLY, Expr.convert(Type.F64, hits), entry.arithmetic.estimate(rarity));
      isRare = Guard.both(less(enough, Expr.convert(Type.F64, samples)), isRare);
    }
    String array = gate.reads().get(0).array().variable().toString();
    entry.guard.refuseIf(isRare, "the test of " + array + " lets enough work through");
  }

  private static Stmt count(Expr.Read total, Expr condition) {
    Expr next = new Expr.Binary(Operator.ADD, total, Expr.convert(Type.I64, condition));
    return assign(total.variable(), next);
  }
}
