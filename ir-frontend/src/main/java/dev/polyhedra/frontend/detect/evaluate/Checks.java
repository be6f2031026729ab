package dev.polyhedra.frontend.detect.evaluate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Hazard;
import dev.polyhedra.frontend.detect.candidate.Incident;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.NotAffine;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Overflows;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Assumes that a {@link Stmt.Check} never fails. Where it would, the guard lets the original run,
 * which gets as far as it always did, and fails in its own way.
 *
 * <p>The condition need not be affine, since it only has to be ruled out: {@code i * n + j < size}
 * holds if {@code size - 1 - (i * n + j)} is nowhere negative, which the guard can tell.
 */
public final class Checks {
  private final Candidate candidate;
  private final Map<Variable, Binding> bindings;
  private final Evaluator evaluator;
  private final Stmt.Check check;

  private final boolean fatal;

  private Checks(Candidate candidate, Map<Variable, Binding> bindings, Stmt.Check check) {
    this.candidate = candidate;
    this.bindings = bindings;
    this.check = check;
    this.fatal = check.isFatal();
    this.evaluator = new Evaluator(candidate, bindings);
  }

  /** Returns the points of a scope at which the check may fail. */
  public static List<Incident> incidents(
      Stmt.Check check, Candidate candidate, Map<Variable, Binding> bindings, Scope scope) {
    try {
      Checks checks = new Checks(candidate, bindings, check);
      checks.require(check.failure(), false, scope);
      return checks.evaluator.incidents();
    } catch (NotAffine e) {
      Expr failure = check.failure();
      Expr test = failure instanceof Expr.Not not ? not.operand() : failure;
      throw new Refused(Refusal.Code.UNDECIDED_CHECK, ExprPrinter.brief(test))
          .within(check.origin().position());
    }
  }

  private void require(Expr test, boolean wanted, Scope scope) {
    Expr condition = plain(test);
    Expr wrapping = wanted ? null : Overflows.operationIn(condition);
    if (wrapping != null) {
      evaluator.exactSums(wrapping, scope);
    } else if (condition instanceof Expr.Not not) {
      require(not.operand(), !wanted, scope);
    } else if (condition instanceof Expr.Binary both
        && both.operator() == (wanted ? Operator.AND : Operator.OR)) {
      require(both.left(), wanted, scope);
      require(both.right(), wanted, scope);
    } else if (!hasRunTimeStep(condition, scope)
        || !requireParts((Expr.Binary) condition, wanted, scope)) {
      try {
        Condition affine = evaluator.condition(condition, scope);
        Formula wrong = scope.domain().and(wanted ? affine.fails() : affine.holds());
        evaluator.incidents().add(new Hazard(text(condition, wanted), wrong, scope.depth(), true));
        int index = fatal ? indexSide(condition, wanted) : -1;
        if (index >= 0 && isStrict((Expr.Binary) condition, wanted)) {
          List<Expr> sides = condition.operands();
          new Lengths(candidate)
              .noteChecked(sides.get(index), sides.get(1 - index), check, bindings, scope);
        }
      } catch (NotAffine e) {
        if (!(condition instanceof Expr.Binary binary) || !requireParts(binary, wanted, scope)) {
          throw e;
        }
      }
    }
  }

  /** As a loop's condition, such a comparison would tell the step's sign. A check does not. */
  private boolean hasRunTimeStep(Expr condition, Scope scope) {
    if (indexSide(condition, true) < 0) {
      return false;
    }
    Expr.Binary test = (Expr.Binary) condition;
    Expr difference = new Expr.Binary(Operator.SUBTRACT, test.left(), test.right(), true);
    try {
      List<Piece> pieces = new Evaluator(candidate, bindings).sums(difference, scope);
      return pieces.size() == 1 && pieces.get(0).sum().value().hasVaryingProduct();
    } catch (NotAffine e) {
      return false;
    }
  }

  /** Returns whether the guard can show the outcome of a condition that is not affine. */
  private boolean requireParts(Expr.Binary test, boolean wanted, Scope scope) {
    if (test.isLogical()) {
      Condition first = evaluator.condition(test.left(), scope);
      require(test.right(), wanted, scope.where(wanted ? first.fails() : first.holds()));
      return true;
    }
    int index = indexSide(test, wanted);
    if (index < 0) {
      return false;
    }
    List<Expr> sides = new ArrayList<>(test.operands());
    Expr least =
        fatal ? new Lengths(candidate).least(sides.get(1 - index), evaluator, scope) : null;
    if (least != null) {
      sides.set(1 - index, least);
      require(test.withOperands(sides), wanted, scope);
      return true;
    }
    boolean strict = isStrict(test, wanted);
    List<Piece> lows = small(sides.get(index), scope);
    List<Piece> highs = small(sides.get(1 - index), scope);
    for (Piece low : lows) {
      for (Piece high : highs) {
        Sum room =
            high.sum().plus(low.sum().plus(Sum.of(Affine.constant(strict ? 1 : 0))).times(-1));
        Formula where = scope.domain().and(low.guard()).and(high.guard());
        assumeFits(room, Type.U64, text(test, wanted), where, scope);
      }
    }
    return true;
  }

  private static boolean isStrict(Expr.Binary test, boolean wanted) {
    return (test.operator() == Operator.LESS || test.operator() == Operator.GREATER) == wanted;
  }

  /** Returns which operand of a comparison of integers has to be the smaller, or -1. */
  private static int indexSide(Expr condition, boolean wanted) {
    if (!(condition instanceof Expr.Binary test) || !test.left().type().isIndex()) {
      return -1;
    }
    return switch (test.operator()) {
      case LESS, LESS_EQUAL -> wanted ? 0 : 1;
      case GREATER, GREATER_EQUAL -> wanted ? 1 : 0;
      default -> -1;
    };
  }

  /** Products are computed in 64 bits, so the difference is right only for small operands. */
  private List<Piece> small(Expr operand, Scope scope) {
    List<Piece> pieces = evaluator.exactSums(operand, scope);
    for (Piece piece : pieces) {
      if (!piece.sum().isAffine() && operand.type().bits() == Long.SIZE) {
        String text = ExprPrinter.brief(operand) + " does not overflow";
        assumeFits(piece.sum(), Type.I64, text, scope.domain().and(piece.guard()), scope);
      }
    }
    return pieces;
  }

  private void assumeFits(Sum value, Type type, String text, Formula where, Scope scope) {
    Hazard.Overflow overflow = new Hazard.Overflow(value, type);
    evaluator.incidents().add(new Hazard(text, where, scope.depth(), true, overflow));
  }

  /** Looks through {@code (long) c != 0}, as hints about the likely outcome leave it. */
  private static Expr plain(Expr test) {
    if (test instanceof Expr.Binary binary
        && binary.operator() == Operator.NOT_EQUAL
        && Build.isConstant(binary.right(), 0)) {
      Expr value = binary.left();
      while (value instanceof Expr.Convert convert && convert.type() != Type.BOOL) {
        value = convert.operand();
      }
      return value.type() == Type.BOOL ? plain(value) : test;
    }
    return test;
  }

  private static String text(Expr condition, boolean wanted) {
    if (!wanted && condition instanceof Expr.Binary test && test.operator() == Operator.NOT_EQUAL) {
      return text(Build.equal(test.left(), test.right()), true);
    }
    return ExprPrinter.brief(condition) + (wanted ? " always holds" : " never holds");
  }
}
