package dev.polyhedra.codegen.lower.loops;

import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.atMost;
import static dev.polyhedra.frontend.ir.Build.block;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.let;
import static dev.polyhedra.frontend.ir.Build.max;
import static dev.polyhedra.frontend.ir.Build.min;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.serialLoop;
import static dev.polyhedra.frontend.ir.Build.times;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.rewrite.Unread;
import dev.polyhedra.codegen.lower.tree.LoopExpressions;
import dev.polyhedra.codegen.lower.tree.LoopRanges;
import dev.polyhedra.codegen.lower.tree.LoopShapes;
import dev.polyhedra.codegen.plan.Strip;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a parallel loop to {@link Strip}s. Its iterations are independent, so each lane may go at
 * its own pace: where all take the same course they run as {@link VectorCode}, and elsewhere one
 * after the other. Of {@code for (j = 0; j < i; j++)}, the lanes {@code i = 8..15} run {@code j =
 * 0..7} together, and then each what it has left. A strip at either end that is not full has plain
 * loops over its lanes.
 */
final class StripLowering {
  private final LoopNode.For loop;
  private final StripLanes lanes;
  private final LoopLowering scalar;
  private final Arithmetic arithmetic;
  private boolean isFull;

  StripLowering(LoopNode.For loop, StripLanes lanes, LoopLowering scalar, Arithmetic arithmetic) {
    this.loop = loop;
    this.lanes = lanes;
    this.scalar = scalar;
    this.arithmetic = arithmetic;
  }

  /** Returns the strip that a plan has asked for in a loop, if it has. */
  static @Nullable Strip wanted(LoopNode.For loop) {
    boolean isPlain = loop.execution() == Execution.VECTOR && hasUnitStep(loop);
    return isPlain && loop.body() instanceof LoopNode.Mark mark ? Strip.of(mark.label()) : null;
  }

  /** Returns whether strips were asked for below a node, so that its temporaries count on them. */
  static boolean isAskedIn(LoopNode node) {
    boolean asked = node instanceof LoopNode.Mark mark && Strip.of(mark.label()) != null;
    for (LoopNode child : LoopShapes.children(node)) {
      asked = asked || isAskedIn(child);
    }
    return asked;
  }

  /** Returns the code of a strip, or a choice of two that the C compiler makes. */
  static Stmt onEveryTarget(Strip strip, Function<Strip, Stmt> lowering) {
    Stmt usual = lowering.apply(strip);
    if (!strip.capped()) {
      return usual;
    }
    Expr bytes = new Expr.Target(Expr.Target.Kind.VECTOR_BYTES);
    Expr isUsual = atMost(bytes, number(Strip.USUAL_BYTES));
    return choose(isUsual, List.of(usual), List.of(lowering.apply(strip.halved())));
  }

  private static boolean hasUnitStep(LoopNode.For loop) {
    return loop.step().value().longValueExact() == 1;
  }

  /** Returns the code of the whole loop. Strips start at multiples of their width. */
  Stmt lower(LoopLowering plain) {
    List<Stmt> code = new ArrayList<>();
    lanes.declareWidth(code);
    Expr begin = let("begin", lowered(loop.lower()), code);
    Expr end = let("end", lowered(loop.upper()), code);
    List<Stmt> strips = new ArrayList<>();
    lanes.findOwnElements(loop.body());
    lanes.placeRows(loop.body(), strips);

    Variable counter = Variable.local("start", Type.I64);
    Expr start = new Expr.Read(counter);
    Expr stop = plus(start, plus(lanes.width(), number(-1)));
    isFull = true;
    List<Stmt> full = between(start, stop);
    add(loop.body(), full);
    isFull = false;
    List<Stmt> partial = between(max(start, begin), min(stop, end));
    add(loop.body(), partial);
    Expr fits = and(atMost(begin, start), atMost(stop, end));
    List<Stmt> either = List.of(choose(fits, full, partial));
    Expr before = new Expr.Binary(Operator.FLOOR_DIVIDE, begin, lanes.width());
    Expr first = times(before, lanes.width());
    strips.add(new Stmt.StridedFor(counter, first, end, lanes.width(), either, Origin.NONE));

    if (lanes.hasRows()) {
      strips = lanes.withRows(strips, plain.inPlace(around(loop.body(), Execution.SERIAL)));
    }
    code.add(when(atMost(begin, end), strips));
    return block(Unread.drop(code));
  }

