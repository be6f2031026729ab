package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.CType.Kind;
import dev.polyhedra.frontend.c.typing.Components;
import dev.polyhedra.frontend.c.typing.Literals;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.c.typing.Typing;
import dev.polyhedra.frontend.c.typing.Unreadable;
import dev.polyhedra.frontend.ir.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads expressions (C17 6.5). The results may be lvalues: see {@link Typing#rvalue}. */
final class ExpressionParser {
  /** The binary operators, from those that bind loosest to those that bind tightest. */
  private static final Operator[][] LEVELS = {
    {Operator.OR},
    {Operator.AND},
    {Operator.BIT_OR},
    {Operator.BIT_XOR},
    {Operator.BIT_AND},
    {Operator.EQUAL, Operator.NOT_EQUAL},
    {Operator.LESS, Operator.LESS_EQUAL, Operator.GREATER, Operator.GREATER_EQUAL},
    {Operator.SHIFT_LEFT, Operator.SHIFT_RIGHT},
    {Operator.ADD, Operator.SUBTRACT},
    {Operator.MULTIPLY, Operator.DIVIDE, Operator.REMAINDER}
  };

  private record Infix(Operator operator, int level) {}

  private final Map<String, Infix> infixes = new HashMap<>();
  private final Map<String, Operator> compoundAssignments = new HashMap<>();
  private final Parser parser;
  private final Cursor in;
  private final Typing typing;
  private final Literals literals;
  private final Builtins builtins;

  ExpressionParser(Parser parser) {
    this.parser = parser;
    this.in = parser.in;
    this.typing = parser.typing;
    this.literals = new Literals(parser.target);
    this.builtins = new Builtins(parser);
    for (int level = 0; level < LEVELS.length; level++) {
      for (Operator operator : LEVELS[level]) {
        infixes.put(operator.symbol(), new Infix(operator, level));
        if (!operator.isComparison()) {
          compoundAssignments.put(operator.symbol() + "=", operator);
        }
      }
    }
  }

  Node expression() {
    Node node = assignment();
    while (in.is(",")) {
      int token = in.position();
      in.next();
      node = typing.comma(node, assignment(), token);
    }
    return node;
  }

  Node parenthesised() {
    in.expect("(");
    Node node = expression();
    in.expect(")");
    return node;
  }

  Node assignment() {
    Node left = conditional();
    int token = in.position();
    Operator operator = compoundAssignments.get(in.text());
    if (operator == null && !in.is("=")) {
      return left;
    }
    in.next();
    in.descend();
    Node right = assignment();
    in.ascend();
    return operator == null
        ? typing.assign(left, right, token)
        : typing.update(Node.Kind.UPDATE, operator, left, right, token);
  }

  Node conditional() {
    Node test = binary(0);
    int token = in.position();
    if (!in.accept("?")) {
      return test;
    }
    in.descend();
    Node whenTrue = in.is(":") ? null : expression();
    in.expect(":");
    Node whenFalse = conditional();
    in.ascend();
    return whenTrue == null
        ? typing.firstNonZero(test, whenFalse, token)
        : typing.conditional(test, whenTrue, whenFalse, token);
  }

  private Node binary(int lowestLevel) {
    Node left = cast();
    while (true) {
      Infix infix = infixes.get(in.text());
      if (infix == null || infix.level() < lowestLevel) {
        return left;
      }
      int token = in.position();
      in.next();
      left = typing.binary(infix.operator(), left, binary(infix.level() + 1), token);
    }
  }

  private Node cast() {
    in.descend();
    Node node;
    if (parser.declarators.isAtTypeInParentheses()) {
      CType type = parser.declarators.typeInParentheses();
      requirePureLengths(type);
      node = in.is("{") ? compoundLiteral(type) : typing.convert(cast(), type);
    } else {
      node = unary();
    }
    in.ascend();
    return node;
  }

  /** A length in a cast is evaluated wherever the IR needs it, which may be never or twice. */
  private static void requirePureLengths(CType type) {
    for (CType part = type; part.isDerived(); part = part.base()) {
      Node length = part.variableLength();
      if (length != null && !length.isPure()) {
        throw new Unreadable(length.token, "the length in a type name has a side effect");
      }
    }
  }

  private Node compoundLiteral(CType type) {
    int token = in.position();
    Initializer initializer = Initializer.read(parser);
    Node composed =
        Components.areValues(type) ? Composer.compose(parser, type, initializer, token) : null;
    if (composed != null) {
      return postfix(composed);
    }
    List<Node> values = new ArrayList<>();
    for (Node value : initializer.expressions()) {
      values.add(typing.rvalue(value));
    }
    return postfix(Node.opaque("a compound literal", initializer.complete(type), token, values));
  }

  private Node unary() {
    int token = in.position();
    if (in.kind() != Tokens.Kind.PUNCTUATOR && in.kind() != Tokens.Kind.KEYWORD) {
      return postfix(primary());
    }
    String operator = in.next();
    return switch (operator) {
      case "&" -> typing.address(cast(), token);
      case "*" -> typing.dereference(cast(), token);
      case "+", "-", "~" -> typing.unary(operator, cast(), token);
      case "!" -> typing.not(cast(), token);
      case "++", "--" -> step(Node.Kind.UPDATE, operator, cast(), token);
      case "sizeof" -> typing.sizeOf(sizeOperand(), token);
      case "_Alignof" -> alignment();
      case "__extension__" -> cast();
      case "__real__", "__imag__" -> typing.part(cast(), operator.equals("__real__"), token);
      case "&&" -> {
        in.identifier();
        yield Node.opaque("the address of a label", CType.VOID.pointer(), token);
      }
      default -> {
        in.moveTo(token);
        yield postfix(primary());
      }
    };
  }

  private Node step(Node.Kind kind, String operator, Node operand, int token) {
    Node one = Node.constant(parser.target.intType(), 1, token);
    return typing.update(
        kind, operator.equals("++") ? Operator.ADD : Operator.SUBTRACT, operand, one, token);
  }

  private CType sizeOperand() {
    if (parser.declarators.isAtTypeInParentheses()) {
      CType type = parser.declarators.typeInParentheses();
      if (type.size() < 0) {
        requirePureLengths(type);
      }
      return in.is("{") ? compoundLiteral(type).type : type;
    }
    Node operand = cast();
    if (operand.type.is(Kind.ARRAY) && operand.type.size() < 0 && !operand.isPure()) {
      throw new Unreadable(operand.token, "the operand of sizeof has a side effect");
    }
    return operand.type;
  }

  /** Reads the operand of {@code _Alignof}. An object's own attributes could raise its result. */
  Node alignment() {
    int token = in.position();
    boolean ofType = parser.declarators.isAtTypeInParentheses();
    CType type = sizeOperand();
    return ofType && type.innermost().size() >= 0
        ? Node.constant(parser.target.sizeType(), type.alignment(), token)
        : Node.opaque("the alignment of an object", parser.target.sizeType(), token);
  }

  private Node postfix(Node start) {
    Node node = start;
    while (in.kind() == Tokens.Kind.PUNCTUATOR) {
      int token = in.position();
      String operator = in.next();
      switch (operator) {
        case "[" -> {
          Node element = typing.binary(Operator.ADD, node, expression(), node.token);
          node = typing.dereference(element, node.token);
          in.expect("]");
        }
        case "(" -> node = typing.call(node, arguments(), node.token);
        case "." -> node = typing.member(node, in.identifier(), node.token);
        case "->" ->
            node = typing.member(typing.dereference(node, node.token), in.identifier(), node.token);
        case "++", "--" -> node = step(Node.Kind.POST_UPDATE, operator, node, token);
        default -> {
          in.moveTo(token);
          return node;
        }
      }
    }
    return node;
  }

  /** Reads arguments, after the opening parenthesis. */
  private List<Node> arguments() {
    List<Node> arguments = new ArrayList<>();
    if (!in.is(")")) {
      do {
        arguments.add(assignment());
      } while (in.accept(","));
    }
    in.expect(")");
    return arguments;
  }

  private Node primary() {
    int token = in.position();
    return switch (in.kind()) {
      case NUMBER -> literals.number(in.next(), token);
      case CHARACTER -> literals.character(in.next(), token);
      case IDENTIFIER -> name(in.next(), token);
      case STRING -> {
        List<String> spellings = new ArrayList<>();
        while (in.kind() == Tokens.Kind.STRING) {
          spellings.add(in.next());
        }
        yield literals.string(spellings, token);
      }
      default -> special(token);
    };
  }

  private Node special(int token) {
    if (in.is("(")) {
      StatementParser body = parser.body;
      return body != null && in.peek().equals("{") ? body.statementExpression() : parenthesised();
    }
    if (in.is("true") || in.is("false")) {
      return Node.constant(parser.target.type(Kind.BOOL), in.next().equals("true") ? 1 : 0, token);
    }
    if (in.accept("nullptr")) {
      return Node.constant(CType.VOID.pointer(), 0, token);
    }
    if (in.accept("_Generic")) {
      return genericSelection(token);
    }
    throw in.expected("an expression");
  }

  private Node name(String name, int token) {
    Symbol symbol = parser.find(name);
    if (symbol == null) {
      return builtins.undeclared(name, token);
    }
    symbol.lastUse = token;
    return switch (symbol.kind) {
      case OBJECT, FUNCTION -> Node.name(symbol, token);
      case ENUMERATOR ->
          symbol.value == null || !symbol.type.isInteger()
              ? Node.opaque("an unusual enumerator", symbol.type, token)
              : Node.constant(symbol.type, symbol.value, token);
      case TYPEDEF -> throw new Unreadable(token, "'" + name + "' is a type, not a value");
    };
  }

  private Node genericSelection(int token) {
    in.expect("(");
    CType type = typing.rvalue(assignment()).type.unqualified();
    List<Node> possible = new ArrayList<>();
    Node chosen = null;
    Node otherwise = null;
    while (in.accept(",")) {
      boolean isDefault = in.accept("default");
      Boolean matches = isDefault ? null : type.isCompatibleWith(parser.declarators.typeName());
      in.expect(":");
      Node result = assignment();
      if (isDefault) {
        otherwise = result;
      } else if (matches == null) {
        possible.add(result);
      } else if (matches) {
        chosen = result;
      }
    }
    in.expect(")");
    if (chosen != null) {
      return chosen;
    }
    if (otherwise != null) {
      possible.add(otherwise);
    }
    return builtins.oneOf(possible, token);
  }
}
