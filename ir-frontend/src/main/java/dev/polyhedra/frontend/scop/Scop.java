package dev.polyhedra.frontend.scop;

import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * A static control part: neighbouring statements whose effect is described by sets and maps.
 *
 * <p>If the assumptions hold, this has the same effect as the replaced statements: take the steps
 * of the prologue; compute the parameters; run the instances of the statements in the order of the
 * schedule; set the final values.
 *
 * @param replaced neighbours in one list, of which the first and the last are loops, or calls with
 *     loops that have been looked through. They hold no label or jump, and declare nothing that is
 *     in scope after them.
 * @param inputs the scalars and pointers whose values at the start are read by the parameters and
 *     the statements' bodies, or are the bases of arrays
 * @param perhapsUnset those of the inputs that may have no value yet, if the code does not use them
 * @param prologue sets those of the inputs that are {@linkplain Variable.Trait#LOADED loaded}
 * @param context what holds of the parameters in any case, beyond the limits of their types
 */
public record Scop(
    List<Stmt> replaced,
    List<Variable> inputs,
    List<Variable> perhapsUnset,
    List<Preparation> prologue,
    List<Parameter> parameters,
    List<ScopArray> arrays,
    List<Statement> statements,
    Schedule schedule,
    IntegerSet context,
    List<Assumption> assumptions,
    List<FinalValue> finalValues) {

  /** Returns this as the model of other statements, which have the same effect. */
  public Scop replacing(List<Stmt> originals) {
    return new Scop(
        originals,
        inputs,
        perhapsUnset,
        prologue,
        parameters,
        arrays,
        statements,
        schedule,
        context,
        assumptions,
        finalValues);
  }

  /** Returns the accesses of one kind, from statement instances to array elements. */
  public UnionMap accesses(Access.Kind kind) {
    List<IntegerMap> relations = new ArrayList<>();
    for (Statement statement : statements) {
      for (Access access : statement.accesses()) {
        if (access.kind() == kind) {
          relations.add(access.relation());
        }
      }
    }
    return UnionMap.of(relations);
  }

  /** Returns sets that make up the accessed elements of an array, or of a table of rows. */
  public List<IntegerSet> elements(ScopArray array) {
    List<IntegerSet> parts = new ArrayList<>();
    for (Statement statement : statements) {
      for (Access access : statement.accesses()) {
        for (ScopArray used = access.array(); used != null; used = used.table()) {
          if (used.name().equals(array.name()) && access.reach() != Access.Reach.ANYWHERE) {
            IntegerSet all = access.relation().range();
            int inner = all.dimensions() - array.tuple().size();
            parts.add(
                inner == 0
                    ? all
                    : all.projectOut(array.tuple().size(), inner).withTuple(array.tuple()));
          }
        }
      }
    }
    for (Preparation step : prologue) {
      if (step instanceof Preparation.Scan scan && scan.greatest() == null) {
        // No statement reads the lengths of rows.
        Preparation.Baseline baseline = scan.baseline();
        if (scan.array().name().equals(array.name())) {
          parts.add(scan.elements());
        }
        if (baseline != null && baseline.array().name().equals(array.name())) {
          parts.add(baseline.elements());
        }
      }
    }
    return parts;
  }

  /** Returns whether it has a subscript or a loop that is not affine. */
  public boolean isIrregular() {
    for (Statement statement : statements) {
      if (statement.isIrregular()) {
        return true;
      }
    }
    return false;
  }

  /** Returns this SCoP with one more array, and with the code that uses it in place of its own. */
  public Scop withArray(ScopArray added, List<Statement> newStatements, Schedule newSchedule) {
    List<ScopArray> all = new ArrayList<>(arrays);
    all.add(added);
    return with(all, newStatements, newSchedule);
  }

  /** Returns this SCoP with other code that has the same effect, and the arrays that that uses. */
  public Scop with(List<ScopArray> newArrays, List<Statement> newStatements, Schedule newSchedule) {
    return new Scop(
        replaced,
        inputs,
        perhapsUnset,
        prologue,
        parameters,
        newArrays,
        newStatements,
        newSchedule,
        context,
        assumptions,
        finalValues);
  }

  /** Returns this SCoP with one more assumption. */
  public Scop assuming(Assumption added) {
    List<Assumption> all = new ArrayList<>(assumptions);
    all.add(added);
    return new Scop(
        replaced,
        inputs,
        perhapsUnset,
        prologue,
        parameters,
        arrays,
        statements,
        schedule,
        context,
        all,
        finalValues);
  }

  /** Returns this SCoP for only some of its parameters' values. Nothing in it tests for them. */
  public Scop within(IntegerSet values) {
    return new Scop(
        replaced,
        inputs,
        perhapsUnset,
        prologue,
        parameters,
        arrays,
        statements,
        schedule,
        context.intersect(values),
        assumptions,
        finalValues);
  }

  /** Returns what takes only the first steps of the prologue, and leaves no values. */
  public Scop loading(int steps) {
    return new Scop(
        replaced,
        inputs,
        perhapsUnset,
        prologue.subList(0, steps),
        parameters,
        arrays,
        statements,
        schedule,
        context,
        List.of(),
        List.of());
  }

  /** Returns a number beyond those in the statements' names, which are S0, S1 and so on. */
  public int firstFreeNumber() {
    int number = 0;
    for (Statement statement : statements) {
      number = Math.max(number, Integer.parseInt(statement.name().substring(1)) + 1);
    }
    return number;
  }

  /** Returns the statement of that name. */
  public Statement statement(String name) {
    for (Statement statement : statements) {
      if (statement.name().equals(name)) {
        return statement;
      }
    }
    throw new IllegalArgumentException("there is no statement " + name);
  }
}