  /** Starts the code for the lanes between two values of the counter. */
  private List<Stmt> between(Expr first, Expr last) {
    List<Stmt> code = new ArrayList<>();
    lanes.let(StripLanes.FIRST, "first", first, code);
    lanes.let(StripLanes.LAST, "last", last, code);
    return code;
  }

  private void add(LoopNode node, List<Stmt> code) {
    if (isFull && isInStep(node)) {
      addInStep(node, code);
    } else if (node instanceof LoopNode.Mark mark && LoopShapes.depth(node) > 0) {
      List<Stmt> scope = new ArrayList<>();
      lanes.enter(mark.label(), scope);
      add(mark.body(), scope);
      lanes.leave(mark.label());
      code.add(block(scope));
    } else if (node instanceof LoopNode.Block block && LoopShapes.depth(node) > 0) {
      addRuns(block.children(), code);
    } else if (node instanceof LoopNode.For inner && inner.execution() == Execution.SERIAL) {
      addLoop(inner, code);
    } else if (node instanceof LoopNode.If branch && LoopShapes.depth(node) > 0) {
      addBranch(branch, code);
    } else if (node instanceof LoopNode.Let let && !varies(let.value())) {
      List<Stmt> scope = new ArrayList<>();
      lanes.let(let.name(), let.name(), lowered(let.value()), scope);
      add(let.body(), scope);
      code.add(block(scope));
    } else {
      addLaneByLane(node, code);
    }
  }

  /** Scalars become variables of the vector code, but arrays must be declared around it. */
  private void addInStep(LoopNode node, List<Stmt> code) {
    List<Stmt> scope = new ArrayList<>();
    Set<String> arrays = new LinkedHashSet<>();
    collectArrays(node, arrays);
    for (String label : arrays) {
      lanes.enter(label, scope);
    }
    scope.add(new VectorCode(lanes, scalar, arithmetic).lower(node));
    for (String label : arrays) {
      lanes.leave(label);
    }
    LoopLowering.addScoped(scope, code);
  }

  private void collectArrays(LoopNode node, Set<String> labels) {
    if (node instanceof LoopNode.Mark mark && lanes.declaresArray(mark.label())) {
      labels.add(mark.label());
    }
    for (LoopNode child : LoopShapes.children(node)) {
      collectArrays(child, labels);
    }
  }

  /** Joins the neighbours that the lanes can run together. */
  private void addRuns(List<LoopNode> nodes, List<Stmt> code) {
    int start = 0;
    for (int n = 0; n <= nodes.size(); n++) {
      boolean joins =
          n < nodes.size()
              && (isFull ? isInStep(nodes.get(n)) : LoopShapes.isStraight(nodes.get(n)));
      if (!joins) {
        if (start < n) {
          add(new LoopNode.Block(nodes.subList(start, n)), code);
        }
        if (n < nodes.size()) {
          add(nodes.get(n), code);
        }
        start = n + 1;
      }
    }
  }

  private void addLoop(LoopNode.For inner, List<Stmt> code) {
    if (!varies(inner.lower()) && !varies(inner.upper())) {
      Expr lower = lowered(inner.lower());
      Expr upper = lowered(inner.upper());
      Variable counter = lanes.name(inner.counter(), inner.counter());
      List<Stmt> body = new ArrayList<>();
      add(inner.body(), body);
      long step = inner.step().value().longValueExact();
      code.add(new Stmt.For(counter, lower, upper, step, Stmt.For.Mode.SERIAL, body, Origin.NONE));
    } else if (isFull && hasUnitStep(inner)) {
      addUneven(inner, code);
    } else {
      addLaneByLane(inner, code);
    }
  }

  /** Runs the range that all lanes have in common in step, between what each has to itself. */
  private void addUneven(LoopNode.For inner, List<Stmt> code) {
    List<Stmt> scope = new ArrayList<>();
    String from = "common start of " + inner.counter();
    String to = "common end of " + inner.counter();
    overLanes(from, "from", inner.lower(), Operator.MAX, scope);
    overLanes(to, "to", inner.upper(), Operator.MIN, scope);
    if (varies(inner.lower())) {
      addLaneByLane(LoopRanges.before(inner, from), scope);
    }
    add(LoopRanges.between(inner, from, to), scope);
    if (varies(inner.upper())) {
      addLaneByLane(LoopRanges.after(inner, from, to), scope);
    }
    code.add(block(scope));
  }

