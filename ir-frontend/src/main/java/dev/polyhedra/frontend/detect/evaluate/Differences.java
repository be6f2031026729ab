package dev.polyhedra.frontend.detect.evaluate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Hazard;
import dev.polyhedra.frontend.detect.candidate.Incident;
import dev.polyhedra.frontend.detect.value.Axis;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Division;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Products;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares pointers, and integers with products, by their difference. That is often affine, as in
 * {@code p < row + n}, or a multiple of a step plus something steady, as in {@code i < n} where
 * {@code i} goes up by {@code step}.
 */
final class Differences {
  /** More bytes than any object has. */
  private static final long FAR = 1L << 62;

  private final Candidate candidate;
  private final Expr.Binary comparison;
  private final Scope scope;
  private final List<Incident> incidents;

  /** {@code incidents} gets the points at which the result is wrong. */
  Differences(Candidate candidate, Expr.Binary comparison, Scope scope, List<Incident> incidents) {
    this.candidate = candidate;
    this.comparison = comparison;
    this.scope = scope;
    this.incidents = incidents;
  }

  /** Returns the condition, or null if it is not affine. The operands are exact. */
  @Nullable Condition compare(List<Piece> left, List<Piece> right) {
    Formula holds = Formula.FALSE;
    Formula fails = Formula.FALSE;
    for (Piece a : left) {
      for (Piece b : right) {
        Formula guard = a.guard().and(b.guard());
        Condition part = compare(a.sum(), b.sum(), scope.domain().and(guard));
        if (part == null) {
          return null;
        }
        holds = holds.or(guard.and(part.holds()));
        fails = fails.or(guard.and(part.fails()));
      }
    }
    return new Condition(holds, fails);
  }

  private @Nullable Condition compare(Sum left, Sum right, Formula where) {
    Sum gap = left.hasBaseOf(right) ? Sum.of(Affine.ZERO) : distance(left.base(), right.base());
    if (gap == null) {
      return null;
    }
    // Products are computed in 64 bits, so their difference must fit there.
    assumeSmall(left.offset(), comparison.left(), where);
    assumeSmall(right.offset(), comparison.right(), where);
    Sum difference = gap.plus(left.offset()).plus(right.offset().times(-1));
    if (!difference.value().hasVaryingProduct()) {
      Affine value = Products.hoist(difference.value(), candidate.symbols());
      return Condition.compare(comparison.operator(), value, Affine.ZERO);
    }
    Division division = new Division(List.of(difference));
    if (division.strides().size() != 1 || division.rest(0).varies()) {
      return null;
    }
    Division.Stride stride = division.strides().get(0);
    division.takeSteadyTerms(stride, stride.content(true));
    Axis axis = Axis.of(stride, candidate.symbols());
    Affine step = Products.hoist(axis.factor(), candidate.symbols()).times(axis.bytes());
    Affine count = axis.subscripts().get(0);
    Affine rest = Products.hoist(division.rest(0), candidate.symbols());
    if (isBackwards(count)) {
      count = count.negate();
      step = step.negate();
    }
    String leads = "the step leads towards the end of " + ExprPrinter.brief(comparison);
    incidents.add(new Hazard(leads, where.and(step.atMost(Affine.ZERO)), scope.depth(), true));
    assumeSmall(difference.plus(Sum.of(division.rest(0)).times(-1)), comparison.left(), where);
    Condition less = isNegative(count, step, rest);
    Condition atMost = isNegative(count, step, rest.plus(-1));
    return switch (comparison.operator()) {
      case LESS -> less;
      case LESS_EQUAL -> atMost;
      case GREATER -> atMost.not();
      case GREATER_EQUAL -> less.not();
      case EQUAL -> atMost.and(less.not(), scope.depth());
      default -> atMost.and(less.not(), scope.depth()).not();
    };
  }

  /** Returns whether a positive step would keep the comparison true, so that no loop would end. */
  private boolean isBackwards(Affine count) {
    return switch (comparison.operator()) {
      case LESS, LESS_EQUAL -> !rises(count);
      case GREATER, GREATER_EQUAL -> rises(count);
      default -> false;
    };
  }

  /** Returns where {@code count * step + rest < 0}, for a positive step. */
  private Condition isNegative(Affine count, Affine step, Affine rest) {
    Affine quotient = rest;
    if (!rest.equals(Affine.ZERO) && !rest.equals(Affine.constant(-1))) {
      // The parameter is to be a number of trips, as the cost model takes it to be positive.
      boolean rises = rises(count);
      Affine dividend = rises ? step.plus(-1).minus(rest) : rest;
      String text = "the number of steps in " + ExprPrinter.brief(comparison);
      quotient = Products.quotient(dividend, step, text, candidate.symbols()).times(rises ? -1 : 1);
    }
    return Condition.compare(Operator.LESS, count.plus(quotient), Affine.ZERO);
  }

  /** Returns whether a value goes up with the last of its varying atoms. */
  private static boolean rises(Affine value) {
    int at = value.atoms().size() - 1;
    while (!Polynomial.varies(Affine.of(value.atoms().get(at)))) {
      at--;
    }
    return value.coefficient(value.atoms().get(at)).signum() > 0;
  }

  private void assumeSmall(Sum value, Expr operand, Formula where) {
    if (!value.isAffine()) {
      String assumption = ExprPrinter.brief(operand) + " does not overflow";
      Hazard.Overflow overflow = new Hazard.Overflow(value, Type.I64);
      incidents.add(new Hazard(assumption, where, scope.depth(), true, overflow));
    }
  }

  /**
   * Returns the bytes from one pointer up to another, as in {@code p != end}. Those in different
   * halves of the address space count as {@link #FAR} apart, as their difference may wrap: {@code
   * (char *) -1} is a common way to say that there is no end.
   */
  private @Nullable Sum distance(Sum.@Nullable Base first, Sum.@Nullable Base second) {
    if (first == null
        || second == null
        || first.entry() != null
        || second.entry() != null
        || first.variable().type() != Type.POINTER
        || second.variable().type() != Type.POINTER) {
      return null;
    }
    Expr from = Expr.convert(Type.U64, first.address());
    Expr to = Expr.convert(Type.U64, second.address());
    Expr bytes = Expr.convert(Type.I64, Build.minus(to, from));
    Expr signs = Expr.convert(Type.I64, new Expr.Binary(Operator.BIT_XOR, to, from));
    Expr far = new Expr.Select(Build.less(to, from), Build.number(-FAR), Build.number(FAR));
    Expr value = new Expr.Select(Build.less(signs, Build.ZERO), far, bytes);
    String name = "from_" + first.variable().name() + "_to_" + second.variable().name();
    return Sum.of(candidate.symbols().parameter(name, value, ExprPrinter.brief(bytes)).negate());
  }
}
