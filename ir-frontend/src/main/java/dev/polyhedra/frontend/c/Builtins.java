package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.c.typing.Literals;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.StandardFunctions;
import dev.polyhedra.frontend.c.typing.Struct;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.c.typing.Target;
import dev.polyhedra.frontend.c.typing.Typing;
import dev.polyhedra.frontend.c.typing.Unreadable;
import dev.polyhedra.frontend.ir.Folding;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the names that compilers know without a declaration, and the calls of them. */
final class Builtins {

  private final Parser parser;
  private final Cursor in;
  private final Typing typing;
  private final Target target;

  Builtins(Parser parser) {
    this.parser = parser;
    this.in = parser.in;
    this.typing = parser.typing;
    this.target = parser.target;
  }

  /** Reads what starts with a name that is not in scope. The cursor is past the name. */
  Node undeclared(String name, int token) {
    if (name.equals("__func__")
        || name.equals("__FUNCTION__")
        || name.equals("__PRETTY_FUNCTION__")) {
      return Node.opaque(Literals.STRING, target.type(Kind.CHAR).array(CType.UNKNOWN), token);
    }
    String plain =
        name.startsWith(StandardFunctions.BUILTIN)
            ? name.substring(StandardFunctions.BUILTIN.length())
            : name;
    Symbol user = parser.globals.find(plain);
    // Without the prefix, whether an undeclared function gets the library's type depends on flags.
    Symbol library = name.equals(plain) ? null : StandardFunctions.declare(plain, target);
    if (library != null && (user == null || !user.ownedByUser)) {
      return Node.name(library, token);
    }
    Symbol bits = name.equals(plain) ? null : StandardFunctions.declareOnBits(plain, target);
    if (bits != null) {
      return Node.name(bits, token);
    }
    if (!in.accept("(")) {
      throw new Unreadable(token, "'" + name + "' is not declared");
    }
    Node known = name.startsWith(StandardFunctions.BUILTIN) ? known(plain, token) : null;
    Node call = known != null ? known : unknown(name, token);
    in.expect(")");
    return call;
  }

  private @Nullable Node known(String name, int token) {
    return switch (name) {
      case "expect", "expect_with_probability" -> expectation(token);
      case "offsetof" -> offsetOf(token);
      case "types_compatible_p" -> compatibility(token);
      case "choose_expr" -> choice(token);
      case "complex" -> complex(token);
      case "tgmath" -> typeGeneric(token);
      case "inf", "huge_val" -> Node.real(target.type(Kind.DOUBLE), "inf", token);
      case "inff", "huge_valf" -> Node.real(target.type(Kind.FLOAT), "inf", token);
      case "nan", "nanf" -> {
        CType type = target.type(name.equals("nan") ? Kind.DOUBLE : Kind.FLOAT);
        yield in.accept("\"\"") ? Node.real(type, "nan", token) : null;
      }
      case "va_arg" -> {
        List<Node> list = List.of(typing.rvalue(parser.expressions.assignment()));
        in.expect(",");
        yield Node.opaque("va_arg", parser.declarators.typeName(), token, list);
      }
      case "constant_p" -> {
        parser.expressions.assignment();
        yield Node.opaque("__builtin_constant_p", target.intType(), token);
      }
      default -> MathLibrary.isClassifier(name) ? classification(name, token) : null;
    };
  }

  /** Reads what {@code CMPLX} stands for. */
  private Node complex(int token) {
    Node real = typing.rvalue(parser.expressions.assignment());
    in.expect(",");
    Node imaginary = typing.convert(parser.expressions.assignment(), real.type);
    return real.type.machine.isFloating()
        ? typing.complexes(token).of(real, imaginary)
        : Typing.unmodelled(token, real, imaginary);
  }

  private Node classification(String name, int token) {
    Node value = typing.rvalue(parser.expressions.assignment());
    return value.type.machine.isFloating()
        ? Node.call(StandardFunctions.classifier(name, value.type, target), List.of(value), token)
        : Node.opaque("a call of " + name, target.intType(), token, List.of(value));
  }

