package dev.polyhedra.frontend.detect.loop;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.evaluate.Evaluator;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.NotACounter;
import dev.polyhedra.frontend.detect.value.NotAffine;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Jumps;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the counters that each trip of a loop changes by the same amount. It rehearses one trip
 * from symbolic values, and sees which of them come back plus something steady. So in {@code for
 * (i...) for (j = 0; j < n; j++) *p++ = 0;} the outer loop moves {@code p} by {@code n} elements,
 * or by none if {@code n} is not positive.
 *
 * <p>A rehearsal assumes nothing: the walk over the same code will.
 */
final class Inductions {
  private final Candidate candidate;
  private final Stmt.Loop loop;
  private final Scope outside;
  private final Map<Variable, Binding> atEntry;

  /** A counter, and what a trip adds to it. A piece is exact if the counter cannot wrap. */
  record Induction(Variable variable, List<Piece> step) {
    /** Returns the step if it is one constant, and else 0. */
    BigInteger constantStep() {
      Polynomial first = step.get(0).sum().value();
      return step.size() == 1 && first.isConstant()
          ? first.linear().constantTerm()
          : BigInteger.ZERO;
    }
  }

  /** {@code atEntry} has the counters' values after the loop's setup. */
  Inductions(Candidate candidate, Stmt.Loop loop, Scope outside, Map<Variable, Binding> atEntry) {
    this.candidate = candidate;
    this.loop = loop;
    this.outside = outside;
    this.atEntry = atEntry;
  }

  /** Returns the values at the start of a trip, as far as they are known without any induction. */
  Map<Variable, Binding> steady() {
    Map<Variable, Binding> values = new LinkedHashMap<>(atEntry);
    forget(loop.trip(), values);
    return values;
  }

  /** Returns the {@link #steady} values, and those that some counters have in {@code values}. */
  Map<Variable, Binding> only(Set<Variable> counters, Map<Variable, Binding> values) {
    Map<Variable, Binding> known = steady();
    for (Variable counter : counters) {
      known.put(counter, values.getOrDefault(counter, Binding.UNKNOWN));
    }
    return known;
  }

  /** Returns the values after a trip. */
  Map<Variable, Binding> afterTrip(Map<Variable, Binding> atHead) {
    return rehearse(loop.trip(), atHead, outside, true);
  }

  /** Returns the values after a trip, but for those that its loops and conditions change. */
  Map<Variable, Binding> afterPlainTrip(Map<Variable, Binding> atHead, Scope trips) {
    return rehearse(loop.trip(), atHead, trips, false);
  }

  List<Induction> find() {
    Map<Variable, Binding> atHead = steady();
    Map<Variable, Sum> symbols = new LinkedHashMap<>();
    Scope scope = outside;
    for (Variable counter : carried()) {
      Sum symbol = origin(counter);
      if (symbol != null) {
        symbol = symbol.plus(Sum.of(Affine.dimension(scope.depth())));
        scope = scope.inside(loop, counter.name());
        symbols.put(counter, symbol);
        atHead.put(counter, Binding.of(Piece.whole(symbol)));
      }
    }
    // Going through the inner loops is dear, and seldom needed.
    Map<Variable, Binding> atEnd = rehearse(loop.trip(), atHead, scope, false);
    for (Variable counter : symbols.keySet()) {
      if (pieces(counter, atEnd).isEmpty()) {
        atEnd = rehearse(loop.trip(), atHead, scope, true);
        break;
      }
    }
    List<Induction> inductions = new ArrayList<>();
    for (Map.Entry<Variable, Sum> symbol : symbols.entrySet()) {
      List<Piece> step = step(symbol.getValue(), pieces(symbol.getKey(), atEnd));
      if (!step.isEmpty()) {
        inductions.add(new Induction(symbol.getKey(), step));
      }
    }
    return inductions;
  }

