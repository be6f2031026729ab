package dev.polyhedra.frontend.detect.loop;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Hazard;
import dev.polyhedra.frontend.detect.evaluate.Evaluator;
import dev.polyhedra.frontend.detect.loop.Inductions.Induction;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.NotAffine;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Trips;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Jumps;
import dev.polyhedra.frontend.scop.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The iterations of one loop, and the values of its induction variables: the counters that each
 * trip changes by the same amount.
 *
 * <p>A trip runs the test, the body and the step, wherever in those a counter is changed. The loop
 * ends at the first trip whose condition fails, even if the condition would hold again later.
 */
public final class LoopShape {
  private static final int MAX_DEPTH = 16;

  private final Candidate candidate;
  private final Stmt.Loop loop;
  private final Scope outside;
  private final Map<Variable, Binding> atEntry;
  private final Set<Variable> changed;
  private final Inductions inductions;
  private final List<Hazard> hazards = new ArrayList<>();

  /**
   * What is known of a loop.
   *
   * @param atHead the counters' values at the start of a trip
   * @param tested the trips that evaluate the condition
   * @param passed those of them on which it holds, and that meet no break
   * @param hazards the trips of a loop that does not end
   */
  public record Result(
      Map<Variable, Binding> atHead, Trips tested, Trips passed, List<Hazard> hazards) {}

  /** {@code atEntry} has the counters' values after the loop's setup. */
  public LoopShape(
      Candidate candidate, Stmt.Loop loop, Scope outside, Map<Variable, Binding> atEntry) {
    this.candidate = candidate;
    this.loop = loop;
    this.outside = outside;
    this.atEntry = atEntry;
    this.changed = Nodes.defined(loop.trip());
    this.inductions = new Inductions(candidate, loop, outside, atEntry);
    changed.retainAll(candidate.counters());
  }

  /** Returns the counters that a trip may change. */
  public Set<Variable> changed() {
    return changed;
  }

  public Result analyse() {
    if (outside.depth() >= MAX_DEPTH) {
      throw new Refused(Refusal.Code.TOO_COMPLEX, "levels (the limit is " + MAX_DEPTH + ")");
    }
    List<Induction> found = inductions.find();
    Induction leader = leader(found);
    List<Piece> starts = inductions.start(leader.variable());
    BigInteger step = leader.constantStep();
    boolean unit = step.abs().equals(BigInteger.ONE);
    for (Piece start : starts) {
      unit &= start.sum().isAffine();
    }
    String name = leader.variable().name() + (unit ? "" : "_trip");
    Trips line = new Trips(outside.inside(loop, name), unit ? step.signum() : 1);

    // The number of the trip, from 0.
    List<Piece> number = new ArrayList<>();
    for (Piece first : unit ? starts : Piece.whole(Affine.ZERO)) {
      Affine elapsed = line.time().minus(first.value().times(line.direction()));
      number.add(new Piece(first.guard(), elapsed, first.exact()));
    }
    Rotations rotations = new Rotations(candidate, inductions, found, atEntry);
    Map<Variable, Binding> atHead =
        new Laggards(inductions, found, rotations, atEntry, line.scope()).atHead(number);
    Formula first = Formula.FALSE;
    Formula started = Formula.FALSE;
    for (Piece piece : number) {
      first = first.or(piece.guard().and(Constraint.zero(piece.value())));
      started = started.or(piece.guard().and(Constraint.nonNegative(piece.value())));
    }
    Trips all = new Trips(line.scope().where(started), line.direction());
    Trips entered = isRotated(found) ? asIfTestedFirst(all, first, atHead) : null;
    if (entered != null) {
      return new Result(atHead, entered, entered, hazards);
    }
    Trips passed = passed(all, atHead, inductions.atCondition(atHead, all.scope()));
    Formula tested = outside.domain().and(first).or(passed.successors());
    return new Result(atHead, passed.withDomain(tested), passed, hazards);
  }

  /** Returns whether a compiler has moved the test of a counted loop to after its step. */
  private boolean isRotated(List<Induction> found) {
    if (!loop.bodyFirst()
        || loop.step().isEmpty()
        || !loop.test().isEmpty()
        || !Jumps.BREAK.leaving(loop.body()).isEmpty()) {
      return false;
    }
    Set<Variable> tested = Nodes.used(loop.condition());
    tested.retainAll(Nodes.defined(loop.trip()));
    for (Induction induction : found) {
      tested.remove(induction.variable());
    }
    return tested.isEmpty();
  }

  /**
   * Assumes that the condition also holds before the first trip, as a branch around such a loop
   * makes sure. Then that trip is no case of its own. Returns null if it never does.
   */
  private @Nullable Trips asIfTestedFirst(Trips all, Formula first, Map<Variable, Binding> atHead) {
    int depth = all.scope().depth();
    Trips entered = passed(all, atHead, atHead);
    Formula start = outside.domain().and(first);
    if (start.and(entered.scope().domain()).isEmpty(depth)) {
      hazards.clear();
      return null;
    }
    Formula skipped = start.minus(entered.scope().domain(), depth);
    hazards.add(
        new Hazard(
            "the loop on " + testText() + " starts within its bound", skipped, depth, false));
    return entered;
  }

