package dev.polyhedra.codegen.print.c;

import static dev.polyhedra.frontend.ir.Build.isConstant;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.print.c.Views.Path;
import dev.polyhedra.codegen.print.c.Views.View;
import dev.polyhedra.codegen.runtime.library.Library;
import dev.polyhedra.frontend.ir.CallFacts;
import dev.polyhedra.frontend.ir.ComplexOperation;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * Prints expressions as C. The text of each has the type of the IR's node, after integer promotion,
 * so C adds no conversion of its own; and floating operations keep their grouping.
 */
final class ExpressionPrinter {
  /** How tightly an expression binds, loosest first. */
  enum Level {
    CHOICE,
    OR,
    AND,
    BITS,
    COMPARISON,
    SUM,
    PRODUCT,
    UNARY,
    PRIMARY
  }

  record Code(String text, Level level) {
    String atLeast(Level needed) {
      return level.compareTo(needed) < 0 ? "(" + text + ")" : text;
    }
  }

  private final String prefix;
  private final Views views;
  private final Function<Variable, String> names;

  ExpressionPrinter(String prefix, Views views, Function<Variable, String> names) {
    this.prefix = prefix;
    this.views = views;
    this.names = names;
  }

  /** Prints a value for a place that converts it to its type: an assignment or an argument. */
  String value(Expr expression) {
    return unsuffixed(expression).text();
  }

  /** Prints the object of that type at an address. */
  String object(Type type, Expr address) {
    return objectCode(type, address).text();
  }

