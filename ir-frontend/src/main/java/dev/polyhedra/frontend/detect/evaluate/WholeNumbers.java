package dev.polyhedra.frontend.detect.evaluate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.detect.candidate.Hazard;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Restates in integers what a program computes from integers by way of the library, such as {@code
 * i < fmin(n, first + 32)} and {@code abs(i - j)}. A floating operation on whole numbers is exact
 * while they fit its significand, which is assumed.
 */
final class WholeNumbers {
  private static final Set<String> FUNCTIONS =
      Set.of("fmin", "fmax", "fabs", "abs", "labs", "llabs");

  /** An integer that the program holds in a floating type. */
  private record Held(Expr value, Type type) {}

  private final List<Held> held = new ArrayList<>();

  private WholeNumbers() {}

  /** Returns whether a call may give an affine value. */
  private static boolean understands(Expr.Call call) {
    return MathLibrary.contains(call) && FUNCTIONS.contains(MathLibrary.family(call.function()));
  }

  /**
   * Takes a call, a conversion to an integer or a comparison. Returns the same in integers, and
   * adds to the evaluator's incidents; or returns null.
   */
  static @Nullable Expr restate(Expr expression, Evaluator evaluator, Scope scope) {
    WholeNumbers numbers = new WholeNumbers();
    Expr result = numbers.outermost(expression);
    if (result != null) {
      numbers.assumeExact(evaluator, scope);
    }
    return result;
  }

  /**
   * Compares a whole number that varies with a real one that does not, or returns null. So {@code i
   * < sqrt(n)} is {@code i < t + up}, with a parameter {@code t} for the truncated root, and {@code
   * up} for whether that is less than the root.
   */
  static @Nullable Condition bounded(Expr.Binary test, Evaluator evaluator, Scope scope) {
    Operator operator = test.operator();
    if (!test.left().type().isFloating()
        || operator == Operator.EQUAL
        || operator == Operator.NOT_EQUAL) {
      return null;
    }
    boolean less = operator == Operator.LESS || operator == Operator.LESS_EQUAL;
    boolean strict = operator == Operator.LESS || operator == Operator.GREATER;
    for (int side = 0; side < 2; side++) {
      WholeNumbers numbers = new WholeNumbers();
      Expr whole = numbers.integer(test.operands().get(side));
      Expr real = test.operands().get(1 - side);
      if (whole != null
          && evaluator.steady(whole, scope) == null
          && evaluator.steady(real, scope) != null) {
        List<Piece> value = evaluator.number(whole, scope);
        numbers.assumeExact(evaluator, scope);
        boolean upwards = (less == (side == 0)) == strict;
        List<Piece> limit = Piece.whole(rounded(real, upwards, evaluator, scope));
        return Condition.compare(operator, side == 0 ? value : limit, side == 0 ? limit : value);
      }
    }
    return null;
  }

  private static Affine rounded(Expr real, boolean upwards, Evaluator evaluator, Scope scope) {
    Expr truncated = new Expr.Convert(Type.I64, real);
    Expr back = new Expr.Convert(real.type(), truncated);
    Expr inexact = new Expr.Binary(upwards ? Operator.LESS : Operator.GREATER, back, real);
    Affine value = evaluator.hoisted(truncated, scope).get(0).value();
    // What does not fit, or is no number, is hoisted as the least integer.
    Formula lost = scope.domain().and(value.atMost(Affine.constant(Long.MIN_VALUE)));
    String text = ExprPrinter.brief(real) + " is a number that fits a long";
    evaluator.incidents().add(new Hazard(text, lost, scope.depth(), false));
    return value.plus(evaluator.hoisted(inexact, scope).get(0).value().times(upwards ? 1 : -1));
  }

  private void assumeExact(Evaluator evaluator, Scope scope) {
    for (Held each : held) {
      int digits = each.type() == Type.F32 ? 24 : 53;
      if (each.value().type().bits() <= digits) {
        continue;
      }
      Affine limit = Affine.constant(BigInteger.ONE.shiftLeft(digits));
      String text =
          "the magnitude of " + ExprPrinter.brief(each.value()) + " is at most 2^" + digits;
      for (Piece piece : evaluator.number(each.value(), scope)) {
        Formula rounded = piece.guard().and(Formula.outside(piece.value(), limit.negate(), limit));
        boolean varies = Polynomial.varies(piece.value());
        evaluator
            .incidents()
            .add(new Hazard(text, scope.domain().and(rounded), scope.depth(), varies));
      }
    }
  }

  private @Nullable Expr outermost(Expr expression) {
    if (expression instanceof Expr.Call call) {
      return understands(call) ? magnitude(call.arguments().get(0)) : null;
    }
    boolean fits = expression instanceof Expr.Convert || expression instanceof Expr.Binary;
    List<Expr> operands = fits ? operands(expression) : null;
    return operands == null ? null : expression.withOperands(operands);
  }

  private @Nullable List<Expr> operands(Expr expression) {
    List<Expr> integers = new ArrayList<>();
    for (Expr operand : expression.operands()) {
      Expr integer = operand.type().isFloating() ? integer(operand) : null;
      if (integer == null) {
        return null;
      }
      integers.add(integer);
    }
    return integers;
  }

  /** Returns a floating value as a {@link Type#I64}, if it is sure to be a whole number. */
  private @Nullable Expr integer(Expr real) {
    if (real instanceof Expr.Real constant) {
      return constant(constant.digits());
    } else if (real instanceof Expr.Convert convert && convert.operand().type().isIndex()) {
      return Expr.convert(Type.I64, hold(convert.operand(), real));
    }
    List<Expr> operands = operands(real);
    if (operands == null) {
      return null;
    } else if (real instanceof Expr.Convert) {
      return hold(operands.get(0), real);
    } else if (real instanceof Expr.Binary sum
        && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT)) {
      return hold(new Expr.Binary(sum.operator(), operands.get(0), operands.get(1)), real);
    } else if (real instanceof Expr.Call call && understands(call)) {
      Operator choice = call.function().startsWith("fmin") ? Operator.MIN : Operator.MAX;
      return operands.size() == 1
          ? magnitude(operands.get(0))
          : new Expr.Binary(choice, operands.get(0), operands.get(1));
    }
    return null;
  }

  private Expr hold(Expr integer, Expr real) {
    held.add(new Held(integer, real.type()));
    return integer;
  }

  private static Expr magnitude(Expr value) {
    Expr zero = Expr.integer(value.type(), 0);
    return Build.max(value, Build.minus(zero, value));
  }

  /** Takes the decimal constants that are small enough for every floating type. */
  private static @Nullable Expr constant(String digits) {
    try {
      short value = new BigDecimal(digits).shortValueExact();
      return Build.number(value);
    } catch (NumberFormatException | ArithmeticException e) {
      return null;
    }
  }
}
