package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Invariants;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calls of {@code const} functions that can be made before a SCoP. Such a function may
 * fault or hang on some arguments, so the call must be one that the original makes: on the first
 * trip of each loop around it. In {@code for (i = 1; i < n; i++) for (j = 0; j < f(m); j++)}, it
 * makes {@code f(m)} if {@code 1 < n}.
 */
public final class EarlyCalls {
  private final Candidate candidate;
  private final ExprPrinter printer = ExprPrinter.full();

  /** For the text of a call, a condition on the inputs under which the original makes it. */
  private final Map<String, Expr> conditions = new HashMap<>();

  /** Whether the code so far may have changed an exposed variable through a pointer. */
  private boolean stored;

  /** Whether it may have left the SCoP. */
  private boolean left;

  EarlyCalls(Candidate candidate) {
    this.candidate = candidate;
    Map<Variable, Expr> values = new HashMap<>();
    for (Variable variable : candidate.changing()) {
      if (candidate.isLiveIn(variable)) {
        values.put(variable, new Expr.Read(variable));
      }
    }
    walk(candidate.statements(), values, Expr.Int.TRUE);
  }

  /**
   * Returns the parameter for a call, and adds the hazard that it was not computed; or null.
   *
   * @param scope the iterations that need the value
   */
  public @Nullable Affine parameter(Expr.Call call, Scope scope, List<Incident> incidents) {
    Expr condition = conditions.get(printer.print(call));
    if (condition == null) {
      return null;
    }
    Expr value = Invariants.hoist(call);
    if (!(condition instanceof Expr.Int)) {
      Expr made = Invariants.hoist(condition);
      value = new Expr.Select(made, value, Expr.integer(call.type(), 0));
      Affine flag = candidate.symbols().parameter("reaches_" + call.function(), made);
      Formula missed = Condition.compare(Operator.LESS_EQUAL, flag, Affine.ZERO).holds();
      String assumption = "the first iteration calls " + ExprPrinter.brief(call);
      incidents.add(new Hazard(assumption, scope.domain().and(missed), scope.depth(), false));
    }
    return candidate.symbols().parameter("of_" + call.function(), value, ExprPrinter.brief(call));
  }

  /** Follows the first trips. {@code values} has what is known of the variables that change. */
  private void walk(List<Stmt> code, Map<Variable, Expr> values, Expr reached) {
    for (Stmt statement : code) {
      if (statement instanceof Stmt.Block block) {
        walk(block.body(), values, reached);
        continue;
      } else if (statement instanceof Stmt.Loop loop) {
        walk(loop.setup(), values, reached);
        if (!loop.bodyFirst()) {
          walk(loop.test(), values, reached);
          note(loop.condition(), reached);
        }
        enter(loop.body(), loop.bodyFirst() ? Expr.Int.TRUE : loop.condition(), values, reached);
      } else if (statement instanceof Stmt.If branch) {
        note(branch.condition(), reached);
        enter(branch.whenTrue(), branch.condition(), values, reached);
        enter(branch.whenFalse(), new Expr.Not(branch.condition()), values, reached);
      } else if (statement instanceof Stmt.Assign assign) {
        note(assign.value(), reached);
        Expr value = inInputs(assign.value(), values);
        if (value != null) {
          values.put(assign.variable(), value);
          continue;
        }
      } else if (statement instanceof Stmt.Store store) {
        note(store.address(), reached);
        note(store.value(), reached);
      }
      pass(statement, values);
    }
  }

  private void enter(List<Stmt> body, Expr test, Map<Variable, Expr> values, Expr reached) {
    Expr condition = inInputs(test, values);
    if (condition != null) {
      walk(body, new HashMap<>(values), new Expr.Binary(Operator.AND, reached, condition, false));
    }
  }

  private void pass(Stmt root, Map<Variable, Expr> values) {
    values.keySet().removeAll(Nodes.defined(List.of(root)));
    for (Expr node : Nodes.expressions(List.of(root))) {
      left |= node instanceof Expr.Call call && !call.changesNothing();
    }
    for (Stmt statement : Nodes.statements(List.of(root))) {
      stored |= statement instanceof Stmt.Store;
      left |=
          !(statement instanceof Stmt.Store
              || statement instanceof Stmt.Assign
              || statement instanceof Stmt.Declare
              || !(statement instanceof Stmt.Opaque || statement.bodies().isEmpty()));
    }
  }

  /** Notes the calls that an expression is sure to make. */
  private void note(Expr node, Expr reached) {
    for (Expr operand : Nodes.eagerOperands(node)) {
      note(operand, reached);
    }
    if (node instanceof Expr.Call call && call.isConst() && !left) {
      for (Expr argument : call.arguments()) {
        if (inInputs(argument, Map.of()) == null) {
          return;
        }
      }
      conditions.putIfAbsent(printer.print(call), reached);
    }
  }

  /** Returns an expression as one that can be computed beforehand, if there is one. */
  private @Nullable Expr inInputs(Expr node, Map<Variable, Expr> values) {
    if (node instanceof Expr.Read read) {
      Variable variable = read.variable();
      if (stored && candidate.usage().isExposed(variable)) {
        return null;
      }
      return candidate.changing().contains(variable) ? values.get(variable) : read;
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : node.operands()) {
      Expr value = inInputs(operand, values);
      if (value == null) {
        return null;
      }
      operands.add(value);
    }
    Expr value = node.withOperands(operands);
    boolean harmless =
        node instanceof Expr.Call
            ? conditions.get(printer.print(node)) instanceof Expr.Int
            : Invariants.isHarmless(node);
    return harmless && Nodes.expressions(value).size() <= Invariants.MAX_NODES ? value : null;
  }
}