  /** Prints the arguments of a call, with pointers as {@code void *}. */
  List<String> arguments(Expr.Call call) {
    List<String> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      boolean typed = argument.type() == Type.POINTER && isTyped(argument);
      arguments.add(typed ? cast("void *", code(argument)).text() : value(argument));
    }
    return arguments;
  }

  private boolean isTyped(Expr pointer) {
    return pointer instanceof Expr.Read read
        ? views.of(read.variable()) != null
        : !(pointer instanceof Expr.Int);
  }

  /** Leaves the suffix off a small constant, for a place that widens it anyway. */
  private Code unsuffixed(Expr expression) {
    if (expression instanceof Expr.Int constant
        && isWide(constant.type())
        && Type.I32.holds(constant.value())) {
      return code(new Expr.Int(Type.I32, constant.value()));
    }
    return code(expression);
  }

  Code code(Expr expression) {
    if (expression instanceof Expr.Int constant) {
      String text = Spelling.constant(constant);
      return new Code(
          text, text.startsWith("-") || constant.type().bytes() > 8 ? Level.UNARY : Level.PRIMARY);
    }
    if (expression instanceof Expr.Real constant) {
      return new Code(Spelling.constant(constant), Level.PRIMARY);
    }
    if (expression instanceof Expr.Target target) {
      return new Code(prefix.toUpperCase(Locale.ROOT) + target.kind().name(), Level.PRIMARY);
    }
    if (expression instanceof Expr.Read read) {
      return new Code(names.apply(read.variable()), Level.PRIMARY);
    }
    if (expression instanceof Expr.AddressOf address) {
      return new Code("&" + names.apply(address.variable()), Level.UNARY);
    }
    if (expression instanceof Expr.Index) {
      return cast("void *", byteAddress(Path.of(expression)));
    }
    if (expression instanceof Expr.Load load) {
      return objectCode(load.type(), load.address());
    }
    if (expression instanceof Expr.Convert conversion) {
      return conversion(conversion);
    }
    if (expression instanceof Expr.Negate negation) {
      return negated(code(negation.operand()));
    }
    if (expression instanceof Expr.Not not) {
      return new Code("!" + code(not.operand()).atLeast(Level.UNARY), Level.UNARY);
    }
    if (expression instanceof Expr.Binary binary) {
      return binary(binary);
    }
    if (expression instanceof Expr.Select select) {
      return choice(
          code(select.condition()), operand(select.whenTrue()), operand(select.whenFalse()));
    }
    if (expression instanceof Expr.Call call) {
      ComplexOperation complex = ComplexOperation.of(call);
      if (complex != null) {
        return complex(complex, arguments(call));
      }
      if (call.facts().purity() != CallFacts.Purity.NONE) {
        return call(call.function(), arguments(call));
      }
      boolean isLibrary = call.external() && !call.function().startsWith("__builtin_");
      return call(isLibrary ? "__builtin_" + call.function() : own(call), arguments(call));
    }
    throw new IllegalArgumentException("an opaque expression cannot be printed");
  }

  private static Code complex(ComplexOperation operation, List<String> parts) {
    Code left = call("__builtin_complex", parts.subList(0, 2));
    Code right = call("__builtin_complex", parts.subList(2, 4));
    String whole = infix(left, operation.operator(), right).atLeast(Level.UNARY);
    String part = operation.isReal() ? "__real__ " : "__imag__ ";
    return new Code("__extension__ " + part + whole, Level.UNARY);
  }

  /** Lowered code calls the support code by its usual names. */
  private String own(Expr.Call call) {
    String name = call.function();
    return name.startsWith(Library.USUAL_PREFIX)
        ? prefix + name.substring(Library.USUAL_PREFIX.length())
        : name;
  }

  /** Prints an operand, with a pointer as {@code void *} so that it fits any other. */
  private Code operand(Expr expression) {
    boolean typed = expression.type() == Type.POINTER && isTyped(expression);
    return typed ? cast("void *", code(expression)) : code(expression);
  }

  private Code conversion(Expr.Convert conversion) {
    Type from = conversion.operand().type();
    Type to = conversion.type();
    if (to.isFloating()
        && conversion.operand() instanceof Expr.Int whole
        && Type.U16.holds(whole.value())) {
      return code(new Expr.Real(to, whole.value().toString()));
    }
    Code operand = code(conversion.operand());
    if (to == Type.BOOL) {
      return new Code(operand.atLeast(Level.UNARY) + " != 0", Level.COMPARISON);
    }
    if ((from == Type.POINTER || to == Type.POINTER) && from.bytes() != to.bytes()) {
      operand = cast("unsigned long", operand);
    }
    return cast(Spelling.type(to), operand);
  }

  private Code binary(Expr.Binary binary) {
    Operator operator = binary.operator();
    Type type = binary.left().type();
    if (!operator.isComparison() && Character.isLetter(operator.symbol().charAt(0))) {
      return helper(binary);
    }
    boolean canOverflow = operator.isRing() || operator == Operator.SHIFT_LEFT;
    boolean narrow = type.bytes() < 4;
    if (canOverflow && type.isInteger() && (narrow || (binary.wraps() && type.isSigned()))) {
      String unsigned =
          Spelling.type(type.bytes() > 8 ? Type.U128 : type.bytes() > 4 ? Type.U64 : Type.U32);
      Code left = cast(unsigned, code(binary.left()));
      Code right = cast(unsigned, code(binary.right()));
      return cast(Spelling.type(type), infix(left, operator, right));
    }
    if (operator == Operator.SUBTRACT && type.isSigned() && isConstant(binary.left(), 0)) {
      return negated(code(binary.right()));
    }
    // One wide operand is enough to make the other one so.
    boolean leftDecides = !(binary.left() instanceof Expr.Int) || operator.isShift();
    if (isWide(type) && leftDecides) {
      return infix(code(binary.left()), operator, unsuffixed(binary.right()));
    }
    if (isWide(type) && !(binary.right() instanceof Expr.Int)) {
      return infix(unsuffixed(binary.left()), operator, code(binary.right()));
    }
    return infix(operand(binary.left()), operator, operand(binary.right()));
  }

  /** Prints an operation for which C has no operator. */
  private Code helper(Expr.Binary binary) {
    Type type = binary.type();
    Operator operator = binary.operator();
    if (type.max().compareTo(Type.I64.max()) > 0) {
      if (operator != Operator.MIN && operator != Operator.MAX) {
        throw new IllegalArgumentException(operator + " cannot be printed for " + type);
      }
      Code left = code(binary.left());
      Code right = code(binary.right());
      Operator prefersLeft = operator == Operator.MIN ? Operator.LESS : Operator.GREATER;
      return choice(infix(left, prefersLeft, right), left, right);
    }
    String name =
        switch (operator) {
          case FLOOR_DIVIDE -> "floor";
          case CEIL_DIVIDE -> "ceil";
          case FLOOR_MODULO -> "mod";
          default -> operator.symbol();
        };
    Code call = call(prefix + name, List.of(value(binary.left()), value(binary.right())));
    return type == Type.I64 ? call : cast(Spelling.type(type), call);
  }

  /** Adds the brackets that C needs, and those that {@code -Wparentheses} asks for. */
  static Code infix(Code left, Operator operator, Code right) {
    return switch (operator) {
      case ADD, SUBTRACT -> join(left, Level.SUM, operator, right, Level.PRODUCT, Level.SUM);
      case MULTIPLY, DIVIDE, REMAINDER ->
          join(left, Level.PRODUCT, operator, right, Level.UNARY, Level.PRODUCT);
      case SHIFT_LEFT, SHIFT_RIGHT, BIT_AND, BIT_OR, BIT_XOR ->
          join(left, Level.UNARY, operator, right, Level.UNARY, Level.BITS);
      case AND -> join(left, Level.AND, operator, right, Level.BITS, Level.AND);
      case OR -> {
        Level forLeft = left.level() == Level.OR ? Level.OR : Level.BITS;
        yield join(left, forLeft, operator, right, Level.BITS, Level.OR);
      }
      default -> join(left, Level.SUM, operator, right, Level.SUM, Level.COMPARISON);
    };
  }

  private static Code join(
      Code left, Level forLeft, Operator operator, Code right, Level forRight, Level level) {
    return new Code(
        left.atLeast(forLeft) + " " + operator.symbol() + " " + right.atLeast(forRight), level);
  }

  static Code choice(Code condition, Code whenTrue, Code whenFalse) {
    String sides = whenTrue.atLeast(Level.OR) + " : " + whenFalse.atLeast(Level.OR);
    return new Code(condition.atLeast(Level.OR) + " ? " + sides, Level.CHOICE);
  }

  static Code negated(Code operand) {
    boolean startsWithSign = operand.text().startsWith("-");
    return new Code(
        "-" + operand.atLeast(startsWithSign ? Level.PRIMARY : Level.UNARY), Level.UNARY);
  }

  static Code cast(String type, Code operand) {
    return new Code("(" + type + ") " + operand.atLeast(Level.UNARY), Level.UNARY);
  }

  static Code call(String function, List<String> arguments) {
    return new Code(function + "(" + String.join(", ", arguments) + ")", Level.PRIMARY);
  }

  private Code objectCode(Type type, Expr address) {
    Path path = Path.of(address);
    Variable variable = path.variable();
    View view = views.of(variable);
    if (variable == null || view == null) {
      String pointer = Spelling.element(type, prefix) + " *";
      return new Code("*" + cast(pointer, byteAddress(path)).text(), Level.UNARY);
    }
    String name = names.apply(variable);
    if (path.steps().isEmpty()) {
      return new Code("*" + name, Level.UNARY);
    }
    if (view.rows().isEmpty()) {
      return new Code(name + "[" + value(offset(path, type.bytes())) + "]", Level.PRIMARY);
    }
    StringBuilder text = new StringBuilder(name);
    for (Expr.Index step : path.steps()) {
      text.append('[').append(value(step.index())).append(']');
    }
    return new Code(text.toString(), Level.PRIMARY);
  }

  private Code byteAddress(Path path) {
    Code start = cast("char *", code(path.root()));
    return path.steps().isEmpty() ? start : infix(start, Operator.ADD, unsuffixed(offset(path, 1)));
  }

  /** Returns the distance from the path's root, in units that divide the size of each element. */
  private static Expr offset(Path path, long unitBytes) {
    Expr sum = Expr.integer(Type.I64, 0);
    for (Expr.Index step : path.steps()) {
      Expr term = Expr.convert(Type.I64, step.index());
      for (Expr extent : step.extents()) {
        term = times(term, Expr.convert(Type.I64, extent));
      }
      Expr units = Expr.integer(Type.I64, step.elementBytes() / unitBytes);
      sum = plus(sum, times(term, units));
    }
    return sum;
  }

  private static boolean isWide(Type type) {
    return type == Type.I64 || type == Type.I128;
  }
}
