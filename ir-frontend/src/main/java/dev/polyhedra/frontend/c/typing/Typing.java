package dev.polyhedra.frontend.c.typing;

import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.ir.Folding;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds typed expressions by the rules of C17 6.3 and 6.5, and folds integer constants. Operands
 * come as they were parsed: each method applies the conversions that its operator calls for.
 */
public final class Typing {
  private final Target target;

  public Typing(Target target) {
    this.target = target;
  }

  public Complexes complexes(int token) {
    return new Complexes(this, target, token);
  }

  /** Reads an lvalue, and turns an array or a function into a pointer (6.3.2.1). */
  public Node rvalue(Node node) {
    CType type = node.type;
    if (type.is(Kind.ARRAY)) {
      return Node.of(Node.Kind.ADDRESS, type.base().pointer(), node.token, node);
    }
    if (type.is(Kind.FUNCTION)) {
      return Node.of(Node.Kind.ADDRESS, type.pointer(), node.token, node);
    }
    if (node.kind == Node.Kind.NAME && node.symbol().value != null) {
      return Node.constant(type.unqualified(), node.symbol().value, node.token);
    }
    boolean lvalue = node.kind == Node.Kind.NAME || node.kind == Node.Kind.DEREFERENCE;
    return lvalue ? Node.of(Node.Kind.LOAD, type.unqualified(), node.token, node) : node;
  }

  /** Converts as a cast or an assignment does. */
  public Node convert(Node operand, CType qualified) {
    Node node = rvalue(operand);
    CType from = node.type;
    CType to = qualified.unqualified();
    if (from.kind == to.kind && from.isArithmetic()) {
      return node;
    }
    if (Complexes.areMixed(from, to)) {
      return complexes(node.token).convert(node, to);
    }
    if (from.isSameStructAs(to) && Components.areValues(to)) {
      return node;
    }
    if (node.isConstant() && (to.isInteger() || to.is(Kind.POINTER))) {
      Type machine = to.isInteger() ? to.machine : Type.U64;
      return Node.constant(to, Folding.convert(node.value(), machine), node.token);
    }
    boolean modelled =
        to.is(Kind.VOID)
            || (from.isArithmetic() && to.isArithmetic())
            || (from.is(Kind.POINTER) && (to.is(Kind.POINTER) || to.is(Kind.BOOL)));
    if (modelled) {
      return Node.of(Node.Kind.CONVERT, to, node.token, node);
    }
    String description =
        from.isScalar() && to.isScalar()
            ? "a conversion between a pointer and an integer"
            : (from.isScalar() ? to : from).description();
    return Node.opaque(description, to, node.token, List.of(node));
  }

  /** Applies the integer promotions (6.3.1.1). */
  public Node promote(Node operand) {
    Node node = rvalue(operand);
    return node.type.kind.compareTo(Kind.INT) < 0 ? convert(node, target.intType()) : node;
  }

  /** Returns the result of the usual arithmetic conversions (6.3.1.8) on promoted types. */
  private CType common(CType a, CType b) {
    CType higher = a.kind.compareTo(b.kind) >= 0 ? a : b;
    CType lower = higher == a ? b : a;
    boolean losesValues =
        higher.machine.isSigned() && !lower.machine.isSigned() && lower.size() == higher.size();
    return losesValues ? target.unsigned(higher) : higher.unqualified();
  }

  public Node address(Node operand, int token) {
    noteChange(operand);
    return Node.of(Node.Kind.ADDRESS, operand.type.pointer(), token, operand);
  }

  private static void noteChange(Node lvalue) {
    if (lvalue.kind == Node.Kind.NAME) {
      lvalue.symbol().modified = true;
    }
  }

  public Node dereference(Node operand, int token) {
    Node pointer = rvalue(operand);
    if (!pointer.type.is(Kind.POINTER)) {
      return unmodelled(token, pointer);
    }
    return Node.of(Node.Kind.DEREFERENCE, pointer.type.base(), token, pointer);
  }

