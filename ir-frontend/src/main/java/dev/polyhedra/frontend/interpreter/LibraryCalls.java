package dev.polyhedra.frontend.interpreter;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;
import java.util.List;

/**
 * The {@code float} and {@code double} functions of C's library that Java has too. Those whose
 * result IEEE 754 fixes give C's bits; the others may differ from a C library in the last place.
 */
final class LibraryCalls {
  private LibraryCalls() {}

  static Number call(Expr.Call call, List<Number> arguments) {
    if (!MathLibrary.contains(call)
        || arguments.isEmpty()
        || arguments.get(0) instanceof Extended) {
      throw unknown(call);
    }
    if (arguments.get(0) instanceof BigInteger integer) {
      if (!call.type().holds(integer.abs())) {
        throw new Fault(ExprPrinter.brief(call) + " overflows");
      }
      return integer.abs();
    }
    double x = arguments.get(0).doubleValue();
    double result =
        switch (arguments.size()) {
          case 1 -> unary(call, x);
          case 2 -> binary(call, x, arguments.get(1).doubleValue());
          default -> fusedMultiplyAdd(call.type(), x, arguments.get(1), arguments.get(2));
        };
    return Conversions.to(call.type(), result);
  }

  private static double unary(Expr.Call call, double x) {
    return switch (MathLibrary.family(call.function())) {
      case "isnan" -> Double.isNaN(x) ? 1 : 0;
      case "isfinite" -> Double.isFinite(x) ? 1 : 0;
      case "isinf_sign" -> Double.isInfinite(x) ? Math.signum(x) : 0;
      case "sqrt" -> Math.sqrt(x);
      case "fabs" -> Math.abs(x);
      case "floor" -> Math.floor(x);
      case "ceil" -> Math.ceil(x);
      case "trunc" -> truncate(x);
      case "rint", "nearbyint", "lrint", "llrint" -> Math.rint(x);
      case "round", "lround", "llround" ->
          Math.abs(x - truncate(x)) == 0.5 ? x + Math.copySign(0.5, x) : Math.rint(x);
      case "cbrt" -> StrictMath.cbrt(x);
      case "exp" -> StrictMath.exp(x);
      case "exp2" -> StrictMath.pow(2, x);
      case "expm1" -> StrictMath.expm1(x);
      case "log" -> StrictMath.log(x);
      case "log10" -> StrictMath.log10(x);
      case "log1p" -> StrictMath.log1p(x);
      case "sin" -> StrictMath.sin(x);
      case "cos" -> StrictMath.cos(x);
      case "tan" -> StrictMath.tan(x);
      case "asin" -> StrictMath.asin(x);
      case "acos" -> StrictMath.acos(x);
      case "atan" -> StrictMath.atan(x);
      case "sinh" -> StrictMath.sinh(x);
      case "cosh" -> StrictMath.cosh(x);
      case "tanh" -> StrictMath.tanh(x);
      default -> throw unknown(call);
    };
  }

  private static double binary(Expr.Call call, double x, double y) {
    return switch (MathLibrary.family(call.function())) {
      case "copysign" -> Math.copySign(x, y);
      case "fmin" -> Double.isNaN(x) || y < x ? y : x;
      case "fmax" -> Double.isNaN(x) || y > x ? y : x;
      case "fdim" -> x <= y ? 0 : x - y;
      case "fmod" -> x % y;
      case "remainder" -> Math.IEEEremainder(x, y);
      case "ldexp", "scalbn", "scalbln" -> Math.scalb(x, (int) y);
      case "pow" -> x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : StrictMath.pow(x, y);
      case "atan2" -> StrictMath.atan2(x, y);
      case "hypot" -> StrictMath.hypot(x, y);
      default -> throw unknown(call);
    };
  }

  private static double fusedMultiplyAdd(Type type, double x, Number y, Number z) {
    return type == Type.F32
        ? Math.fma((float) x, y.floatValue(), z.floatValue())
        : Math.fma(x, y.doubleValue(), z.doubleValue());
  }

  private static double truncate(double x) {
    return x < 0 ? Math.ceil(x) : Math.floor(x);
  }

  private static Fault unknown(Expr.Call call) {
    return new Fault("the interpreter has no function " + call.function());
  }
}