  /** Returns a counter's value on the trip of that number. */
  List<Piece> values(Induction induction, List<Piece> number, Scope trips) {
    List<Piece> starts = start(induction.variable());
    List<Piece> values = new ArrayList<>();
    boolean uniform = true;
    for (Piece start : starts) {
      for (Piece trip : number) {
        for (Piece step : induction.step()) {
          Formula guard = start.guard().and(trip.guard()).and(step.guard());
          int cases = starts.size() * number.size() * induction.step().size();
          if (cases == Math.max(starts.size(), number.size()) || !trips.excludes(guard)) {
            Sum distance = trip.sum().times(step.sum());
            if (distance == null) {
              throw new NotACounter(induction.variable());
            }
            Piece value =
                new Piece(guard, start.sum().plus(distance), start.exact() && step.exact());
            values.add(value);
            uniform &=
                value.sum().isSame(values.get(0).sum()) && value.exact() == values.get(0).exact();
          }
        }
      }
    }
    // The leader is its own dimension, wherever it starts.
    return uniform && !values.isEmpty()
        ? List.of(new Piece(Formula.TRUE, values.get(0).sum(), values.get(0).exact()))
        : values;
  }

  List<Piece> start(Variable counter) {
    return new Evaluator(candidate, atEntry).sums(new Expr.Read(counter), outside);
  }

  /** Returns the values at the loop's condition, given those at the start of the trip. */
  Map<Variable, Binding> atCondition(Map<Variable, Binding> atHead, Scope trips) {
    return after(loop.bodyFirst() ? loop.trip() : loop.test(), atHead, trips);
  }

  /** Returns the values after some code, but for those that its loops change. */
  Map<Variable, Binding> after(List<Stmt> code, Map<Variable, Binding> before, Scope scope) {
    Map<Variable, Binding> values = before;
    for (Stmt statement : Nodes.flatten(code)) {
      boolean counts = !Collections.disjoint(Nodes.defined(List.of(statement)), before.keySet());
      values = rehearse(List.of(statement), values, scope, counts && !Nodes.holdsLoop(statement));
    }
    return values;
  }

  /** Returns the counters that a trip changes, and whose old values it may read. */
  Set<Variable> carried() {
    List<Stmt> trip = loop.trip();
    Set<Variable> restarted = new HashSet<>();
    for (Stmt statement : Nodes.statements(trip)) {
      if (statement instanceof Stmt.Loop inner) {
        Set<Variable> set = Nodes.defined(inner.setup());
        set.removeAll(Nodes.usedIn(inner.setup()));
        restarted.addAll(set);
      }
    }
    Set<Variable> carried = new LinkedHashSet<>();
    for (Variable variable : Nodes.defined(trip)) {
      if (candidate.counters().contains(variable)
          && !restarted.contains(variable)
          && candidate.liveness().isLiveBefore(variable, trip.get(0))) {
        carried.add(variable);
      }
    }
    return carried;
  }

  /** Returns 0 for an integer; for a pointer its base, or null if it has no one base. */
  private @Nullable Sum origin(Variable counter) {
    if (counter.type() != Type.POINTER) {
      return Sum.of(Affine.ZERO);
    }
    List<Piece> pieces = atEntry.getOrDefault(counter, Binding.UNKNOWN).cases().pieces();
    for (Piece piece : pieces) {
      if (!piece.sum().hasBaseOf(pieces.get(0).sum())) {
        return null;
      }
    }
    return pieces.isEmpty()
        ? null
        : new Sum(Polynomial.ZERO, List.of(), pieces.get(0).sum().base(), null);
  }

  /** Returns a value's pieces, or none unless it is known everywhere. */
  static List<Piece> pieces(Variable counter, Map<Variable, Binding> values) {
    Binding.Cases cases = values.getOrDefault(counter, Binding.UNKNOWN).cases();
    return cases.unknown().cases().isEmpty() ? cases.pieces() : List.of();
  }

