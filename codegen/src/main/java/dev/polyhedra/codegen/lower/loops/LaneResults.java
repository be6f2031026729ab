package dev.polyhedra.codegen.lower.loops;

import static dev.polyhedra.frontend.ir.Build.ONE;
import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.let;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.serialLoop;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a loop in vectors, whose iterations have nothing in common but some {@link Accumulator}s.
 * Each lane has its own of those, in several vectors, so that no operation waits for the one
 * before. The loop then has three stretches: of all these vectors, of one, and of single elements.
 */
final class LaneResults extends Rewriter {
  private static final int MOST_VECTORS = 4;

  /** The registers that accumulators may take. */
  private static final int REGISTERS = 8;

  /** A body with so many nodes has enough else to do while it waits. */
  private static final int LARGE_BODY = 120;

  private final Variable counter;
  private final List<Accumulator> accumulators;
  private final Variable lane = Variable.local("lane", Type.I64);

  /** Prepares for the loop over a counter. */
  LaneResults(Variable counter, List<Accumulator> accumulators) {
    this.counter = counter;
    this.accumulators = accumulators;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (!(statement instanceof Stmt.For loop && loop.counter().equals(counter))) {
      return super.statement(statement);
    }
    Type widest = widest(loop.body());
    return loop.step() == 1 && widest.bytes() <= 8 ? inVectors(loop, widest) : loop;
  }

  /** Returns the widest type of the data, which counters and addresses are not. */
  private Type widest(List<Stmt> body) {
    List<Type> types = new ArrayList<>();
    for (Accumulator accumulator : accumulators) {
      types.add(accumulator.variable().type());
    }
    for (Expr node : Nodes.expressions(body)) {
      if (node.type().isFloating() || (node instanceof Expr.Load && node.type().isInteger())) {
        types.add(node.type());
      }
    }
    Type widest = Type.F32;
    for (Type type : types) {
      widest = type.bytes() > widest.bytes() ? type : widest;
    }
    return widest;
  }

  private Stmt inVectors(Stmt.For loop, Type widest) {
    boolean isLarge = Nodes.expressions(loop.body()).size() >= LARGE_BODY;
    int vectors =
        isLarge ? 1 : Math.max(1, Math.min(MOST_VECTORS, REGISTERS / accumulators.size()));
    Expr lanes = Expr.Target.lanes(widest);
    List<Stmt> code = new ArrayList<>();
    Expr start = let("start", loop.lower(), code);
    Expr length = let("length", plus(minus(loop.upper(), start), ONE), code);
    Expr rest = let("rest", endOfWhole(start, length, lanes), code);

    List<Stmt> whole = new ArrayList<>();
    List<Variable> spills = new ArrayList<>();
    for (Accumulator accumulator : accumulators) {
      Variable spill = Variable.local("lanes_of_" + accumulator.variable().name(), Type.OPAQUE);
      long bytes = accumulator.variable().type().bytes();
      spills.add(spill);
      whole.add(new Stmt.Declare(spill, List.of(lanes), bytes, Origin.NONE));
    }
    Expr single = let("single", endOfWhole(start, length, times(number(vectors), lanes)), whole);
    List<Stmt> inLanes = new ArrayList<>();
    List<List<Accumulator>> copies = copies(vectors, inLanes);
    inLanes.add(stretch(loop, start, single, lanes, copies));
    if (vectors > 1) {
      inLanes.add(stretch(loop, single, rest, lanes, copies.subList(0, 1)));
    }
    List<Stmt> joins = new ArrayList<>();
    for (int a = 0; a < accumulators.size(); a++) {
      Accumulator accumulator = accumulators.get(a);
      Type type = accumulator.variable().type();
      Expr base = new Expr.AddressOf(spills.get(a));
      Expr place =
          new Expr.Index(base, new Expr.Read(lane), List.of(), type.bytes(), Position.NONE);
      inLanes.add(new Stmt.Store(place, joined(copies, a), Origin.NONE));
      joins.add(accumulator.taking(new Expr.Load(type, place)));
    }
    whole.add(Stmt.For.lanes(lane, widest, inLanes));
    whole.add(serialLoop(lane, ZERO, minus(lanes, ONE), joins));

    Expr hasVector = new Expr.Binary(Operator.GREATER, rest, start);
    code.add(new Stmt.If(hasVector, whole, List.of(), Origin.NONE));
    Expr first = new Expr.Binary(Operator.MAX, rest, start); // the length may be negative
    code.add(serialLoop(counter, first, loop.upper(), loop.body()));
    return new Stmt.Block(code, Origin.NONE);
  }

