package dev.polyhedra.frontend.detect.loop;

import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.evaluate.Evaluator;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.NotAffine;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Jumps;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The {@code break} statements of one loop. Under affine conditions they are further bounds: the
 * loop ends on the first trip that fails its test or reaches one of them.
 */
public final class Breaks {
  private final Candidate candidate;
  private final Inductions inductions;

  Breaks(Candidate candidate, Inductions inductions) {
    this.candidate = candidate;
    this.inductions = inductions;
  }

  /** Returns the conditions around the breaks that leave some code. */
  static List<Expr> conditions(List<Stmt> code) {
    List<Expr> conditions = new ArrayList<>();
    for (Stmt statement : Nodes.flatten(code)) {
      if (statement instanceof Stmt.If branch && Jumps.BREAK.mayLeave(branch)) {
        conditions.add(branch.condition());
        conditions.addAll(conditions(branch.whenTrue()));
        conditions.addAll(conditions(branch.whenFalse()));
      }
    }
    return conditions;
  }

  /** Returns the refusal of a break under a condition that is not affine. */
  public static Refused refusal(Stmt.If branch) {
    String culprit = ExprPrinter.brief(branch.condition());
    return new Refused(Refusal.Code.EARLY_EXIT, culprit).within(branch.origin().position());
  }

  /**
   * Returns where some code gets to its end. Like any rehearsal, this assumes nothing.
   *
   * @param before the counters' values at the start of the code
   */
  Condition avoided(List<Stmt> code, Map<Variable, Binding> before, Scope scope) {
    Condition avoided = Condition.ALWAYS;
    Map<Variable, Binding> values = before;
    List<Stmt> passed = new ArrayList<>();
    for (Stmt statement : Nodes.flatten(code)) {
      if (statement instanceof Stmt.Break) {
        return Condition.ALWAYS.not();
      } else if (statement instanceof Stmt.If branch && Jumps.BREAK.mayLeave(branch)) {
        values = inductions.after(passed, values, scope);
        passed.clear();
        avoided = avoided.and(avoided(branch, values, scope), scope.depth());
      }
      passed.add(statement);
    }
    return avoided;
  }

  private Condition avoided(Stmt.If branch, Map<Variable, Binding> values, Scope scope) {
    Condition test;
    try {
      test = new Evaluator(candidate, values).condition(branch.condition(), scope);
    } catch (NotAffine e) {
      throw refusal(branch);
    }
    Condition first = avoided(branch.whenTrue(), values, scope.where(test.holds()));
    Condition second = avoided(branch.whenFalse(), values, scope.where(test.fails()));
    return new Condition(
        test.holds().and(first.holds()).or(test.fails().and(second.holds())),
        test.holds().and(first.fails()).or(test.fails().and(second.fails())));
  }
}
