package dev.polyhedra.frontend.scop;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Liveness;
import dev.polyhedra.frontend.passes.Usage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns neighbouring statements that have passed the {@link Screen} into a SCoP, if it can. */
final class Modeller {
  private static final long STEPS = 5_000_000;

  /** Counts the statements of the IR, of which a loop's header has three. */
  private static final int MAX_SIZE = 2048;

  private final Candidate candidate;
  private final Walker walker;

  /**
   * The end of an attempt: a SCoP, or else why there is none.
   *
   * @param optimistic whether the SCoP assumes something that may be false
   */
  record Outcome(@Nullable Scop scop, boolean optimistic, List<Refusal> refusals) {
    static Outcome refused(List<Refusal> refusals) {
      return new Outcome(null, false, refusals);
    }
  }

  private Modeller(Candidate candidate) {
    this.candidate = candidate;
    this.walker = new Walker(candidate);
  }

  static Outcome model(List<Stmt> statements, Usage usage, Liveness liveness) {
    Position start = statements.get(0).origin().position();
    try {
      return Budget.within(STEPS, () -> withFewerCounters(statements, usage, liveness));
    } catch (BudgetExceededException e) {
      String culprit = "conditions to solve within the step budget";
      return Outcome.refused(List.of(new Refusal(Refusal.Code.TOO_COMPLEX, start, culprit)));
    } catch (Refused e) {
      return Outcome.refused(List.of(e.at(start)));
    }
  }

  /** Starts again whenever a counter or a load turns out to be data, or a loop not to be affine. */
  private static Outcome withFewerCounters(List<Stmt> statements, Usage usage, Liveness liveness) {
    if (Nodes.statements(statements).size() > MAX_SIZE) {
      throw new Refused(Refusal.Code.TOO_COMPLEX, "statements");
    }
    PureCalls.check(statements, usage);
    Set<Variable> data = new HashSet<>();
    Set<Expr.Load> banned = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<Stmt> whole = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Refusal> causes = new ArrayList<>();
    long size = Nodes.expressions(statements).size();
    while (true) {
      Meter.current().spend(size);
      Set<Variable> counters = Counters.choose(statements, data);
      try {
        Outcome outcome =
            new Modeller(new Candidate(statements, counters, banned, whole, usage, liveness))
                .attempt();
        // All else had been modelled when the first load was given up.
        causes.addAll(banned.isEmpty() || causes.isEmpty() ? outcome.refusals() : List.of());
        return outcome.scop() == null ? Outcome.refused(causes) : outcome;
      } catch (Refused e) {
        if (banned.isEmpty() || causes.isEmpty()) {
          throw e; // it comes after the walk, so the loops that stay whole were no obstacle
        }
        return Outcome.refused(causes);
      } catch (NotStatic e) {
        whole.add(e.statement());
        causes.add(e.refusal());
      } catch (NotInvariant e) {
        banned.addAll(e.sources());
        if (e.refusal() != null) {
          causes.add(e.refusal());
        }
      } catch (NotACounter e) {
        data.add(e.variable());
      }
    }
  }

  private Outcome attempt() {
    ScheduleNode root = walker.walk();
    if (!walker.refusals().isEmpty()) {
      return Outcome.refused(walker.refusals());
    }
    List<Refusal> strays = RowTables.settle(walker.statements(), candidate.loads);
    if (!strays.isEmpty()) {
      return Outcome.refused(strays);
    }
    List<Draft> drafts = new ArrayList<>(walker.statements());
    drafts.addAll(candidate.lengths.drafts());
    List<Statement> readers = ArrayTable.complete(candidate, drafts);
    List<Statement> statements = List.copyOf(readers.subList(0, walker.statements().size()));
    if (statements.isEmpty()) {
      throw new Refused(Refusal.Code.NO_EFFECT, "the loop");
    }
    List<ScopArray> arrays = arrays(readers);
    List<FinalValue> finalValues = finalValues();
    Set<Variable> steady = steady();
    Prologue prologue = new Prologue(candidate, drafts, readers, steady);
    List<Assumption> assumptions = candidate.ranges.assumptions();
    List<Parameter> parameters =
        candidate.symbols.parameters(
            ParameterUses.in(prologue.steps(), readers, assumptions, finalValues));
    Set<Variable> inputs = inputs(statements, arrays, parameters);
    inputs.addAll(prologue.inputs());
    for (FinalValue last : finalValues) {
      if (last.base() != null && last.base().type() == Type.POINTER) {
        inputs.add(last.base());
      }
    }
    List<Assumption> overlaps =
        Overlaps.assume(arrays, steady, candidate.counters, candidate.usage);
    overlaps.addAll(prologue.assumptions());
    assumptions.addAll(overlaps);
    WholeArrays.requireSpans(walker.statements(), statements, assumptions);
    List<IntegerSet> domains = new ArrayList<>();
    for (Statement statement : statements) {
      domains.add(statement.domain());
    }
    Scop scop =
        new Scop(
            candidate.statements,
            List.copyOf(inputs),
            perhapsUnset(inputs),
            prologue.steps(),
            parameters,
            arrays,
            statements,
            new Schedule(UnionSet.of(domains), root),
            context(parameters),
            assumptions,
            finalValues);
    return new Outcome(
        scop,
        candidate.ranges.isOptimistic() || !overlaps.isEmpty() || !prologue.steps().isEmpty(),
        List.of());
  }

