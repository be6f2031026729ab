package dev.polyhedra.frontend.detect.walk;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Draft;
import dev.polyhedra.frontend.detect.candidate.Reference;
import dev.polyhedra.frontend.detect.evaluate.Evaluator;
import dev.polyhedra.frontend.detect.loop.Breaks;
import dev.polyhedra.frontend.detect.loop.LoopShape;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.NotACounter;
import dev.polyhedra.frontend.detect.value.NotAffine;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Trips;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Jumps;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Executes a candidate symbolically. Loops and affine conditions become domains, assignments to
 * counters change their bindings, and all else becomes statements, in the order of a schedule tree.
 */
public final class Walker {
  private static final int MAX_STATEMENTS = 512;
  private static final int MAX_SPLITS = 64;

  private final Candidate candidate;
  private final List<Draft> statements = new ArrayList<>();
  private final List<Refusal> refusals = new ArrayList<>();
  private Map<Variable, Binding> bindings = new LinkedHashMap<>();
  private Departures departures = new Departures();
  private Position position;

  /** A subtree of the schedule, over the statements {@code from} up to {@code to}, excluded. */
  private record Part(ScheduleNode node, int from, int to) {}

  /**
   * What a walk has found. The rest is of use only if there are no refusals.
   *
   * @param root that of the original schedule
   * @param bindings the counters' values at the end
   */
  public record Result(
      List<Draft> statements,
      ScheduleNode root,
      Map<Variable, Binding> bindings,
      List<Refusal> refusals) {}

  private Walker(Candidate candidate) {
    this.candidate = candidate;
    this.position = candidate.statements().get(0).origin().position();
    for (Variable counter : candidate.counters()) {
      boolean set = candidate.isLiveIn(counter);
      bindings.put(counter, set ? Binding.initial(counter, candidate.symbols()) : Binding.UNKNOWN);
    }
  }

  /**
   * Walks a candidate. It goes on past a statement that is refused, to see whether the control flow
   * is known.
   */
  public static Result walk(Candidate candidate) {
    Walker walker = new Walker(candidate);
    List<Part> parts = new ArrayList<>();
    try {
      walker.list(candidate.statements(), Scope.TOP, parts);
    } catch (Refused e) {
      walker.refusals.add(e.at(walker.position));
    }
    return new Result(walker.statements, walker.sequence(parts), walker.bindings, walker.refusals);
  }

  private void list(List<Stmt> code, Scope entered, List<Part> parts) {
    List<Stmt> flat = Nodes.flatten(code);
    if (flat.isEmpty() || entered.excludes(Formula.TRUE)) {
      return;
    }
    Scope scope = entered;
    List<Stmt> run = new ArrayList<>();
    for (Stmt statement : flat) {
      position = statement.origin().position();
      Evaluator evaluator = new Evaluator(candidate, bindings);
      if (candidate.staysWhole(statement)) {
        run.add(statement);
        continue;
      }
      Condition affine =
          statement instanceof Stmt.If branch ? affineCondition(branch, evaluator, scope) : null;
      boolean counts =
          statement instanceof Stmt.Assign assign && bindings.containsKey(assign.variable());
      boolean breaks = Jumps.BREAK.mayLeave(statement);
      if (affine == null && !counts && !breaks && !(statement instanceof Stmt.Loop)) {
        run.add(statement);
        continue;
      }
      straightLine(run, scope, parts);
      run.clear();
      position = statement.origin().position();
      if (affine != null) {
        candidate.assumptions().note(evaluator.incidents());
        branch((Stmt.If) statement, affine, scope, parts);
      } else if (statement instanceof Stmt.Loop loop) {
        try {
          loop(loop, scope, parts);
        } catch (Refused e) {
          throw NotStatic.or(e, loop, scope, position);
        }
      } else if (breaks) {
        departures.add(scope, bindings);
      } else {
        assign((Stmt.Assign) statement, scope);
      }
      if (breaks) {
        scope = departures.remaining(scope);
        if (scope.excludes(Formula.TRUE)) {
          return;
        }
      }
    }
    straightLine(run, scope, parts);
  }

