package dev.polyhedra.frontend.detect;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Concessions;
import dev.polyhedra.frontend.detect.candidate.Draft;
import dev.polyhedra.frontend.detect.candidate.NotInvariant;
import dev.polyhedra.frontend.detect.guard.Overlaps;
import dev.polyhedra.frontend.detect.guard.ParameterUses;
import dev.polyhedra.frontend.detect.guard.Prologue;
import dev.polyhedra.frontend.detect.guard.Steps;
import dev.polyhedra.frontend.detect.shape.ArrayTable;
import dev.polyhedra.frontend.detect.shape.Tables;
import dev.polyhedra.frontend.detect.shape.WholeArrays;
import dev.polyhedra.frontend.detect.value.NotACounter;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.walk.NotStatic;
import dev.polyhedra.frontend.detect.walk.Walker;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Liveness;
import dev.polyhedra.frontend.passes.Usage;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.FinalValue;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns neighbouring statements that have passed the {@link Screen} into a SCoP, if it can. */
final class Modeller {
  private static final long STEPS = 5_000_000;

  /** Counts the statements of the IR, of which a loop's header has three. */
  private static final int MAX_SIZE = 2048;

  private Modeller() {}

  static Outcome model(List<Stmt> statements, Usage usage, Liveness liveness) {
    Position start = statements.get(0).origin().position();
    try {
      if (Nodes.statements(statements).size() > MAX_SIZE) {
        throw new Refused(Refusal.Code.TOO_COMPLEX, "statements");
      }
      PureCalls.check(statements, usage);
      return Budget.within(STEPS, () -> conceding(statements, usage, liveness));
    } catch (BudgetExceededException e) {
      return Outcome.refused(List.of(new Refusal(Refusal.Code.BUDGET, start, STEPS + " steps")));
    } catch (Refused e) {
      return Outcome.refused(List.of(e.at(start)));
    }
  }

  /** Starts again whenever a counter or a load turns out to be data, or a loop not to be affine. */
  private static Outcome conceding(List<Stmt> statements, Usage usage, Liveness liveness) {
    Concessions concessions = new Concessions();
    List<Refusal> causes = new ArrayList<>();
    long size = Nodes.expressions(statements).size();
    while (true) {
      Meter.current().spend(size);
      // All else had been modelled when the first load was given up, so that load is the cause.
      boolean isExplained = !concessions.banned().isEmpty() && !causes.isEmpty();
      try {
        Outcome outcome = attempt(new Candidate(statements, concessions, usage, liveness));
        causes.addAll(isExplained ? List.of() : outcome.refusals());
        return outcome.scop() == null ? Outcome.refused(causes) : outcome;
      } catch (Refused e) {
        if (!isExplained) {
          throw e; // it comes after the walk, so the loops that stay whole were no obstacle
        }
        return Outcome.refused(causes);
      } catch (NotStatic e) {
        concessions.whole().add(e.statement());
        causes.add(e.refusal());
      } catch (NotInvariant e) {
        concessions.banned().addAll(e.sources());
        if (e.refusal() != null) {
          causes.add(e.refusal());
        }
      } catch (NotACounter e) {
        concessions.data().add(e.variable());
      }
    }
  }

  private static Outcome attempt(Candidate candidate) {
    // Domains, references and the original order.
    Walker.Result walk = Walker.walk(candidate);
    List<Refusal> refusals =
        walk.refusals().isEmpty()
            ? Tables.settle(walk.statements(), candidate.loads())
            : walk.refusals();
    if (!refusals.isEmpty()) {
      return Outcome.refused(refusals);
    }

    // Arrays and accesses. The lengths of rows need them too, though no statement reads those.
    List<Draft> drafts = new ArrayList<>(walk.statements());
    drafts.addAll(candidate.lengths().drafts());
    List<Statement> readers = ArrayTable.complete(candidate, drafts);
    List<Statement> statements = List.copyOf(readers.subList(0, walk.statements().size()));
    if (statements.isEmpty()) {
      throw new Refused(Refusal.Code.NO_EFFECT, "the loop");
    }
    List<ScopArray> arrays = arrays(readers);
    List<FinalValue> finalValues = LiveValues.finalValues(candidate, walk.bindings());

    // What the guard loads, and what it tests.
    Steps prologue = Prologue.plan(candidate, drafts, readers);
    List<Assumption> overlaps = Overlaps.assume(arrays, candidate);
    overlaps.addAll(prologue.assumptions());
    List<Assumption> assumptions = candidate.assumptions().all();
    assumptions.addAll(overlaps);
    WholeArrays.requireSpans(walk.statements(), statements, assumptions);

    // What all of that is computed from.
    List<Parameter> parameters =
        candidate
            .symbols()
            .parameters(ParameterUses.in(prologue.all(), readers, assumptions, finalValues));
    Set<Variable> inputs = LiveValues.inputs(statements, arrays, parameters);
    inputs.addAll(prologue.inputs());
    inputs.addAll(LiveValues.bases(finalValues));

    Scop scop =
        new Scop(
            candidate.statements(),
            List.copyOf(inputs),
            LiveValues.perhapsUnset(candidate, inputs),
            prologue.all(),
            parameters,
            arrays,
            statements,
            new Schedule(domain(statements), walk.root()),
            context(parameters),
            assumptions,
            finalValues);
    boolean optimistic =
        candidate.assumptions().isOptimistic() || !overlaps.isEmpty() || !prologue.all().isEmpty();
    return new Outcome(scop, optimistic, List.of());
  }

  private static UnionSet domain(List<Statement> statements) {
    List<IntegerSet> domains = new ArrayList<>();
    for (Statement statement : statements) {
      domains.add(statement.domain());
    }
    return UnionSet.of(domains);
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