  /** Returns the variables that must not change, also if they only decide that code is dead. */
  private Set<Variable> steady() {
    Set<Variable> steady = new LinkedHashSet<>();
    for (Expr node : Nodes.expressions(candidate.statements)) {
      if (node instanceof Expr.Read read && !candidate.changing.contains(read.variable())) {
        steady.add(read.variable());
      }
    }
    return steady;
  }

  private static List<ScopArray> arrays(List<Statement> statements) {
    Map<String, ScopArray> arrays = new LinkedHashMap<>();
    for (Statement statement : statements) {
      for (Access access : statement.accesses()) {
        for (ScopArray array = access.array(); array != null; array = array.table()) {
          arrays.put(array.name(), array);
        }
      }
    }
    return List.copyOf(arrays.values());
  }

  private List<FinalValue> finalValues() {
    List<FinalValue> values = new ArrayList<>();
    for (Map.Entry<Variable, Binding> entry : walker.bindings().entrySet()) {
      Variable counter = entry.getKey();
      if (!candidate.isLiveOut(counter)) {
        continue;
      }
      for (Piece piece : entry.getValue().cases().pieces()) {
        Sum sum = piece.sum();
        if (sum.isInRow()) {
          throw new Refused(
              Refusal.Code.UNSUPPORTED, "the row " + counter + ", which is read after it");
        } else if (!sum.isSame(Binding.start(counter, candidate.symbols))) {
          Affine value = Products.hoist(sum.value(), candidate.symbols);
          Variable base = sum.base() == null ? null : sum.base().variable();
          values.add(new FinalValue(counter, piece.guard().toSet(Tuple.NONE), base, value));
        }
      }
    }
    return values;
  }

  private static Set<Variable> inputs(
      List<Statement> statements, List<ScopArray> arrays, List<Parameter> parameters) {
    Set<Variable> inputs = new LinkedHashSet<>();
    for (Parameter parameter : parameters) {
      inputs.addAll(Nodes.used(Nodes.expressions(parameter.value())));
    }
    for (Statement statement : statements) {
      Set<Variable> read = Nodes.used(Nodes.expressions(statement.body()));
      read.removeAll(Nodes.defined(statement.body()));
      read.removeAll(statement.counters().keySet());
      for (Access access : statement.accesses()) {
        read.remove(access.address());
      }
      inputs.addAll(read);
    }
    for (ScopArray array : arrays) {
      if (array.kind() == ScopArray.Kind.POINTER && array.table() == null) {
        inputs.add(array.variable());
      }
    }
    return inputs;
  }

  private List<Variable> perhapsUnset(Set<Variable> inputs) {
    List<Variable> unset = new ArrayList<>();
    for (Variable input : inputs) {
      if (candidate.liveness.mayBeReadUnset(input)) {
        unset.add(input);
      }
    }
    return unset;
  }

  /**
   * The other limits of the types would only burden the solver with large numbers. The set names
   * every parameter, even one that only a subscript has, so that no new counter takes its name.
   */
  private static IntegerSet context(List<Parameter> parameters) {
    List<Constraint> facts = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Parameter parameter : parameters) {
      names.add(parameter.name());
      if (!parameter.value().type().isSigned()) {
        facts.add(Constraint.nonNegative(Affine.parameter(parameter.name())));
      }
    }
    IntegerSet any = IntegerSet.universe(Tuple.anonymous(names.size()));
    return any.dimensionsToParameters(0, names).parameterSet().where(facts);
  }
}