  /** Returns the induction variable whose values are the loop's dimension, if its step is 1. */
  private Induction leader(List<Induction> found) {
    Induction tested = tested(found);
    if (found.size() == 1
        || tested.constantStep().signum() >= 0
        || !onlyCountsTrips(tested.variable())) {
      return tested;
    }
    Induction leader = null;
    for (Induction other : found) {
      if (!other.variable().equals(tested.variable())
          && (leader == null || !isFiner(leader, other))) {
        leader = other;
      }
    }
    return leader == null ? tested : leader;
  }

  /** Such is the counter of a Fortran loop, which falls to 0 while the subscripts rise. */
  private boolean onlyCountsTrips(Variable counter) {
    for (Stmt statement : Nodes.statements(loop.trip())) {
      boolean isStep = statement instanceof Stmt.Assign assign && assign.variable().equals(counter);
      for (Expr expression : isStep ? List.<Expr>of() : statement.expressions()) {
        if (Nodes.used(expression).contains(counter)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the induction variable that the condition tests, preferably one with a unit step. */
  private Induction tested(List<Induction> found) {
    Set<Variable> tested = Nodes.used(loop.condition());
    tested.addAll(Nodes.usedIn(loop.test()));
    for (Expr condition : Breaks.conditions(loop.body())) {
      tested.addAll(Nodes.used(condition));
    }
    Induction leader = null;
    for (Induction induction : found) {
      if (tested.contains(induction.variable()) && (leader == null || isFiner(induction, leader))) {
        leader = induction;
      }
    }
    if (leader != null) {
      return leader;
    }
    for (Stmt statement : loop.setup()) {
      if (statement instanceof Stmt.Assign assign
          && tested.contains(assign.variable())
          && assign.variable().type().isIndex()) {
        // A counter that starts from data is not followed, so its step was not seen.
        evaluateInBound(assign.value());
      }
    }
    throw new Refused(Refusal.Code.NO_COUNTER, testText());
  }

  /** Returns the condition by which the user knows the loop. */
  private String testText() {
    List<Expr> breaks = Breaks.conditions(loop.body());
    boolean decides = breaks.isEmpty() || !(loop.condition() instanceof Expr.Int);
    return ExprPrinter.brief(decides ? loop.condition() : breaks.get(0));
  }

  private static boolean isFiner(Induction induction, Induction other) {
    BigInteger step = induction.constantStep().abs();
    BigInteger rival = other.constantStep().abs();
    return step.signum() > 0 && (rival.signum() == 0 || step.compareTo(rival) < 0);
  }

  private void evaluateInBound(Expr value) {
    try {
      new Evaluator(candidate, atEntry).bits(value, outside);
    } catch (NotAffine e) {
      throw e.inBound();
    }
  }

  /** Returns those of the trips from the start on that no failing condition precedes. */
  private Trips passed(
      Trips started, Map<Variable, Binding> atHead, Map<Variable, Binding> atCondition) {
    Scope scope = started.scope();
    Condition condition;
    try {
      // The hazards are taken later, once it is known which trips are tested.
      condition = new Evaluator(candidate, atCondition).condition(loop.condition(), scope);
    } catch (NotAffine e) {
      throw e.inBound();
    }
    if (!Jumps.BREAK.leaving(loop.body()).isEmpty()) {
      Map<Variable, Binding> atBody = loop.bodyFirst() ? atHead : atCondition;
      Condition avoided = new Breaks(candidate, inductions).avoided(loop.body(), atBody, scope);
      condition =
          loop.bodyFirst()
              ? avoided.and(condition, scope.depth())
              : condition.and(avoided, scope.depth());
    }
    Formula holds = condition.holds().merged(scope.depth());
    if (isUpperBound(holds, started)) {
      return new Trips(scope.where(holds), started.direction());
    }
    IntegerSet failing = scope.domain().and(condition.fails()).toSet(scope.depth());
    if (failing.isEmpty()) {
      throw new Refused(Refusal.Code.ENDLESS_LOOP, testText());
    }
    IntegerSet all = scope.domain().toSet(scope.depth());
    IntegerSet beforeAnEnd = failing.apply(started.onwards().reverse());
    IntegerSet stopped = failing.apply(started.onwards());
    Formula endless = Formula.of(all.subtract(beforeAnEnd).subtract(stopped));
    String assumption = "the loop on " + testText() + " ends";
    hazards.add(new Hazard(assumption, endless, scope.depth(), false));
    IntegerSet passed = all.intersect(beforeAnEnd).subtract(stopped);
    // If the loop on p != end ends, it is the one on p < end, which says nothing of remainders.
    for (Formula side : holds.split()) {
      if (isUpperBound(side, started) && !endless.cases().isEmpty()) {
        Scope simpler = scope.where(side);
        IntegerSet trips = simpler.domain().toSet(scope.depth());
        if (passed.isSubset(trips)
            && trips.subtract(passed).isSubset(endless.toSet(scope.depth()))) {
          return new Trips(simpler, started.direction());
        }
      }
    }
    return started.withDomain(Formula.of(passed.coalesce()));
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
}
