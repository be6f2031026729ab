package dev.polyhedra.frontend.c.typing;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.ir.ComplexOperation;
import dev.polyhedra.frontend.ir.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the operations on complex numbers from those on their parts, as gcc and clang do.
 *
 * <p>A real operand is not made complex first (C17 G.5), so {@code x * z} is two products, and
 * {@code x + z} keeps the sign of an imaginary zero. A product of complex numbers follows the
 * schoolbook unless both parts come out as NaN; that case, and each quotient, is a {@link
 * ComplexOperation}.
 */
public final class Complexes {
  static final String REAL = "real";
  static final String IMAGINARY = "imag";

  private final Typing typing;
  private final Target target;
  private final int token;

  /** Placeholders, each followed by its value. */
  private final List<Node> bindings = new ArrayList<>();

  /** The parts of a number, which may be used many times. A real one has no imaginary part. */
  private record Parts(Node real, @Nullable Node imaginary) {}

  /** Makes a builder for one operation. */
  Complexes(Typing typing, Target target, int token) {
    this.typing = typing;
    this.target = target;
    this.token = token;
  }

  /** Returns whether both are numbers, and one is complex. */
  static boolean areMixed(CType a, CType b) {
    return a.isComplex() ? b.isComplex() || b.isArithmetic() : b.isComplex() && a.isArithmetic();
  }

  /** Returns the type of the parts of a result. */
  static CType commonPart(CType a, CType b) {
    CType first = a.isComplex() ? a.part() : a;
    CType second = b.isComplex() ? b.part() : b;
    return (first.kind.compareTo(second.kind) >= 0 ? first : second).unqualified();
  }

  public Node of(Node real, Node imaginary) {
    return bound(Node.of(Node.Kind.COMPOSE, CType.complex(real.type), token, real, imaginary));
  }

  Node convert(Node value, CType to) {
    if (to.is(Kind.BOOL)) {
      return typing.convert(binary(Operator.NOT_EQUAL, value, zero(target.intType())), to);
    } else if (value.type.isComplex() && to.isComplex() && value.type.part().is(to.part().kind)) {
      return value;
    }
    Parts parts = parts(value, to.isComplex() ? to.part() : to);
    return to.isComplex() ? of(parts.real(), imaginary(parts)) : bound(parts.real());
  }

  /** Builds {@code +}, {@code -}, or GNU's {@code ~} for the conjugate. */
  Node unary(String operator, Node value) {
    if (operator.equals("+")) {
      return value;
    }
    Parts z = parts(value, value.type.part());
    return of(operator.equals("-") ? negated(z.real()) : z.real(), negated(imaginary(z)));
  }

  Node binary(Operator operator, Node left, Node right) {
    CType part = commonPart(left.type, right.type);
    Parts x = parts(left, part);
    Parts y = parts(right, part);
    boolean scales =
        y.imaginary() == null || (x.imaginary() == null && operator == Operator.MULTIPLY);
    return switch (operator) {
      case ADD, SUBTRACT -> sum(operator, x, y);
      case MULTIPLY, DIVIDE -> {
        if (scales) {
          yield scaled(operator, x, y);
        } else if (left.kind != Node.Kind.PLACEHOLDER && isConstant(left) && isConstant(right)) {
          // gcc computes that exactly, and rounds once.
          String what = "a product or quotient of complex constants";
          yield Node.opaque(what, CType.complex(part), token);
        }
        yield operator == Operator.MULTIPLY ? product(x, y) : quotient(x, y);
      }
      case EQUAL, NOT_EQUAL -> {
        Node real = apply(operator, x.real(), y.real());
        Node imaginary = apply(operator, imaginary(x), imaginary(y));
        yield bound(
            apply(operator == Operator.EQUAL ? Operator.AND : Operator.OR, real, imaginary));
      }
      default -> throw new Unreadable(token, "complex numbers have no " + operator.symbol());
    };
  }

  /** Builds a call of the library, if it is of a function that is simple in terms of the parts. */
  @Nullable Node call(String function, Node argument) {
    Kind kind = argument.type.part().kind;
    String suffix = kind == Kind.FLOAT ? "f" : kind == Kind.DOUBLE ? "" : "l";
    if (!function.endsWith(suffix)) {
      return null;
    }
    String family = function.substring(0, function.length() - suffix.length());
    if (!List.of("conj", "creal", "cimag", "cabs", "carg").contains(family)) {
      return null;
    }
    Parts z = parts(argument, argument.type.part());
    return switch (family) {
      case "conj" -> of(z.real(), negated(imaginary(z)));
      case "creal" -> bound(z.real());
      case "cimag" -> bound(imaginary(z));
      case "cabs" -> library("hypot" + suffix, z.real(), imaginary(z));
      default -> library("atan2" + suffix, imaginary(z), z.real());
    };
  }