  /** Names the least or the greatest value that an expression has in any lane. */
  private void overLanes(
      String name,
      String identifier,
      dev.polyhedra.core.loops.Expr value,
      Operator extreme,
      List<Stmt> code) {
    arithmetic.define(loop.counter(), arithmetic.variable(StripLanes.FIRST), lanes.magnitude());
    Variable result = lanes.let(name, identifier, lowered(value), code);
    if (varies(value)) {
      Variable counter = lanes.name(loop.counter(), loop.counter());
      Expr better = new Expr.Binary(extreme, new Expr.Read(result), lowered(value));
      code.add(forLanes(counter, assign(result, better)));
    }
  }

  private void addBranch(LoopNode.If branch, List<Stmt> code) {
    LoopNode otherwise = branch.otherwise();
    List<Stmt> then = new ArrayList<>();
    List<Stmt> other = new ArrayList<>();
    if (!varies(branch.condition())) {
      Expr condition = lowered(branch.condition());
      add(branch.then(), then);
      if (otherwise != null) {
        add(otherwise, other);
      }
      code.add(choose(condition, then, other));
    } else if (isFull) {
      List<Stmt> scope = new ArrayList<>();
      Variable all = let("in_all", Expr.Int.TRUE, scope).variable();
      Variable counter = lanes.name(loop.counter(), loop.counter());
      Expr still = and(new Expr.Read(all), lowered(branch.condition()));
      scope.add(forLanes(counter, assign(all, still)));
      add(branch.then(), then);
      addLaneByLane(branch, other);
      scope.add(choose(new Expr.Read(all), then, other));
      code.add(block(scope));
    } else {
      addLaneByLane(branch, code);
    }
  }

  private void addLaneByLane(LoopNode node, List<Stmt> code) {
    Set<String> arrays = new LinkedHashSet<>();
    collectArrays(node, arrays); // a thread may have but one copy of these
    boolean isVector = LoopShapes.isStraight(node) && arrays.isEmpty();
    Execution how = isVector ? Execution.VECTOR : Execution.SERIAL;
    LoopNode each = LoopRanges.between(around(node, how), StripLanes.FIRST, StripLanes.LAST);
    code.addAll(scalar.inPlace(each));
  }

  /** Returns the loop with another body: a block, which asks for no strips. */
  private LoopNode.For around(LoopNode node, Execution how) {
    LoopNode body = new LoopNode.Block(List.of(node));
    return LoopShapes.with(loop, how, body);
  }

  private Stmt forLanes(Variable counter, Stmt body) {
    Expr first = new Expr.Read(arithmetic.variable(StripLanes.FIRST));
    Expr last = new Expr.Read(arithmetic.variable(StripLanes.LAST));
    return serialLoop(counter, first, last, List.of(body));
  }

  /** Returns whether all lanes take the same course through a node, and none has vectors itself. */
  private boolean isInStep(LoopNode node) {
    boolean inStep = true;
    if (node instanceof LoopNode.For inner) {
      inStep =
          inner.execution() == Execution.SERIAL && !varies(inner.lower()) && !varies(inner.upper());
    } else if (node instanceof LoopNode.If branch) {
      inStep = !varies(branch.condition());
    } else if (node instanceof LoopNode.Let let) {
      inStep = !varies(let.value());
    } else if (node instanceof LoopNode.Instance instance) {
      inStep = LoopExpressions.point(instance) != null;
    }
    for (LoopNode child : LoopShapes.children(node)) {
      inStep = inStep && isInStep(child);
    }
    return inStep;
  }

  private boolean varies(dev.polyhedra.core.loops.Expr expression) {
    return LoopShapes.mentions(expression, Set.of(loop.counter()));
  }

  private Expr lowered(dev.polyhedra.core.loops.Expr expression) {
    return LoopExpressions.lower(expression, arithmetic);
  }
}
