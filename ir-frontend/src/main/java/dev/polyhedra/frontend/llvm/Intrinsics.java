package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.BitFunctions;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The intrinsic functions that the IR can express, or do without. */
final class Intrinsics {
  private static final Set<String> HINTS =
      Set.of(
          "lifetime",
          "dbg",
          "assume",
          "donothing",
          "prefetch",
          "invariant",
          "fake",
          "var",
          "pseudoprobe");
  private static final Set<String> VALUES =
      Set.of(
          "fmuladd",
          "smin",
          "smax",
          "umin",
          "umax",
          "abs",
          "expect",
          "threadlocal",
          "objectsize",
          "powi",
          "fptosi",
          "fptoui",
          "stacksave",
          "is",
          "sadd",
          "uadd",
          "ssub",
          "usub",
          "smul",
          "umul");
  private static final Set<String> ON_BITS =
      Set.of("bswap", "ctpop", "ctlz", "cttz", "fshl", "fshr");
  private static final Set<String> ROUNDINGS = Set.of("lround", "llround", "lrint", "llrint");
  private static final Map<String, String> RENAMED = Map.of("minnum", "fmin", "maxnum", "fmax");

  /** The bits of {@code llvm.is.fpclass}. */
  private static final int NAN = 0x3;

  private static final int INFINITE = 0x204;
  private static final int FINITE = 0x1f8;

  private Intrinsics() {}

  private static boolean isNamed(Instruction call, String prefix) {
    return !call.intrinsic().isEmpty() && call.operand(0).toString().startsWith(prefix, 1);
  }

  /** Returns whether an instruction only tells the optimiser something. */
  static boolean isHint(Instruction call) {
    return HINTS.contains(call.intrinsic())
        || call.has(Instruction.FREES_NOTHING)
        || isNamed(call, "llvm.experimental.noalias.scope.decl");
  }

  static boolean startsLifetime(Instruction call) {
    return isNamed(call, "llvm.lifetime.start") && call.uses().size() > 1;
  }

  /** Returns whether an instruction calls an intrinsic that only computes a value. */
  static boolean isPure(Instruction call) {
    String family = call.intrinsic();
    return !family.isEmpty()
        && (VALUES.contains(family)
            || ROUNDINGS.contains(family)
            || isOnBits(call)
            || MathLibrary.floatingArity(RENAMED.getOrDefault(family, family)) > 0);
  }

  /** Returns the operation of {@code llvm.sadd.with.overflow} or one like it, or null. */
  static @Nullable Operator checked(Instruction call) {
    String family = call.intrinsic();
    if (family.isEmpty()
        || !isNamed(call, "llvm." + family + ".with.overflow.")
        || call.uses().size() != 3
        || Types.of(call.operand(1).type()).bytes() == 0) {
      return null;
    }
    return family.endsWith("add")
        ? Operator.ADD
        : family.endsWith("sub") ? Operator.SUBTRACT : Operator.MULTIPLY;
  }

  /** Returns the value of a call that {@link #isPure}, or null if the IR cannot express it. */
  static @Nullable Expr value(Instruction call, List<Expr> arguments, Position position) {
    String family = call.intrinsic();
    int count = arguments.size();
    Expr first = count == 0 ? Expr.Int.FALSE : arguments.get(0);
    Type type = Types.of(call.type());
    if (saturates(call) && first.type().isFloating()) {
      return saturated(family.equals("fptoui") ? Types.unsigned(type) : type, first);
    } else if (ROUNDINGS.contains(family) && first.type().isFloating()) {
      return Identities.convert(type, library(Type.I64, family, arguments, position));
    } else if (first.type().isFloating()) {
      return real(family, arguments, position);
    } else if (family.equals("expect") || family.equals("threadlocal")) {
      return first;
    } else if (isOnBits(call)) {
      return onBits(family, arguments, position);
    } else if (count != 2 || !first.type().isInteger() || first.type() == Type.BOOL) {
      return null;
    }
    Expr a = family.startsWith("u") ? Operations.unsigned(first) : Operations.signed(first);
    Expr b = Identities.convert(a.type(), arguments.get(1));
    Expr zero = Expr.integer(a.type(), 0);
    return switch (family) {
      case "smin", "umin" -> Build.min(a, b);
      case "smax", "umax" -> Build.max(a, b);
      case "abs" ->
          new Expr.Select(
              Build.less(a, zero), new Expr.Binary(Operator.SUBTRACT, zero, a, true), a);
      case "usub" -> Build.minus(Build.max(a, b), b);
      default -> null;
    };
  }

  /** Returns whether an instruction counts or moves the bits of an integer. */
  static boolean isOnBits(Instruction call) {
    return ON_BITS.contains(call.intrinsic());
  }