  /** Returns what a trip has added to a symbol, or no pieces unless all trips add the same. */
  private List<Piece> step(Sum symbol, List<Piece> atEnd) {
    List<Piece> step = new ArrayList<>();
    boolean moves = false;
    for (Piece end : atEnd) {
      Polynomial distance = end.sum().value().minus(symbol.value());
      Formula guard = atEnd.size() == 1 ? Formula.TRUE : end.guard();
      if (!end.sum().hasBaseOf(symbol) || distance.varies() || involvesSymbols(guard)) {
        return List.of();
      }
      moves |= !distance.equals(Polynomial.ZERO);
      step.add(new Piece(guard, Sum.of(distance), end.exact()));
    }
    return moves ? step : List.of();
  }

  private boolean involvesSymbols(Formula guard) {
    for (List<Constraint> conjunction : guard.cases()) {
      for (Constraint constraint : conjunction) {
        if (constraint
            .expression()
            .involves(
                atom -> atom instanceof Atom.Dimension d && d.position() >= outside.depth())) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Returns the values after some code.
   *
   * @param thorough whether to follow loops and conditions, rather than forget what they change
   */
  private Map<Variable, Binding> rehearse(
      List<Stmt> code, Map<Variable, Binding> before, Scope scope, boolean thorough) {
    Map<Variable, Binding> values = new LinkedHashMap<>(before);
    for (Stmt statement : Nodes.flatten(code)) {
      try {
        if (statement instanceof Stmt.Assign assign && values.containsKey(assign.variable())) {
          List<Piece> value = new Evaluator(candidate, values).sums(assign.value(), scope);
          values.put(assign.variable(), Binding.of(value));
        } else if (statement instanceof Stmt.If branch
            && Jumps.BREAK.alwaysLeaves(branch.whenTrue())) {
          values = rehearse(branch.whenFalse(), values, scope, thorough);
        } else if (statement instanceof Stmt.If branch
            && Jumps.BREAK.alwaysLeaves(branch.whenFalse())) {
          values = rehearse(branch.whenTrue(), values, scope, thorough);
        } else if (thorough
            && statement instanceof Stmt.Loop inner
            && Jumps.BREAK.leaving(inner.body()).isEmpty()) {
          values = afterLoop(inner, rehearse(inner.setup(), values, scope, true), scope);
        } else if (thorough && statement instanceof Stmt.If branch) {
          values = afterBranch(branch, values, scope);
        } else {
          forget(List.of(statement), values);
        }
      } catch (NotAffine | NotACounter | Refused e) {
        forget(List.of(statement), values);
      }
    }
    return values;
  }

  private Map<Variable, Binding> afterBranch(
      Stmt.If branch, Map<Variable, Binding> before, Scope scope) {
    Condition condition = new Evaluator(candidate, before).condition(branch.condition(), scope);
    return Binding.join(
        condition,
        rehearse(branch.whenTrue(), before, scope.where(condition.holds()), true),
        rehearse(branch.whenFalse(), before, scope.where(condition.fails()), true),
        scope);
  }

  /** A loop leaves its inductions as they are when its condition is last evaluated. */
  private Map<Variable, Binding> afterLoop(
      Stmt.Loop inner, Map<Variable, Binding> before, Scope scope) {
    LoopShape shape = new LoopShape(candidate, inner, scope, before);
    LoopShape.Result trips = shape.analyse();
    List<Stmt> last = inner.bodyFirst() ? inner.trip() : inner.test();
    Map<Variable, Binding> atExit = rehearse(last, trips.atHead(), trips.tested().scope(), true);
    Map<Variable, Binding> after = new LinkedHashMap<>(before);
    for (Variable counter : shape.changed()) {
      List<Piece> pieces = pieces(counter, atExit);
      after.put(
          counter,
          pieces.isEmpty()
              ? Binding.UNKNOWN
              : Binding.afterLoop(Binding.UNKNOWN, scope, Binding.of(pieces), trips.tested()));
    }
    return after;
  }

  private static void forget(List<Stmt> code, Map<Variable, Binding> values) {
    for (Variable variable : Nodes.defined(code)) {
      values.replace(variable, Binding.UNKNOWN);
    }
  }
}