  public Node member(Node whole, String name, int token) {
    if (!whole.type.is(Kind.STRUCT)) {
      return unmodelled(token, rvalue(whole));
    }
    Struct.Member member = whole.type.struct().member(name);
    if (member == null) {
      throw new Unreadable(token, "there is no member '" + name + "'");
    }
    Node start = address(whole, token);
    CType type = member.type().with(whole.type.qualifiers());
    if (member.isBitField()) {
      CType value = member.width() < Integer.SIZE ? target.intType() : type;
      return Node.opaque("a bit-field", value, token, List.of(start));
    }
    if (member.offset() == CType.UNKNOWN) {
      return Node.opaque("a member of a packed or unusual structure", type, token, List.of(start));
    }
    return memberAt(start, member.offset(), name, type, token);
  }

  /** Builds GNU's {@code __real__} or {@code __imag__}, of which an lvalue gives an lvalue. */
  public Node part(Node whole, boolean real, int token) {
    Node start = address(whole, token);
    if (!whole.type.isComplex()) {
      return Node.opaque(
          "a complex number", CType.foreign("a complex number"), token, List.of(start));
    }
    Components.Step step = Components.steps(whole.type).get(real ? 0 : 1);
    CType type = step.type().with(whole.type.qualifiers());
    return memberAt(start, step.offset(), step.member(), type, token);
  }

  private Node memberAt(Node start, long distance, String name, CType type, int token) {
    Node bytes = convert(start, target.type(Kind.CHAR).pointer());
    Node offset = Node.constant(target.differenceType(), distance, token);
    return dereference(convert(Node.member(bytes, offset, name, token), type.pointer()), token);
  }

  private static Node offset(Node pointer, Node index, int token) {
    return Node.of(Node.Kind.OFFSET, pointer.type, token, pointer, index);
  }

  /** Builds unary {@code +}, {@code -} or {@code ~}. */
  public Node unary(String operator, Node operand, int token) {
    Node node = promote(operand);
    if (node.type.isComplex()) {
      return complexes(token).unary(operator, node);
    }
    if (!node.type.isArithmetic()) {
      return unmodelled(token, node);
    }
    if (operator.equals("+")) {
      return node;
    }
    if (operator.equals("~")) {
      return binary(Operator.BIT_XOR, node, Node.constant(target.intType(), -1, token), token);
    }
    return node.type.isInteger()
        ? binary(Operator.SUBTRACT, Node.constant(node.type, 0, token), node, token)
        : Node.of(Node.Kind.NEGATE, node.type, token, node);
  }

  public Node not(Node operand, int token) {
    Node node = condition(operand);
    return node.isConstant()
        ? Node.constant(target.intType(), 1 - node.value().signum(), token)
        : Node.of(Node.Kind.NOT, target.intType(), token, node);
  }

  /** Returns whether a scalar differs from zero. */
  public Node condition(Node operand) {
    if (operand.kind == Node.Kind.OPAQUE && operand.text().equals(Literals.STRING)) {
      return Node.constant(target.type(Kind.BOOL), 1, operand.token); // assert(c && "why")
    }
    return convert(operand, target.type(Kind.BOOL));
  }

  public Node binary(Operator operator, Node leftOperand, Node rightOperand, int token) {
    if (operator == Operator.AND || operator == Operator.OR) {
      return logical(operator, condition(leftOperand), condition(rightOperand), token);
    }
    Node left = promote(leftOperand);
    Node right = promote(rightOperand);
    if (Complexes.areMixed(left.type, right.type)) {
      return complexes(token).binary(operator, left, right);
    }
    if (!left.type.isScalar() || !right.type.isScalar()) {
      return unmodelled(token, left, right);
    }
    if (left.type.is(Kind.POINTER) || right.type.is(Kind.POINTER)) {
      return onPointers(operator, left, right, token);
    }
    CType type = operator.isShift() ? left.type.unqualified() : common(left.type, right.type);
    if (!type.isInteger() && !takesReals(operator)) {
      throw invalidOperands(operator, token);
    }
    left = convert(left, type);
    right = operator.isShift() ? right : convert(right, type);
    CType result = operator.isComparison() ? target.intType() : type;
    if (left.isConstant() && right.isConstant()) {
      BigInteger value = Folding.binary(operator, type.machine, left.value(), right.value());
      if (value != null) {
        return Node.constant(result, value, token);
      }
    }
    return Node.binary(operator, result, left, right, token);
  }

