package dev.polyhedra.frontend.scop;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The iterations of one loop, and the values of its induction variables: the counters that each
 * trip changes by a constant.
 *
 * <p>A trip runs the test, the body and the step, wherever in those a counter is changed. The loop
 * ends at the first trip whose condition fails, even if the condition would hold again later.
 */
final class LoopShape {
  private static final int MAX_DEPTH = 16;

  private final Candidate candidate;
  private final Stmt.Loop loop;
  private final Scope outside;
  private final Map<Variable, Binding> atEntry;
  private final Set<Variable> changed;

  /** A counter that each trip raises by {@code step}; {@code exact} if it cannot wrap. */
  private record Induction(Variable variable, BigInteger step, boolean exact) {}

  /**
   * What is known of a loop.
   *
   * @param atHead the counters' values at the start of a trip
   * @param tested the trips that evaluate the condition
   * @param passed those of them on which it holds
   */
  record Result(Map<Variable, Binding> atHead, Trips tested, Trips passed) {}

  /** {@code atEntry} has the counters' values after the loop's setup. */
  LoopShape(Candidate candidate, Stmt.Loop loop, Scope outside, Map<Variable, Binding> atEntry) {
    this.candidate = candidate;
    this.loop = loop;
    this.outside = outside;
    this.atEntry = atEntry;
    this.changed = Nodes.defined(trip());
    changed.retainAll(candidate.counters);
  }

  /** Returns the counters that a trip may change. */
  Set<Variable> changed() {
    return changed;
  }

  Result analyse() {
    if (outside.depth() == MAX_DEPTH) {
      throw new Refused(Refusal.Code.TOO_COMPLEX, "levels (the limit is " + MAX_DEPTH + ")");
    }
    List<Induction> inductions = inductions();
    Induction leader = leader(inductions);
    boolean unit = leader.step().abs().equals(BigInteger.ONE);
    String name = leader.variable().name() + (unit ? "" : "_trip");
    Trips line = new Trips(outside.inside(loop, name), unit ? leader.step().signum() : 1);

    // The number of the trip, from 0.
    List<Piece> number = new ArrayList<>();
    for (Piece first : unit ? start(leader) : Piece.whole(Affine.ZERO)) {
      Affine elapsed = line.time().minus(first.value().times(line.direction()));
      number.add(new Piece(first.guard(), elapsed, first.exact()));
    }
    Map<Variable, Binding> atHead = forgetChanged();
    for (Induction induction : inductions) {
      atHead.put(induction.variable(), Binding.of(values(induction, number, line)));
    }
    Formula first = Formula.FALSE;
    Formula started = Formula.FALSE;
    for (Piece piece : number) {
      first = first.or(piece.guard().and(Constraint.zero(piece.value())));
      started = started.or(piece.guard().and(Constraint.nonNegative(piece.value())));
    }
    Trips passed = passed(new Trips(line.scope().where(started), line.direction()), atHead);
    Formula tested = outside.domain().and(first).or(passed.successors());
    return new Result(atHead, passed.withDomain(tested), passed);
  }

  /** Runs one trip from symbolic values, and sees which of them come back plus a constant. */
  private List<Induction> inductions() {
    Map<Variable, Binding> values = forgetChanged();
    Map<Variable, Affine> symbols = new LinkedHashMap<>();
    Scope scope = outside;
    for (Stmt statement : Runs.flatten(trip())) {
      if (statement instanceof Stmt.Assign assign
          && changed.contains(assign.variable())
          && !symbols.containsKey(assign.variable())) {
        Affine symbol = Affine.dimension(scope.depth());
        scope = scope.inside(loop, assign.variable().name());
        symbols.put(assign.variable(), symbol);
        values.put(assign.variable(), Binding.of(Piece.whole(symbol)));
      }
    }
    rehearse(trip(), values, scope);
    List<Induction> inductions = new ArrayList<>();
    for (Map.Entry<Variable, Affine> entry : symbols.entrySet()) {
      List<Piece> end = values.getOrDefault(entry.getKey(), Binding.UNKNOWN).cases().pieces();
      Affine step = end.size() == 1 ? end.get(0).value().minus(entry.getValue()) : Affine.ZERO;
      if (step.isConstant() && step.constantTerm().signum() != 0) {
        inductions.add(new Induction(entry.getKey(), step.constantTerm(), end.get(0).exact()));
      }
    }
    return inductions;
  }

  /** Returns the induction variable that the condition tests, preferably one with a unit step. */
  private Induction leader(List<Induction> inductions) {
    Set<Variable> tested = Nodes.used(Nodes.expressions(loop.condition()));
    tested.addAll(Nodes.used(Nodes.expressions(loop.test())));
    Induction leader = null;
    for (Induction induction : inductions) {
      if (tested.contains(induction.variable())
          && (leader == null || induction.step().abs().compareTo(leader.step().abs()) < 0)) {
        leader = induction;
      }
    }
    if (leader != null) {
      return leader;
    }
    for (Stmt statement : loop.setup()) {
      if (statement instanceof Stmt.Assign assign
          && tested.contains(assign.variable())
          && Evaluator.isIndex(assign.variable().type())) {
        // A counter that starts from data is not followed, so its step was not seen.
        evaluateInBound(assign.value());
      }
    }
    throw new Refused(Refusal.Code.NO_COUNTER, ExprPrinter.brief(loop.condition()));
  }