  private void assign(Stmt.Assign assign, Scope scope) {
    Evaluator evaluator = new Evaluator(candidate, bindings);
    try {
      bindings.put(assign.variable(), Binding.of(evaluator.sums(assign.value(), scope)));
    } catch (NotAffine e) {
      throw new NotACounter(assign.variable());
    }
    candidate.assumptions().note(evaluator.incidents());
  }

  /**
   * Returns the condition, or null if the whole {@code if} is to be part of one statement. That is
   * also the better way for a test that is meant to wrap, such as {@code i - first < width}.
   */
  private @Nullable Condition affineCondition(Stmt.If branch, Evaluator evaluator, Scope scope) {
    boolean holdsLoop = Nodes.holdsLoop(branch);
    boolean breaks = Jumps.BREAK.mayLeave(branch);
    try {
      Condition condition = evaluator.condition(branch.condition(), scope);
      if (!holdsLoop && !breaks && evaluator.mayWrapAround()) {
        return null;
      }
      return condition;
    } catch (NotAffine e) {
      if (breaks) {
        throw Breaks.refusal(branch);
      } else if (holdsLoop) {
        String culprit = ExprPrinter.brief(branch.condition());
        throw NotStatic.or(
            new Refused(Refusal.Code.DATA_DEPENDENT_LOOP, culprit), branch, scope, position);
      }
      return null;
    }
  }

  private void branch(Stmt.If branch, Condition condition, Scope scope, List<Part> parts) {
    Map<Variable, Binding> before = new LinkedHashMap<>(bindings);
    list(branch.whenTrue(), scope.where(condition.holds()), parts);
    Map<Variable, Binding> whenTrue = bindings;
    bindings = before;
    if (!branch.whenFalse().isEmpty()) {
      list(branch.whenFalse(), scope.where(condition.fails()), parts);
    }
    bindings = Binding.join(condition, whenTrue, bindings, scope);
  }

  private void loop(Stmt.Loop loop, Scope scope, List<Part> parts) {
    list(loop.setup(), scope, parts);
    position = loop.origin().position();
    Map<Variable, Binding> before = bindings;
    LoopShape shape = new LoopShape(candidate, loop, scope, before);
    LoopShape.Result trips = shape.analyse();
    candidate.assumptions().note(trips.hazards());
    bindings = trips.atHead();
    List<Part> inner = new ArrayList<>();
    Departures outer = departures;
    departures = new Departures();
    candidate.timeline().enter(trips.tested().direction());
    Trips whole = loop.bodyFirst() ? bodyFirst(loop, trips, inner) : testFirst(loop, trips, inner);
    candidate.timeline().leave();
    departures = outer;

    Map<Variable, Binding> after = new LinkedHashMap<>(before);
    for (Variable counter : shape.changed()) {
      Binding atEnd = bindings.getOrDefault(counter, Binding.UNKNOWN);
      Binding atStart = before.getOrDefault(counter, Binding.UNKNOWN);
      after.put(counter, Binding.afterLoop(atStart, scope, atEnd, whole));
    }
    bindings = after;
    Foralls.requireSerialMeaning(loop, candidate.liveness());
    if (!inner.isEmpty()) {
      int from = inner.get(0).from();
      Map<String, Affine> times = new LinkedHashMap<>();
      for (Draft statement : statements.subList(from, statements.size())) {
        times.put(statement.name(), whole.time());
      }
      Member member = Foralls.mark(Member.of(times), loop);
      Band band = new Band(List.of(member), false, sequence(inner));
      parts.add(new Part(band, from, statements.size()));
    }
  }

