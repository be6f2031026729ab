package dev.polyhedra.frontend.passes;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Folding;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Places;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Specialises code without labels for the values of some {@linkplain Places places}: puts constants
 * for them and for what follows from them, and drops the branches that they rule out.
 *
 * <p>The caller vouches for the first values of variables. But a pointer may change an exposed
 * variable, and a place in memory may not be there to be read. Each of those gets a {@link
 * Stmt.Check} where the code reads it first, so that the guard of a SCoP tests its value, reads it
 * only if the original would, and makes sure that nothing overwrites it.
 */
public final class Constants extends Rewriter {
  /** What becomes of the code. */
  public enum Mode {
    /** It gets the values. */
    FOLDING,
    /** The loops that then have a few trips are written out too. */
    UNROLLING,
    /** It gets only checks that never fail, so that a SCoP loads the places before it starts. */
    LOADING
  }

  /** A loop is written out if it has no more trips, and they have no more statements in all. */
  private static final int MOST_TRIPS = 16;

  private static final int MOST_STATEMENTS = 500;

  private final Map<Expr, BigInteger> values;
  private final Mode mode;
  private final Usage usage;
  private final Set<Variable> changing;

  /** What variables hold at this point: a constant, or for a pointer the value of a place. */
  private Map<Variable, Expr> held = new HashMap<>();

  /** The places in memory that every path to this point has checked. */
  private Set<Expr> checked = new HashSet<>();

  private Constants(Map<Expr, BigInteger> values, Mode mode, Usage usage, Set<Variable> changing) {
    this.values = values;
    this.mode = mode;
    this.usage = usage;
    this.changing = changing;
  }

  /** Returns the code for these values, whose variables it must not assign. */
  public static List<Stmt> apply(
      List<Stmt> code, Map<Expr, BigInteger> values, Mode mode, Usage usage) {
    Constants pass = new Constants(values, mode, usage, Nodes.defined(code));
    List<Stmt> result = new ArrayList<>();
    for (Variable variable : Nodes.usedIn(code)) {
      Expr read = new Expr.Read(variable);
      BigInteger value = values.get(read);
      if (value != null) {
        pass.held.put(variable, new Expr.Int(variable.type(), value));
        if (usage.isExposed(variable) && !variable.is(Variable.Trait.CONSTANT)) {
          result.add(pass.check(read, value));
        }
      }
    }
    result.addAll(pass.statements(code));
    return result;
  }

  /** Simplifies one node whose operands are simple, and works it out if they are integers. */
  public static Expr fold(Expr node) {
    if (node instanceof Expr.Binary binary
        && binary.left() instanceof Expr.Int left
        && binary.right() instanceof Expr.Int right
        && left.type().isInteger()
        && left.type() != Type.BOOL) {
      BigInteger value =
          Folding.binary(binary.operator(), left.type(), left.value(), right.value());
      return value == null ? node : new Expr.Int(binary.type(), value);
    }
    return node instanceof Expr.Load ? node : Identities.apply(node);
  }

  private Stmt check(Expr read, BigInteger value) {
    Expr expected = mode == Mode.LOADING ? read : new Expr.Int(read.type(), value);
    Expr differs = Build.unequal(read, expected);
    return new Stmt.Check(differs, List.of(), Origin.NONE);
  }

  @Override
  public Expr expression(Expr expression) {
    if (expression instanceof Expr.Read read) {
      return held.get(read.variable()) instanceof Expr.Int constant ? constant : read;
    }
    Expr place = expression instanceof Expr.Load ? place(expression) : null;
    BigInteger value = checked.contains(place) && mode != Mode.LOADING ? values.get(place) : null;
    return value == null
        ? fold(super.expression(expression))
        : new Expr.Int(expression.type(), value);
  }

  private @Nullable Expr place(Expr value) {
    return Places.of(
        value, variable -> changing.contains(variable) ? held.get(variable) : read(variable));
  }

  private static Expr read(Variable variable) {
    return new Expr.Read(variable);
  }

  /** Adds the checks of the known places that an expression is sure to read. */
  private void checkLoads(Expr expression, List<Stmt> out) {
    Expr place = expression instanceof Expr.Load ? place(expression) : null;
    BigInteger value = place == null ? null : values.get(place);
    if (value != null && checked.add(place)) {
      out.add(check(expression, value));
    }
    for (Expr operand : Nodes.eagerOperands(expression)) {
      checkLoads(operand, out);
    }
  }

