package dev.polyhedra.codegen.print.ptx;

import static dev.polyhedra.codegen.print.ptx.Operand.suffix;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Calls of C's library: as instructions if the GPU has them, and else of the {@link MathFunctions}.
 */
final class Calls {
  private static final Set<String> INLINE =
      Set.of(
          ("sqrt fabs floor ceil trunc rint nearbyint lrint llrint copysign fmin fmax fma"
                  + " abs labs llabs isnan isfinite isinf_sign")
              .split(" ", -1));

  private final Code code;
  private final Integers integers;
  private final Floats floats;
  private final MathFunctions library;

  Calls(Code code, Integers integers, Floats floats, MathFunctions library) {
    this.code = code;
    this.integers = integers;
    this.floats = floats;
    this.library = library;
  }

  /** Returns whether the functions of a family, such as {@code sqrt}, need no routine. */
  static boolean isInline(String family) {
    return INLINE.contains(family);
  }

  Operand call(Expr.Call call, List<Operand> arguments) {
    Type type = call.type();
    Operand x = arguments.get(0);
    return switch (MathLibrary.family(call.function())) {
      case "sqrt" -> code.costly(type, "sqrt.rn" + suffix(type), x);
      case "fabs" -> floats.unary("abs", x);
      case "floor" -> floats.round(".rmi", x);
      case "ceil" -> floats.round(".rpi", x);
      case "trunc" -> floats.round(".rzi", x);
      case "rint", "nearbyint" -> floats.round(".rni", x);
      case "lrint", "llrint" ->
          integers.bits(floats.toInteger(type, floats.round(".rni", x)), type);
      // PTX takes the sign from the first operand.
      case "copysign" -> code.cheap(type, "copysign" + suffix(type), arguments.get(1), x);
      case "fmin" -> extreme("min", x, arguments.get(1));
      case "fmax" -> extreme("max", x, arguments.get(1));
      case "fma" -> floats.fused(x, arguments.get(1), arguments.get(2));
      case "abs", "labs", "llabs" -> code.cheap(type, "abs" + suffix(type), x);
      case "isnan" -> integers.bits(is(Operator.NOT_EQUAL, x, x), type);
      case "isfinite" ->
          integers.bits(is(Operator.LESS, floats.unary("abs", x), infinity(x)), type);
      case "isinf_sign" -> {
        Linear negative = is(Operator.EQUAL, x, floats.negate(infinity(x)));
        yield integers.bits(is(Operator.EQUAL, x, infinity(x)).minus(negative), type);
      }
      // What the library's source declares but does not define.
      case "bits_of", "bits_of_float", "double_of", "float_of" ->
          code.cheap(type, "mov.b" + 8 * type.bytes(), code.inRegister(x));
      case "high_product" -> code.cheap(type, "mul.hi.u64", x, arguments.get(1));
      default -> routine(call, arguments);
    };
  }

  private Linear is(Operator comparison, Operand a, Operand b) {
    return integers.truth(floats.compare(comparison, a, b));
  }

  private static Operand infinity(Operand like) {
    return Operand.real(like.kind, Double.POSITIVE_INFINITY);
  }

  /** Of two zeros, C allows either. The GPU orders them; glibc on x86-64 gives the second. */
  private Operand extreme(String operation, Operand a, Operand b) {
    Operand ordered = code.cheap(a.kind, operation + suffix(a.kind), a, b);
    return code.cheap(
        a.kind, "selp" + suffix(a.kind), b, ordered, floats.compare(Operator.EQUAL, a, b));
  }

  /** Calls a routine, which may be the {@code double} form of a {@code float} function. */
  private Operand routine(Expr.Call call, List<Operand> arguments) {
    IrFunction routine = library.use(call.function());
    StringBuilder text = new StringBuilder("{\n");
    StringJoiner names = new StringJoiner(", ");
    for (int i = 0; i < arguments.size(); i++) {
      String kind = Operand.registerSuffix(routine.parameters().get(i).type());
      text.append("    .param " + kind + " argument" + i + ";\n");
      text.append("    st.param" + kind + " [argument" + i + "], #;\n");
      names.add("argument" + i);
    }
    String kind = Operand.registerSuffix(routine.result());
    text.append("    .param " + kind + " answer;\n");
    text.append("    call (answer), " + Symbols.routine(routine.name()) + ", (" + names + ");\n");
    text.append("    ld.param" + kind + " #, [answer];\n  }");
    List<Operand> operands = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Operand argument = arguments.get(i);
      operands.add(code.inRegister(resized(routine.parameters().get(i).type(), argument)));
    }
    Operand result = code.register(routine.result());
    operands.add(result);
    code.add(new Instruction(text.toString(), operands, 0, ""));
    return resized(call.type(), result);
  }

  private Operand resized(Type type, Operand value) {
    return type.isFloating() ? floats.resize(type, value) : value;
  }
}