  /** Walks one trip, and returns the trips at whose end the bindings then hold. */
  private Trips testFirst(Stmt.Loop loop, LoopShape.Result trips, List<Part> parts) {
    Scope tested = trips.tested().scope();
    list(loop.test(), tested, parts);
    Condition condition = test(loop, tested);
    Map<Variable, Binding> atExit = new LinkedHashMap<>(bindings);
    Scope passed = trips.passed().scope();
    boolean breaks = !Jumps.BREAK.leaving(loop.body()).isEmpty();
    Scope entered = breaks ? tested.where(condition.holds()) : passed;
    list(loop.body(), entered, parts);
    list(loop.step(), passed, parts);
    bindings = departures.merge(passed, bindings, entered);
    if (loop.test().isEmpty()) {
      return trips.passed().withDomain(entered.domain());
    }
    bindings = Binding.join(condition, bindings, atExit, tested);
    return trips.tested();
  }

  private Trips bodyFirst(Stmt.Loop loop, LoopShape.Result trips, List<Part> parts) {
    Scope tested = trips.tested().scope().where(Formula.TRUE);
    list(loop.body(), tested, parts);
    Scope remaining = departures.remaining(tested);
    list(loop.step(), remaining, parts);
    list(loop.test(), remaining, parts);
    test(loop, remaining);
    bindings = departures.merge(remaining, bindings, tested);
    return trips.tested();
  }

  /** Evaluates a loop's condition on the trips that do so, and assumes that nothing wraps there. */
  private Condition test(Stmt.Loop loop, Scope tested) {
    position = loop.origin().position();
    Evaluator evaluator = new Evaluator(candidate, bindings);
    try {
      Condition condition = evaluator.condition(loop.condition(), tested);
      candidate.assumptions().note(evaluator.incidents());
      return condition;
    } catch (NotAffine e) {
      throw e.inBound();
    }
  }

  private void straightLine(List<Stmt> run, Scope scope, List<Part> parts) {
    for (List<Stmt> code : Runs.cut(run, candidate.liveness())) {
      position = code.get(0).origin().position();
      try {
        statement(code, scope, parts);
      } catch (Refused e) {
        refusals.add(e.at(position));
      }
      if (statements.size() > MAX_STATEMENTS) {
        throw new Refused(
            Refusal.Code.TOO_COMPLEX, "statements (the limit is " + MAX_STATEMENTS + ")");
      }
    }
  }

  /** Adds a statement, or one for each part of the domain on which its subscripts are affine. */
  private void statement(List<Stmt> code, Scope scope, List<Part> parts) {
    List<Formula> domains = new ArrayList<>(List.of(scope.domain()));
    for (int next = 0; next < domains.size(); next++) {
      Scope part = scope.withDomain(domains.get(next));
      int number = statements.size();
      try {
        Draft statement =
            new StatementModeller(candidate, bindings, part, "S" + number).model(code);
        if (Reference.anyWrites(statement.references())) {
          statements.add(statement);
          parts.add(new Part(new Leaf(), number, number + 1));
        }
      } catch (StatementModeller.NeedsSplit split) {
        if (domains.size() > 2 * MAX_SPLITS) {
          throw new Refused(Refusal.Code.TOO_COMPLEX, "cases in the subscripts of one statement");
        }
        domains.add(part.where(split.guard()).domain());
        domains.add(part.domain().minus(split.guard(), scope.depth()));
      }
    }
  }

  private ScheduleNode sequence(List<Part> parts) {
    if (parts.size() <= 1) {
      return parts.isEmpty() ? new Leaf() : parts.get(0).node();
    }
    List<Filter> children = new ArrayList<>();
    for (Part part : parts) {
      List<IntegerSet> members = new ArrayList<>();
      for (Draft statement : statements.subList(part.from(), part.to())) {
        members.add(IntegerSet.universe(statement.domain().tuple()));
      }
      children.add(new Filter(UnionSet.of(members), part.node()));
    }
    return new Sequence(children);
  }
}