  /** Declares the accumulators of each vector. */
  private List<List<Accumulator>> copies(int vectors, List<Stmt> code) {
    List<List<Accumulator>> copies = new ArrayList<>();
    for (int v = 0; v < vectors; v++) {
      List<Accumulator> own = new ArrayList<>();
      for (Accumulator accumulator : accumulators) {
        Variable original = accumulator.variable();
        Variable variable = Variable.local(original.name() + v, original.type());
        Accumulator copy = new Accumulator(variable, accumulator.operation());
        code.addAll(copy.declaration());
        own.add(copy);
      }
      copies.add(own);
    }
    return copies;
  }

  /** Returns one accumulator of all vectors, joined in pairs. */
  private static Expr joined(List<List<Accumulator>> copies, int which) {
    Accumulator first = copies.get(0).get(which);
    if (copies.size() == 1) {
      return first.value();
    }
    int half = copies.size() / 2;
    Expr left = joined(copies.subList(0, half), which);
    return first.operation().apply(left, joined(copies.subList(half, copies.size()), which));
  }

  /** Returns the iterations from {@code from} to below {@code to}, some vectors at a time. */
  private Stmt stretch(
      Stmt.For loop, Expr from, Expr to, Expr lanes, List<List<Accumulator>> copies) {
    Expr now = new Expr.Read(counter);
    List<Stmt> body = new ArrayList<>();
    for (int v = 0; v < copies.size(); v++) {
      Expr first = plus(now, times(number(v), lanes));
      Copier copier = new Copier(plus(first, new Expr.Read(lane)), copies.get(v));
      List<Stmt> copy = copier.statements(loop.body());
      boolean declares = copy.size() > 1 && copy.get(0) instanceof Stmt.Declare;
      body.addAll(declares ? List.of(new Stmt.Block(copy, Origin.NONE)) : copy);
    }
    Expr step = times(number(copies.size()), lanes);
    return new Stmt.StridedFor(counter, from, minus(to, ONE), step, body, Origin.NONE);
  }

  /** Copies the loop's body for one vector. */
  private final class Copier extends Rewriter {
    private final Expr iteration;
    private final Map<Variable, Variable> own = new HashMap<>();

    Copier(Expr iteration, List<Accumulator> copies) {
      this.iteration = iteration;
      for (int a = 0; a < copies.size(); a++) {
        own.put(accumulators.get(a).variable(), copies.get(a).variable());
      }
    }

    @Override
    public Expr expression(Expr expression) {
      if (!(expression instanceof Expr.Read read)) {
        return super.expression(expression);
      }
      Variable variable = read.variable();
      return variable.equals(counter)
          ? iteration
          : new Expr.Read(own.getOrDefault(variable, variable));
    }

    @Override
    public Stmt statement(Stmt statement) {
      if (!(statement instanceof Stmt.Assign assignment)) {
        return super.statement(statement);
      }
      Variable variable = own.getOrDefault(assignment.variable(), assignment.variable());
      return new Stmt.Assign(variable, expression(assignment.value()), assignment.origin());
    }
  }

  private static Expr endOfWhole(Expr start, Expr length, Expr step) {
    return plus(start, minus(length, new Expr.Binary(Operator.REMAINDER, length, step)));
  }
}
