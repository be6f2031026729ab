package dev.polyhedra.codegen.print.c;

import static dev.polyhedra.codegen.print.c.ExpressionPrinter.call;
import static dev.polyhedra.codegen.print.c.ExpressionPrinter.cast;
import static dev.polyhedra.codegen.print.c.ExpressionPrinter.infix;
import static dev.polyhedra.codegen.print.c.ExpressionPrinter.negated;

import dev.polyhedra.codegen.print.c.ExpressionPrinter.Code;
import dev.polyhedra.codegen.print.c.ExpressionPrinter.Level;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Prints the expressions of a loop over {@link VectorLoop} in GNU C's vectors, with the macros of
 * {@code vectors.c}. A condition is a <i>mask</i>, with all bits set in the lanes where it holds.
 * As a value it is 0 or 1, in integers of the widest size.
 */
final class VectorPrinter {
  private static final int UPDATES_BETWEEN_FENCES = 12;

  private final VectorLoop lanes;
  private final String prefix;
  private final Identifiers names;

  /** Prints what is the same in all lanes, and what one lane computes. */
  private final ExpressionPrinter scalars;

  /** Whether some lanes will drop the value at hand, and so must be free to overflow in it. */
  private boolean isSpeculative;

  private int updates;

  VectorPrinter(VectorLoop lanes, String prefix, Identifiers names, ExpressionPrinter scalars) {
    this.lanes = lanes;
    this.prefix = prefix;
    this.names = names;
    this.scalars = scalars;
  }

  VectorLoop lanes() {
    return lanes;
  }

  /** Counts the updates of accumulators, and returns whether this one ends a group of them. */
  boolean needsFenceAfter(Stmt.Assign assignment) {
    return Nodes.used(Nodes.expressions(assignment.value())).contains(assignment.variable())
        && updates++ % UPDATES_BETWEEN_FENCES == UPDATES_BETWEEN_FENCES - 1;
  }

  /** Returns the name of the vectors of that type. */
  String type(Type element) {
    Type held = element == Type.BOOL ? integers(lanes.widestBytes(), true) : element;
    return prefix + held + "v" + lanes.widestBytes();
  }

  /** Prints the values of all lanes. */
  String value(Expr expression) {
    return vector(expression).text();
  }

  /** Prints the values that a variable gets. One that is meant for a register is held in one. */
  String assigned(Stmt.Assign assignment) {
    Type type = assignment.variable().type();
    String value = value(assignment.value());
    boolean fillsOne = type.bytes() == lanes.widestBytes() && type.bytes() >= Float.BYTES;
    return fillsOne && assignment.variable().is(Variable.Trait.REGISTER)
        ? macro("HELD", type(type), value).text()
        : value;
  }

  /** Prints whether a condition holds in any lane. */
  String inAnyLane(Expr condition) {
    return macro("ANY", mask(condition, lanes.widestBytes()).text()).text();
  }

  /** Prints the vector at a contiguous address. */
  String object(Type element, Expr address) {
    return objectCode(element, address).text();
  }

  private Code objectCode(Type element, Expr address) {
    return macro("AT", type(element), scalars.object(element, lanes.inFirstLane(address)));
  }

  private Code vector(Expr expression) {
    Type type = expression.type();
    if (!lanes.varies(expression)) {
      return macro("ALL", type(type), widest(), scalars.value(expression));
    }
    if (expression instanceof Expr.Read read && lanes.isVector(read.variable())) {
      return new Code(names.of(read.variable()), Level.PRIMARY);
    }
    if (expression instanceof Expr.Load load && lanes.isContiguous(type, load.address())) {
      return objectCode(type, load.address());
    }
    if (!isVectorOperation(expression)) {
      return laneByLane(expression);
    }
    if (expression instanceof Expr.Select select) {
      return select(select);
    }
    if (expression instanceof Expr.Call call) {
      return library(call);
    }
    if (type == Type.BOOL) {
      return negated(mask(expression, lanes.widestBytes()));
    }
    if (expression instanceof Expr.Convert conversion) {
      return conversion(type, conversion.operand());
    }
    if (expression instanceof Expr.Binary binary) {
      return binary(binary);
    }
    return negated(vector(((Expr.Negate) expression).operand()));
  }

  /** Returns whether the expression can be computed from vectors of its operands. */
  private static boolean isVectorOperation(Expr expression) {
    List<Expr> operands = expression.operands();
    boolean isLazy = Nodes.isLazy(expression);
    for (int k = 0; k < operands.size(); k++) {
      Expr operand = operands.get(k);
      if (!VectorLoop.fitsVectors(operand.type())
          || (isLazy && k > 0 && !VectorLoop.isHarmless(operand))) {
        return false;
      }
    }
    return !operands.isEmpty();
  }