  /** Reads gcc's form of {@code <tgmath.h>}: the functions to choose from, then the arguments. */
  private @Nullable Node typeGeneric(int token) {
    String family = MathLibrary.family(in.tokens.text(in.position()));
    int arity = MathLibrary.floatingArity(family);
    if (arity == 0) {
      return null;
    }
    while (in.isIdentifier() && in.peek().equals(",") && namesFormOf(family)) {
      in.moveTo(in.position() + 2);
    }
    List<Node> arguments = new ArrayList<>();
    do {
      arguments.add(typing.rvalue(parser.expressions.assignment()));
    } while (in.accept(","));
    boolean real = arguments.size() == arity;
    Kind widest = Kind.FLOAT;
    for (Node argument : arguments) {
      real &= argument.type.isArithmetic();
      if (widest != Kind.LONG_DOUBLE && !argument.type.is(Kind.FLOAT)) {
        widest = argument.type.is(Kind.LONG_DOUBLE) ? Kind.LONG_DOUBLE : Kind.DOUBLE;
      }
    }
    String name = family + (widest == Kind.FLOAT ? "f" : widest == Kind.DOUBLE ? "" : "l");
    Symbol function = parser.globals.find(name);
    if (!real || function == null || function.ownedByUser) {
      String description = "a type-generic call of " + family;
      return Node.opaque(description, CType.foreign(description), token, arguments);
    }
    List<Node> converted = new ArrayList<>();
    for (Node argument : arguments) {
      converted.add(typing.convert(argument, target.type(widest)));
    }
    return Node.call(function, converted, token);
  }

  private boolean namesFormOf(String family) {
    String name = in.tokens.text(in.position());
    return name.startsWith(family) || name.startsWith("c" + family) || name.startsWith("cabs");
  }

  private Node unknown(String name, int token) {
    List<Node> arguments = new ArrayList<>();
    while (!in.is(")")) {
      if (parser.specifiers.startAt(in.position())) {
        parser.declarators.typeName();
      } else {
        arguments.add(typing.rvalue(parser.expressions.assignment()));
      }
      if (!in.is(")")) {
        in.expect(",");
      }
    }
    String description = StandardFunctions.CALL_OF + name;
    return Node.opaque(description, CType.foreign(description), token, arguments);
  }

  private Node expectation(int token) {
    Node value = typing.convert(parser.expressions.assignment(), target.type(Kind.LONG));
    in.expect(",");
    Node hint = parser.expressions.expression();
    return hint.isPure() ? value : typing.comma(hint, value, token);
  }

  private Node offsetOf(int token) {
    CType type = parser.declarators.typeName();
    in.expect(",");
    Node offset = Node.constant(target.sizeType(), 0, token);
    do {
      String name = in.identifier();
      Struct.Member member = type.is(Kind.STRUCT) ? type.struct().member(name) : null;
      Node step =
          member != null && member.offset() >= 0
              ? Node.constant(target.sizeType(), member.offset(), token)
              : Node.opaque("an offset in an unusual structure", target.sizeType(), token);
      offset = typing.binary(Operator.ADD, offset, step, token);
      type = member != null ? member.type() : type;
      while (type.is(Kind.ARRAY) && in.accept("[")) {
        type = type.base();
        Node index = parser.expressions.expression();
        step = typing.binary(Operator.MULTIPLY, index, typing.sizeOf(type, token), token);
        offset = typing.binary(Operator.ADD, offset, step, token);
        in.expect("]");
      }
    } while (in.accept("."));
    return offset;
  }

  private Node compatibility(int token) {
    CType first = parser.declarators.typeName().unqualified();
    in.expect(",");
    CType second = parser.declarators.typeName().unqualified();
    // Two enumerations are not compatible, but the reader knows only their integer types.
    boolean mayBeEnumerations = first.isInteger() && first.kind == second.kind;
    Boolean compatible = mayBeEnumerations ? null : first.isCompatibleWith(second);
    return compatible == null
        ? Node.opaque("a comparison of types", target.intType(), token)
        : Node.constant(target.intType(), Folding.truth(compatible), token);
  }

  private Node choice(int token) {
    Node test = typing.condition(parser.expressions.assignment());
    in.expect(",");
    Node first = parser.expressions.assignment();
    in.expect(",");
    Node second = parser.expressions.assignment();
    if (!test.isConstant()) {
      return oneOf(List.of(first, second), token);
    }
    return test.value().signum() != 0 ? first : second;
  }

  /** Returns an expression that is one of these, by a choice that only the compiler can make. */
  Node oneOf(List<Node> possible, int token) {
    if (possible.size() == 1) {
      return possible.get(0);
    }
    String description = "a choice by an unusual type";
    Node unknown = Node.opaque(description, target.intType(), token);
    List<Node> operands = new ArrayList<>();
    for (Node node : possible) {
      // It may turn out to be an lvalue, and it may never be evaluated.
      Node use = node.kind == Node.Kind.NAME ? typing.address(node, token) : node;
      operands.add(typing.binary(Operator.AND, unknown, use, token));
    }
    return Node.opaque(description, CType.foreign(description), token, operands);
  }
}