  private Node library(String name, Node first, Node second) {
    Symbol function = requireNonNull(StandardFunctions.declare(name, target));
    return bound(Node.call(function, List.of(first, second), token));
  }

  private Node sum(Operator operator, Parts x, Parts y) {
    Node real = apply(operator, x.real(), y.real());
    if (y.imaginary() == null) {
      return of(real, imaginary(x));
    } else if (x.imaginary() == null) {
      return of(real, operator == Operator.ADD ? imaginary(y) : negated(imaginary(y)));
    }
    return of(real, apply(operator, imaginary(x), imaginary(y)));
  }

  private Node scaled(Operator operator, Parts x, Parts y) {
    Node imaginary =
        y.imaginary() == null
            ? apply(operator, imaginary(x), y.real())
            : apply(operator, x.real(), imaginary(y));
    return of(apply(operator, x.real(), y.real()), imaginary);
  }

  private Node product(Parts x, Parts y) {
    Node ac = apply(Operator.MULTIPLY, x.real(), y.real());
    Node bd = apply(Operator.MULTIPLY, imaginary(x), imaginary(y));
    Node ad = apply(Operator.MULTIPLY, x.real(), imaginary(y));
    Node bc = apply(Operator.MULTIPLY, imaginary(x), y.real());
    Node real = bind(apply(Operator.SUBTRACT, ac, bd));
    Node imaginary = bind(apply(Operator.ADD, ad, bc));
    Node lost = apply(Operator.AND, isNan(real), isNan(imaginary));
    Node exactReal = exactly(ComplexOperation.REAL_OF_PRODUCT, x, y);
    Node exactImaginary = exactly(ComplexOperation.IMAGINARY_OF_PRODUCT, x, y);
    return of(
        typing.conditional(lost, exactReal, real, token),
        typing.conditional(lost, exactImaginary, imaginary, token));
  }

  private Node quotient(Parts x, Parts y) {
    return of(
        exactly(ComplexOperation.REAL_OF_QUOTIENT, x, y),
        exactly(ComplexOperation.IMAGINARY_OF_QUOTIENT, x, y));
  }

  private Node exactly(ComplexOperation operation, Parts x, Parts y) {
    CType type = x.real().type;
    Symbol function = StandardFunctions.function(operation.function(), type, type, 4);
    return Node.call(function, List.of(x.real(), imaginary(x), y.real(), imaginary(y)), token);
  }

  private static boolean isConstant(Node node) {
    boolean constant = node.kind != Node.Kind.CALL && node.kind != Node.Kind.NAME;
    for (Node operand : node.operands) {
      constant = constant && isConstant(operand);
    }
    return constant;
  }

  private Parts parts(Node value, CType type) {
    if (!value.type.isComplex()) {
      return new Parts(bind(typing.convert(value, type)), null);
    }
    Node whole = bind(value);
    CType part = value.type.part();
    return new Parts(
        typing.convert(Node.part(whole, 0, part), type),
        typing.convert(Node.part(whole, 1, part), type));
  }

  private Node imaginary(Parts number) {
    Node imaginary = number.imaginary();
    return imaginary != null ? imaginary : zero(number.real().type);
  }

  private Node zero(CType type) {
    return typing.convert(Node.constant(target.intType(), 0, token), type);
  }

  private Node isNan(Node value) {
    return apply(Operator.NOT_EQUAL, value, value);
  }

  private Node negated(Node value) {
    return typing.unary("-", value, token);
  }

  private Node apply(Operator operator, Node left, Node right) {
    return typing.binary(operator, left, right, token);
  }

  private Node bind(Node value) {
    Node placeholder = Node.of(Node.Kind.PLACEHOLDER, value.type, token);
    bindings.addAll(List.of(placeholder, value));
    return placeholder;
  }

  /** Returns the result, after the values that it needs. */
  private Node bound(Node result) {
    Node node = result;
    for (int i = bindings.size() - 2; i >= 0; i -= 2) {
      node = Node.of(Node.Kind.LET, node.type, token, bindings.get(i), bindings.get(i + 1), node);
    }
    return node;
  }
}