  @Override
  public List<Stmt> statements(List<Stmt> statements) {
    List<Stmt> out = new ArrayList<>();
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Loop loop) {
        out.add(loop(loop));
        continue;
      }
      for (Expr expression : statement.expressions()) {
        checkLoads(expression, out);
      }
      Stmt result = statement instanceof Stmt.If branch ? branch(branch) : statement(statement);
      if (result instanceof Stmt.Assign assign) {
        note(assign.variable(), assign.value());
      }
      if (!(result instanceof Stmt.Check check && check.failure().equals(Expr.Int.FALSE))) {
        out.add(result);
      }
    }
    return out;
  }

  private void note(Variable variable, Expr value) {
    Expr known = value.type() == Type.POINTER ? place(value) : value;
    if (known != null
        && (known.type() == Type.POINTER || known instanceof Expr.Int)
        && !usage.isExposed(variable)) {
      held.put(variable, known);
    } else {
      held.remove(variable);
    }
  }

  private Stmt branch(Stmt.If branch) {
    Expr condition = expression(branch.condition());
    if (condition instanceof Expr.Int truth) {
      List<Stmt> taken = truth.value().signum() != 0 ? branch.whenTrue() : branch.whenFalse();
      return new Stmt.Block(statements(taken), branch.origin());
    }
    Constants other = copy();
    List<Stmt> whenTrue = statements(branch.whenTrue());
    List<Stmt> whenFalse = other.statements(branch.whenFalse());
    held.entrySet().retainAll(other.held.entrySet());
    checked.retainAll(other.checked);
    return new Stmt.If(condition, whenTrue, whenFalse, branch.origin());
  }

  /** Each part starts from what holds on all trips, as a jump may leave or skip the others. */
  private Stmt loop(Stmt.Loop loop) {
    List<Stmt> setup = statements(loop.setup());
    if (!loop.bodyFirst() && loop.test().isEmpty()) {
      checkLoads(loop.condition(), setup);
      if (mode == Mode.UNROLLING && unroll(loop, setup)) {
        return new Stmt.Block(setup, loop.origin());
      }
    }
    for (List<Stmt> part : List.of(loop.test(), loop.body(), loop.step())) {
      held.keySet().removeAll(Nodes.defined(part));
    }
    Constants head = copy();
    List<Stmt> test = head.statements(loop.test());
    if (!test.isEmpty()) {
      head.checkLoads(loop.condition(), test);
    }
    Expr condition = head.expression(loop.condition());
    Constants inside = loop.bodyFirst() ? copy() : head;
    List<Stmt> body = inside.statements(loop.body());
    boolean skips = !Jumps.CONTINUE.leaving(loop.body()).isEmpty();
    List<Stmt> step = (skips ? copy() : inside).statements(loop.step());
    return loop.with(List.of(condition), List.of(setup, test, body, step));
  }

  /** Adds all trips of a loop to some code and returns true, or else changes nothing. */
  private boolean unroll(Stmt.Loop loop, List<Stmt> out) {
    if (loop.forall() != null
        || !Jumps.BREAK.leaving(loop.body()).isEmpty()
        || !Jumps.CONTINUE.leaving(loop.body()).isEmpty()) {
      return false;
    }
    Constants trial = copy();
    List<Stmt> trips = new ArrayList<>();
    while (trial.expression(loop.condition()).equals(Expr.Int.TRUE)
        && trips.size() < 2 * MOST_TRIPS
        && Nodes.statements(trips).size() < MOST_STATEMENTS) {
      trips.add(new Stmt.Block(trial.statements(loop.body()), loop.origin()));
      trips.add(new Stmt.Block(trial.statements(loop.step()), loop.origin()));
    }
    if (!trial.expression(loop.condition()).equals(Expr.Int.FALSE)) {
      return false;
    }
    held = trial.held;
    checked = trial.checked;
    out.addAll(trips);
    return true;
  }

  private Constants copy() {
    Constants copy = new Constants(values, mode, usage, changing);
    copy.held = new HashMap<>(held);
    copy.checked = new HashSet<>(checked);
    return copy;
  }
}