  private void evaluateInBound(Expr value) {
    try {
      new Evaluator(candidate, atEntry).bits(value, outside);
    } catch (NotAffine e) {
      throw e.inBound();
    }
  }

  private List<Piece> start(Induction induction) {
    return new Evaluator(candidate, atEntry).bits(new Expr.Read(induction.variable()), outside);
  }

  private List<Piece> values(Induction induction, List<Piece> number, Trips line) {
    List<Piece> starts = start(induction);
    List<Piece> values = new ArrayList<>();
    boolean uniform = true;
    for (Piece start : starts) {
      for (Piece trip : number) {
        Formula guard = start.guard().and(trip.guard());
        if (starts.size() == 1 || number.size() == 1 || !line.scope().excludes(guard)) {
          Affine value = start.value().plus(trip.value().times(induction.step()));
          values.add(new Piece(guard, value, start.exact() && induction.exact()));
          uniform &= value.equals(values.get(0).value()) && start.exact() == starts.get(0).exact();
        }
      }
    }
    // The leader is its own dimension, wherever it starts.
    return uniform && !values.isEmpty()
        ? List.of(new Piece(Formula.TRUE, values.get(0).value(), values.get(0).exact()))
        : values;
  }

  /** Returns those of the trips from the start on that no failing condition precedes. */
  private Trips passed(Trips started, Map<Variable, Binding> atHead) {
    Map<Variable, Binding> atCondition = new LinkedHashMap<>(atHead);
    Scope scope = started.scope();
    rehearse(loop.bodyFirst() ? trip() : loop.test(), atCondition, scope);
    Condition condition;
    try {
      // The hazards are taken later, once it is known which trips are tested.
      condition = new Evaluator(candidate, atCondition).condition(loop.condition(), scope);
    } catch (NotAffine e) {
      throw e.inBound();
    }
    Formula holds = condition.holds().merged(scope.depth());
    if (isUpperBound(holds, started)) {
      return new Trips(scope.where(holds), started.direction());
    }
    IntegerSet failing = scope.domain().and(condition.fails()).toSet(scope.depth());
    if (failing.isEmpty()) {
      throw new Refused(Refusal.Code.ENDLESS_LOOP, ExprPrinter.brief(loop.condition()));
    }
    IntegerSet all = scope.domain().toSet(scope.depth());
    IntegerSet beforeAnEnd = failing.apply(started.onwards().reverse());
    IntegerSet stopped = failing.apply(started.onwards());
    Formula endless = Formula.of(all.subtract(beforeAnEnd).subtract(stopped));
    String assumption = "the loop on " + ExprPrinter.brief(loop.condition()) + " ends";
    candidate.ranges.exclude(List.of(new Hazard(assumption, endless, scope.depth(), false)));
    return started.withDomain(Formula.of(all.intersect(beforeAnEnd).subtract(stopped).coalesce()));
  }

  /** Returns whether a condition is sure to fail at some trip, and then on all later ones. */
  private static boolean isUpperBound(Formula holds, Trips trips) {
    if (holds.cases().size() != 1) {
      return false;
    }
    boolean ends = false;
    for (Constraint constraint : holds.cases().get(0)) {
      if (!trips.staysFalse(constraint)) {
        return false;
      }
      ends |= constraint.expression().coefficient(trips.level()).signum() != 0;
    }
    return ends;
  }

  /** Follows the assignments that always run, and forgets the counters that others change. */
  private void rehearse(List<Stmt> statements, Map<Variable, Binding> values, Scope scope) {
    for (Stmt statement : Runs.flatten(statements)) {
      if (statement instanceof Stmt.Assign assign && changed.contains(assign.variable())) {
        values.put(assign.variable(), attempt(assign.value(), values, scope));
      } else {
        for (Variable variable : Nodes.defined(List.of(statement))) {
          values.replace(variable, Binding.UNKNOWN);
        }
      }
    }
  }

  private Binding attempt(Expr value, Map<Variable, Binding> values, Scope scope) {
    try {
      return Binding.of(new Evaluator(candidate, values).bits(value, scope));
    } catch (NotAffine | NotACounter e) {
      return Binding.UNKNOWN;
    }
  }

  private Map<Variable, Binding> forgetChanged() {
    Map<Variable, Binding> values = new LinkedHashMap<>(atEntry);
    for (Variable variable : changed) {
      values.put(variable, Binding.UNKNOWN);
    }
    return values;
  }

  /** Returns the statements of a trip, in the order in which they run. */
  private List<Stmt> trip() {
    List<Stmt> trip = new ArrayList<>(loop.body());
    trip.addAll(loop.step());
    trip.addAll(loop.bodyFirst() ? trip.size() : 0, loop.test());
    return trip;
  }
}
