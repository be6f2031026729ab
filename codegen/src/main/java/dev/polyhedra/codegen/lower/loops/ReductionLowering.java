package dev.polyhedra.codegen.lower.loops;

import static dev.polyhedra.frontend.ir.Build.block;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.rewrite.Substitution;
import dev.polyhedra.codegen.lower.tree.LoopExpressions;
import dev.polyhedra.codegen.lower.tree.LoopShapes;
import dev.polyhedra.codegen.plan.reduce.ReducingLoop;
import dev.polyhedra.codegen.plan.reduce.Update;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a {@link ReducingLoop}. Its statements accumulate into variables that start from the
 * identity, and that join their elements after the loop.
 */
final class ReductionLowering {
  /** An element that the loop accumulates into, as one of its instances names it. */
  private record Result(Accumulator local, Update update, List<Affine> point) {}

  private final Scop scop;
  private final LoopNode.For loop;
  private final LoopNode body;
  private final ReducingLoop mark;
  private final Map<String, Result> results = new LinkedHashMap<>();
  private final Map<String, Statement> redirected = new HashMap<>();

  private ReductionLowering(Scop scop, LoopNode.For loop, LoopNode body, ReducingLoop mark) {
    this.scop = scop;
    this.loop = loop;
    this.body = body;
    this.mark = mark;
  }

  /** Returns null unless the loop is marked, and each iteration runs the same statements. */
  static @Nullable ReductionLowering of(Scop scop, LoopNode.For loop) {
    if (!(loop.body() instanceof LoopNode.Mark inside)) {
      return null;
    }
    ReducingLoop mark = ReducingLoop.of(inside.label());
    if (mark == null) {
      return null;
    }
    ReductionLowering lowering = new ReductionLowering(scop, loop, inside.body(), mark);
    return lowering.redirect(inside.body()) && !lowering.results.isEmpty() ? lowering : null;
  }

  private boolean redirect(LoopNode node) {
    if (node instanceof LoopNode.Mark inner) {
      return redirect(inner.body());
    }
    if (node instanceof LoopNode.Block block) {
      boolean isStraight = true;
      for (LoopNode child : block.children()) {
        isStraight = isStraight && redirect(child);
      }
      return isStraight;
    }
    return node instanceof LoopNode.Instance instance && redirect(instance);
  }

  private boolean redirect(LoopNode.Instance instance) {
    List<Affine> point = LoopExpressions.point(instance);
    if (point == null) {
      return false;
    }
    Statement statement = scop.statement(instance.statement());
    for (Update update : Update.all(statement, true)) {
      Access write = update.write();
      if (mark.arrays().contains(write.array().name())) {
        String element = write.array().name() + write.subscripts();
        if (!results.containsKey(element)) {
          Variable local = Variable.local(write.array().variable().name(), update.type());
          Accumulator accumulator = new Accumulator(local, update.operation());
          results.put(element, new Result(accumulator, update, point));
        }
        Variable local = Objects.requireNonNull(results.get(element)).local().variable();
        statement = update.in(statement).into(local);
      }
    }
    return redirected.put(statement.name(), statement) == null;
  }

  /** Returns the code, for the place that a lowering has reached. */
  Stmt lower(LoopLowering around, Arithmetic arithmetic) {
    List<Stmt> code = new ArrayList<>();
    List<Accumulator> accumulators = new ArrayList<>();
    for (Result result : results.values()) {
      accumulators.add(result.local());
      code.addAll(result.local().declaration());
    }
    LoopNode plain = LoopShapes.with(loop, Execution.VECTOR, body);
    List<Stmt> loops = around.with(changed()).inPlace(plain);
    Variable counter = arithmetic.variable(loop.counter());
    code.addAll(mark.inLanes() ? new LaneResults(counter, accumulators).statements(loops) : loops);

    // A partial result's subscript is a floor of the counter, which any of its values gives.
    Expr first = LoopExpressions.lower(loop.lower(), arithmetic);
    Substitution atFirst = new Substitution(Map.of(counter, first));
    for (Result result : results.values()) {
      Update update = result.update();
      Expr address = around.address(update.statement(), update.write(), result.point());
      code.add(atFirst.statement(result.local().joining(address)));
    }
    return block(code);
  }

  private List<Statement> changed() {
    List<Statement> statements = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      statements.add(redirected.getOrDefault(statement.name(), statement));
    }
    return statements;
  }
}