  private static boolean takesReals(Operator operator) {
    return switch (operator) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE -> true;
      default -> operator.isComparison();
    };
  }

  private static Unreadable invalidOperands(Operator operator, int token) {
    return new Unreadable(token, "the operands of " + operator.symbol() + " are invalid");
  }

  private Node logical(Operator operator, Node left, Node right, int token) {
    if (!left.isConstant()) {
      return Node.binary(operator, target.intType(), left, right, token);
    }
    boolean decides = (left.value().signum() != 0) == (operator == Operator.OR);
    return convert(decides ? left : right, target.intType());
  }

  private Node onPointers(Operator operator, Node left, Node right, int token) {
    CType pointer = left.type.is(Kind.POINTER) ? left.type : right.type;
    if (operator.isComparison()) {
      return Node.binary(
          operator, target.intType(), convert(left, pointer), convert(right, pointer), token);
    }
    if (operator == Operator.ADD && (left.type.isInteger() || right.type.isInteger())) {
      return left.type.isInteger() ? offset(right, left, token) : offset(left, right, token);
    }
    if (operator != Operator.SUBTRACT || !left.type.is(Kind.POINTER)) {
      throw invalidOperands(operator, token);
    }
    return right.type.isInteger()
        ? offset(left, unary("-", convert(right, target.differenceType()), token), token)
        : difference(left, right, token);
  }

  private Node difference(Node to, Node from, int token) {
    CType type = target.differenceType();
    long size = to.type.base().size();
    if (size <= 0) {
      return Node.opaque(
          "a difference of pointers to no fixed size", type, token, List.of(to, from));
    }
    Node end = Node.of(Node.Kind.CONVERT, type, token, to);
    Node start = Node.of(Node.Kind.CONVERT, type, token, from);
    Node bytes = binary(Operator.SUBTRACT, end, start, token);
    return size == 1
        ? bytes
        : binary(Operator.DIVIDE, bytes, Node.constant(type, size, token), token);
  }

  public Node conditional(Node test, Node whenTrue, Node whenFalse, int token) {
    Node a = promote(whenTrue);
    Node b = promote(whenFalse);
    CType type;
    if (a.type.isArithmetic() && b.type.isArithmetic()) {
      type = common(a.type, b.type);
    } else if (Complexes.areMixed(a.type, b.type)) {
      type = CType.complex(Complexes.commonPart(a.type, b.type));
    } else if (a.type.is(Kind.VOID) || b.type.is(Kind.VOID)) {
      type = CType.VOID;
    } else if (a.type.is(Kind.FOREIGN) || b.type.is(Kind.FOREIGN)) {
      type = CType.foreign((a.type.is(Kind.FOREIGN) ? a : b).type.description());
    } else if (a.type.is(Kind.POINTER) && b.type.is(Kind.POINTER)) {
      type = commonPointer(a, b);
    } else {
      type = b.type.is(Kind.POINTER) ? b.type : a.type;
    }
    Node condition = condition(test);
    if (condition.isConstant()) {
      return convert(condition.value().signum() != 0 ? a : b, type);
    }
    return Node.of(
        Node.Kind.CONDITIONAL, type, token, condition, convert(a, type), convert(b, type));
  }

  private static CType commonPointer(Node a, Node b) {
    if (isNull(a) || isNull(b)) {
      return isNull(a) ? b.type : a.type;
    }
    CType pointee = (b.type.base().is(Kind.VOID) ? b : a).type.base();
    return pointee.with(a.type.base().qualifiers() | b.type.base().qualifiers()).pointer();
  }

  private static boolean isNull(Node pointer) {
    return pointer.kind == Node.Kind.CONSTANT
        && pointer.value().signum() == 0
        && pointer.type.base().is(Kind.VOID);
  }

  /** Builds GNU's {@code a ?: b}, which evaluates {@code a} once. */
  public Node firstNonZero(Node first, Node second, int token) {
    Node value = rvalue(first);
    if (value.isConstant()) {
      return conditional(value, value, second, token);
    }
    Node kept = Node.of(Node.Kind.PLACEHOLDER, value.type, token);
    Node result = conditional(kept, kept, second, token);
    return Node.of(Node.Kind.LET, result.type, token, kept, value, result);
  }

  public Node comma(Node left, Node right, int token) {
    Node result = rvalue(right);
    return Node.of(Node.Kind.COMMA, result.type, token, rvalue(left), result);
  }

  public Node assign(Node lvalue, Node value, int token) {
    noteChange(lvalue);
    return Node.of(
        Node.Kind.ASSIGN, lvalue.type.unqualified(), token, lvalue, convert(value, lvalue.type));
  }

  /** Builds a compound assignment, an increment or a decrement. */
  public Node update(Node.Kind kind, Operator operator, Node lvalue, Node operand, int token) {
    noteChange(lvalue);
    Node old = Node.of(Node.Kind.PLACEHOLDER, lvalue.type.unqualified(), token);
    Node updated = convert(binary(operator, old, operand, token), old.type);
    return Node.of(kind, old.type, token, lvalue, old, updated);
  }

  public Node call(Node callee, List<Node> arguments, int token) {
    Node pointer = rvalue(callee);
    if (!pointer.type.is(Kind.POINTER) || !pointer.type.base().is(Kind.FUNCTION)) {
      return unmodelled(token, pointer);
    }
    CType function = pointer.type.base();
    CType.Signature signature = function.signature();
    int declared = signature.prototype() ? signature.parameters().size() : 0;
    List<Node> converted = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Node argument = arguments.get(i);
      if (i < declared) {
        converted.add(convert(argument, signature.parameters().get(i).type));
      } else {
        boolean widens = argument.type.is(Kind.FLOAT);
        converted.add(widens ? convert(argument, target.type(Kind.DOUBLE)) : promote(argument));
      }
    }
    if (callee.kind == Node.Kind.NAME && callee.type.is(Kind.FUNCTION)) {
      Symbol symbol = callee.symbol();
      Node simple =
          declared == 1
                  && converted.size() == 1
                  && converted.get(0).type.isComplex()
                  && StandardFunctions.provides(symbol, target)
              ? complexes(token).call(symbol.name, converted.get(0))
              : null;
      return simple != null ? simple : Node.call(symbol, converted, token);
    }
    converted.add(0, pointer);
    return Node.opaque("a call through a pointer", function.base(), token, converted);
  }

  public Node sizeOf(CType type, int token) {
    if (type.size() >= 0) {
      return Node.constant(target.sizeType(), type.size(), token);
    }
    return type.is(Kind.ARRAY) && type.innermost().size() >= 0
        ? Node.of(
            Node.Kind.SIZE, target.sizeType(), token, Node.of(Node.Kind.PLACEHOLDER, type, token))
        : Node.opaque("the size of an unusual type", target.sizeType(), token);
  }

  /** Builds an operation on a value of a foreign type; on any other operands it is an error. */
  public static Node unmodelled(int token, Node... operands) {
    for (Node operand : operands) {
      if (operand.type.is(Kind.FOREIGN)) {
        String description = operand.type.description();
        return Node.opaque(description, CType.foreign(description), token, List.of(operands));
      }
    }
    throw new Unreadable(token, "an operand has the wrong type");
  }
}