  private static @Nullable Expr onBits(String family, List<Expr> arguments, Position position) {
    Type type = arguments.isEmpty() ? Type.VOID : arguments.get(0).type();
    if (!type.isInteger() || type == Type.BOOL || type.bits() > Long.SIZE) {
      return null;
    }
    Type wide = type.bits() == Long.SIZE ? Type.U64 : Type.U32;
    String suffix = wide == Type.U64 ? "ll" : "";
    Expr x = Operations.unsigned(arguments.get(0));
    Expr widened = Identities.convert(wide, x);
    Expr value =
        switch (family) {
          case "bswap" ->
              type.bytes() > 1 ? BitFunctions.call(family + type.bits(), x, position) : x;
          case "ctpop" -> BitFunctions.call("popcount" + suffix, widened, position);
          case "ctlz", "cttz" -> {
            boolean leading = family.equals("ctlz");
            Expr zeros = BitFunctions.call((leading ? "clz" : "ctz") + suffix, widened, position);
            Expr added = Expr.integer(Type.I32, leading ? wide.bits() - type.bits() : 0);
            yield new Expr.Select(
                Build.equal(widened, Expr.integer(wide, 0)),
                Expr.integer(Type.I32, type.bits()),
                Build.minus(zeros, added));
          }
          default -> arguments.size() == 3 ? funnel(family.equals("fshl"), wide, arguments) : null;
        };
    return value == null ? null : Identities.convert(type, value);
  }

  /** What comes in from the other half is shifted in two steps, as C cannot shift all bits out. */
  private static Expr funnel(boolean left, Type wide, List<Expr> arguments) {
    Expr kept = Identities.convert(wide, Operations.unsigned(arguments.get(left ? 0 : 1)));
    Expr other = Identities.convert(wide, Operations.unsigned(arguments.get(left ? 1 : 0)));
    Expr most = Expr.integer(wide, arguments.get(0).type().bits() - 1L);
    Expr count =
        new Expr.Binary(Operator.BIT_AND, Identities.convert(wide, arguments.get(2)), most);
    Operator back = left ? Operator.SHIFT_RIGHT : Operator.SHIFT_LEFT;
    return new Expr.Binary(
        Operator.BIT_OR,
        new Expr.Binary(left ? Operator.SHIFT_LEFT : Operator.SHIFT_RIGHT, kept, count),
        new Expr.Binary(
            back, new Expr.Binary(back, other, Expr.integer(wide, 1)), Build.minus(most, count)));
  }

  /** Returns whether an instruction converts to the nearest integer that its type has. */
  static boolean saturates(Instruction call) {
    return isNamed(call, "llvm.fptosi.sat.") || isNamed(call, "llvm.fptoui.sat.");
  }

  /** The limits are powers of two, and so exact. NaN fails each test, and becomes 0. */
  private static @Nullable Expr saturated(Type type, Expr x) {
    if (!type.isInteger() || type == Type.BOOL || type.bits() > Long.SIZE) {
      return null;
    }
    Expr high = new Expr.Real(x.type(), "0x1p" + type.max().bitLength());
    Expr low = type.isSigned() ? new Expr.Negate(high) : Build.zero(x.type());
    Expr below =
        new Expr.Select(
            Build.atMost(x, low), new Expr.Int(type, type.min()), Expr.integer(type, 0));
    return new Expr.Select(
        Build.atLeast(x, high),
        new Expr.Int(type, type.max()),
        new Expr.Select(Build.greater(x, low), Expr.convert(type, x), below));
  }

  private static @Nullable Expr real(String family, List<Expr> arguments, Position position) {
    Expr x = arguments.get(0);
    Expr last = arguments.get(arguments.size() - 1);
    if (family.equals("fmuladd") && arguments.size() == 3) {
      // Whether the two are fused is up to the compiler, as it is in C.
      return new Expr.Binary(
          Operator.ADD, new Expr.Binary(Operator.MULTIPLY, x, arguments.get(1)), last);
    } else if (family.equals("powi")) {
      return Build.isConstant(last, 2) ? new Expr.Binary(Operator.MULTIPLY, x, x) : null;
    } else if (family.equals("is") && Build.isConstant(last, NAN)) {
      return Operations.isNan(x);
    } else if (family.equals("is")
        && (Build.isConstant(last, INFINITE) || Build.isConstant(last, FINITE))) {
      Expr test =
          new Expr.Call(
              Type.I32,
              Build.isConstant(last, FINITE) ? "isfinite" : "isinf_sign",
              List.of(x),
              true,
              position);
      return Build.unequal(test, Expr.integer(Type.I32, 0));
    }
    String name = RENAMED.getOrDefault(family, family);
    return MathLibrary.floatingArity(name) == arguments.size()
        ? library(name, arguments, position)
        : null;
  }

  /** Returns a call of the form of a library function that takes the arguments' type. */
  static Expr library(String function, List<Expr> arguments, Position position) {
    return library(arguments.get(0).type(), function, arguments, position);
  }

  private static Expr library(
      Type result, String function, List<Expr> arguments, Position position) {
    Type type = arguments.get(0).type();
    String suffix = type == Type.F32 ? "f" : type == Type.F80 ? "l" : "";
    return new Expr.Call(result, function + suffix, arguments, true, position);
  }
}