  private Code laneByLane(Expr expression) {
    String lane = names.of(lanes.counter());
    return macro("EACH", type(expression.type()), widest(), lane, scalars.value(expression));
  }

  /** Computes the operands in vectors, and only the operation itself lane by lane. */
  private Code fromOperands(Expr operation) {
    StringBuilder text = new StringBuilder("({ ");
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : operation.operands()) {
      if (lanes.varies(operand) && !(operand instanceof Expr.Read)) {
        Variable held = lanes.newVector("operand", operand.type());
        text.append(type(held.type()) + " " + names.of(held) + " = " + value(operand) + "; ");
        operands.add(new Expr.Read(held));
      } else {
        operands.add(operand);
      }
    }
    String each = laneByLane(operation.withOperands(operands)).text();
    return new Code(text + each + "; })", Level.PRIMARY);
  }

  private Code conversion(Type to, Expr operand) {
    Type from = operand.type();
    if (from == Type.BOOL) {
      Type whole = integers(to.bytes(), true);
      return converted(to, whole, negated(mask(operand, to.bytes())));
    }
    if (operand instanceof Expr.Read read && !lanes.isVector(read.variable())) {
      return laneByLane(new Expr.Convert(to, operand));
    }
    boolean narrows = to.isInteger() && from.isInteger() && to.bytes() < from.bytes();
    if (narrows && operand instanceof Expr.Binary sum && sum.operator().isRing()) {
      Expr left = Expr.convert(to, sum.left()); // the low bits need no wider vectors
      return binary(new Expr.Binary(sum.operator(), left, Expr.convert(to, sum.right()), true));
    }
    return converted(to, from, vector(operand));
  }

  private Code converted(Type to, Type from, Code values) {
    if (to == from) {
      return values;
    }
    if (to.isFloating() && from.bytes() < 4) { // no instruction does that in one step
      return converted(to, Type.I32, converted(Type.I32, from, values));
    }
    Code converted = macro("CONVERT", type(to), widest(), values.text());
    return from == Type.F64 && to == Type.F32 ? macro("ROUNDED", converted.text()) : converted;
  }

  private Code binary(Expr.Binary binary) {
    Type type = binary.type();
    Operator operator = binary.operator();
    if (type.isFloating()) {
      return infix(operand(binary.left()), operator, operand(binary.right()));
    }
    if (operator == Operator.MIN || operator == Operator.MAX) {
      return extremum(operator, binary.left(), binary.right());
    }
    boolean isNarrow = type.bytes() < 4;
    boolean hasVectorForm =
        switch (operator) {
          case ADD, SUBTRACT, MULTIPLY, BIT_AND, BIT_OR, BIT_XOR -> true;
          case DIVIDE, REMAINDER, SHIFT_LEFT, SHIFT_RIGHT -> !isNarrow;
          default -> false;
        };
    if (!hasVectorForm) {
      return fromOperands(binary);
    }
    Code left = vector(binary.left());
    Code right = vector(Expr.convert(type, binary.right()));
    boolean canOverflow = operator.isRing() || operator == Operator.SHIFT_LEFT;
    if (canOverflow && type.isSigned() && (binary.wraps() || isNarrow || isSpeculative)) {
      String unsigned = type(integers(type.bytes(), false));
      return cast(type(type), infix(cast(unsigned, left), operator, cast(unsigned, right)));
    }
    return infix(left, operator, right);
  }

  /** Prints a floating operand: C itself broadcasts a scalar beside a vector. */
  private Code operand(Expr expression) {
    return lanes.varies(expression) ? vector(expression) : scalars.code(expression);
  }

  /** Prints a condition as a mask whose lanes have that size. */
  private Code mask(Expr condition, int bytes) {
    Type wanted = integers(bytes, true);
    if (!lanes.varies(condition)) {
      return macro("ALL", type(wanted), widest(), negated(scalars.code(condition)).text());
    }
    Expr tested = condition;
    if (isVectorOperation(condition)) {
      if (condition instanceof Expr.Not not) {
        return new Code("~" + mask(not.operand(), bytes).atLeast(Level.UNARY), Level.UNARY);
      }
      if (condition instanceof Expr.Binary binary) {
        return binaryMask(binary, wanted);
      }
      if (condition instanceof Expr.Convert conversion) {
        tested = conversion.operand();
      }
    }
    Code zero = new Code("0", Level.PRIMARY);
    return resized(infix(vector(tested), Operator.NOT_EQUAL, zero), tested.type(), wanted);
  }

  private Code binaryMask(Expr.Binary binary, Type wanted) {
    Operator operator = binary.operator();
    Type type = binary.left().type();
    if (binary.isLogical()) {
      Code left = mask(binary.left(), wanted.bytes());
      boolean before = isSpeculative;
      isSpeculative = true;
      Code right = mask(binary.right(), wanted.bytes());
      isSpeculative = before;
      return infix(left, operator == Operator.AND ? Operator.BIT_AND : Operator.BIT_OR, right);
    }
    if (!operator.isComparison()) {
      return resized(negated(fromOperands(binary)), type, wanted);
    }
    return resized(infix(vector(binary.left()), operator, vector(binary.right())), type, wanted);
  }

  /** Converts the mask that comes from comparing vectors of some type. */
  private Code resized(Code mask, Type compared, Type wanted) {
    Type natural = integers(laneBytes(compared), true);
    return converted(wanted, natural, cast(type(natural), mask));
  }

  private Code select(Expr.Select select) {
    Type type = select.type();
    if (select.condition() instanceof Expr.Binary test && isOrder(test, type)) {
      boolean less = test.operator() == Operator.LESS || test.operator() == Operator.LESS_EQUAL;
      if (isSame(test.left(), select.whenTrue()) && isSame(test.right(), select.whenFalse())) {
        return extremum(less ? Operator.MIN : Operator.MAX, test.left(), test.right());
      }
      if (isSame(test.right(), select.whenTrue()) && isSame(test.left(), select.whenFalse())) {
        return extremum(less ? Operator.MAX : Operator.MIN, test.right(), test.left());
      }
    }
    if (!lanes.varies(select.condition())) {
      return ExpressionPrinter.choice( // to gcc, a vector in memory has another type
          scalars.code(select.condition()),
          cast(type(type), vector(select.whenTrue())),
          cast(type(type), vector(select.whenFalse())));
    }
    String mask = mask(select.condition(), laneBytes(type)).text();
    boolean before = isSpeculative;
    isSpeculative = true;
    String whenTrue = value(select.whenTrue());
    String whenFalse = value(select.whenFalse());
    isSpeculative = before;
    return macro("SELECT", type(type), mask, whenTrue, whenFalse);
  }

  /** A floating tie may be between 0 and -0, so there only a strict order will do. */
  private static boolean isOrder(Expr.Binary test, Type type) {
    return test.left().type() == type
        && switch (test.operator()) {
          case LESS, GREATER -> true;
          case LESS_EQUAL, GREATER_EQUAL -> type.isInteger();
          default -> false;
        };
  }

  private boolean isSame(Expr first, Expr second) {
    return scalars.value(first).equals(scalars.value(second));
  }

  /** Prints {@code a < b ? a : b}, or the same with {@code >}. */
  private Code extremum(Operator which, Expr a, Expr b) {
    Type type = a.type();
    if (fillsRegister(type) && (type.isFloating() || type.bytes() == 4)) {
      return macro(which.name() + "_" + type.name(), value(a), value(b));
    }
    return macro("PICK", type(type), which == Operator.MIN ? "<" : ">", value(a), value(b));
  }

  private Code library(Expr.Call call) {
    Type type = call.type();
    String family = MathLibrary.contains(call) ? MathLibrary.family(call.function()) : "";
    List<Expr> arguments = call.arguments();
    switch (family) {
      case "fabs" -> {
        Type bits = integers(type.bytes(), true);
        Code allButSign = scalars.code(new Expr.Int(bits, bits.max()));
        Code whole = cast(type(bits), vector(arguments.get(0)));
        return cast(type(type), infix(whole, Operator.BIT_AND, allButSign));
      }
      case "abs", "labs", "llabs" -> {
        Expr zero = Expr.integer(type, 0);
        Variable held = lanes.newVector("operand", type);
        Expr read = new Expr.Read(held);
        Expr opposite = new Expr.Binary(Operator.SUBTRACT, zero, read, true);
        String start = type(type) + " " + names.of(held) + " = " + value(arguments.get(0));
        String result = extremum(Operator.MAX, read, opposite).text();
        return new Code("({ " + start + "; " + result + "; })", Level.PRIMARY);
      }
      case "sqrt", "fmin", "fmax" -> {
        if (!fillsRegister(type)) {
          return fromOperands(call);
        }
        List<String> values = new ArrayList<>();
        for (Expr argument : arguments) {
          values.add(value(argument));
        }
        return call((prefix + family + "_" + type).toUpperCase(Locale.ROOT), values);
      }
      default -> {
        return fromOperands(call);
      }
    }
  }

  private boolean fillsRegister(Type type) {
    return type.bytes() == lanes.widestBytes();
  }

  private int laneBytes(Type type) {
    return type == Type.BOOL ? lanes.widestBytes() : type.bytes();
  }

  private String widest() {
    return Integer.toString(lanes.widestBytes());
  }

  private Code macro(String name, String... arguments) {
    return call(prefix.toUpperCase(Locale.ROOT) + name, List.of(arguments));
  }

  private static Type integers(int bytes, boolean signed) {
    return Type.valueOf((signed ? "I" : "U") + 8 * bytes);
  }
}
