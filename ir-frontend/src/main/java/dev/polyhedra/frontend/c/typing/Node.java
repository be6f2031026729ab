package dev.polyhedra.frontend.c.typing;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A typed expression of C, in which every conversion and every read of an object is explicit. */
public final class Node {
  /** The greatest height of a tree. The passes over the IR recurse as deep as that. */
  static final int MAX_HEIGHT = 500;

  public enum Kind {
    /** An integer or an address. */
    CONSTANT,
    /** A floating constant, whose text is its digits. */
    REAL,
    /** A variable or a function. An lvalue. */
    NAME,
    /** What a pointer points to. An lvalue. */
    DEREFERENCE,
    /** The address of an lvalue. */
    ADDRESS,
    /** The value of an lvalue. */
    LOAD,
    /** A pointer plus an integer. */
    OFFSET,
    /** The size of a variable-length array, which is the type of the operand. */
    SIZE,
    CONVERT,
    NEGATE,
    NOT,
    BINARY,
    CONDITIONAL,
    COMMA,
    /** Stands for a value that an enclosing {@link #LET} or update has computed. */
    PLACEHOLDER,
    /** Of a placeholder, its value, and the result, which uses it. */
    LET,
    /** A value that has {@link Components}, from what is directly inside it. */
    COMPOSE,
    /** One of the scalars of a placeholder, whose number is the value. */
    PART,
    /** Of a target and its new value. */
    ASSIGN,
    /** Of a target, a placeholder for its old value, and its new value, which is the result. */
    UPDATE,
    /** Like {@link #UPDATE}, but the result is the old value. */
    POST_UPDATE,
    /** Of the function that the symbol names. */
    CALL,
    /** A statement expression. Its operand, if it has one, is the result. */
    STATEMENTS,
    /** Anything else, lvalue or not, which its text describes. It evaluates its operands. */
    OPAQUE
  }

  public final Kind kind;
  public final CType type;
  public final int token;
  public final List<Node> operands;
  private final int height;
  private @Nullable Node parent;
  private @Nullable BigInteger value;
  private @Nullable Symbol symbol;
  private @Nullable Operator operator;
  private String text = "";
  private List<Stmt> statements = List.of();

  public Node(Kind kind, CType type, int token, List<Node> operands) {
    this.kind = kind;
    this.type = type;
    this.token = token;
    this.operands = operands;
    int highest = 0;
    for (int i = 0; i < operands.size(); i++) {
      highest = Math.max(highest, operands.get(i).height);
      operands.get(i).parent = this;
    }
    height = highest + 1;
    if (height > MAX_HEIGHT) {
      throw new Unreadable(token, "an expression is more than " + MAX_HEIGHT + " operations deep");
    }
  }

  static Node of(Kind kind, CType type, int token, Node... operands) {
    return new Node(kind, type, token, List.of(operands));
  }

  public static Node constant(CType type, BigInteger value, int token) {
    Node node = of(Kind.CONSTANT, type, token);
    node.value = value;
    return node;
  }

  public static Node constant(CType type, long value, int token) {
    return constant(type, BigInteger.valueOf(value), token);
  }

  public static Node real(CType type, String digits, int token) {
    Node node = of(Kind.REAL, type, token);
    node.text = digits;
    return node;
  }

  /** Returns the address of a member, which lies {@code offset} bytes into a structure. */
  static Node member(Node bytes, Node offset, String name, int token) {
    Node node = of(Kind.OFFSET, bytes.type, token, bytes, offset);
    node.text = name;
    return node;
  }

  static Node part(Node placeholder, int index, CType type) {
    Node node = of(Kind.PART, type, placeholder.token, placeholder);
    node.value = BigInteger.valueOf(index);
    return node;
  }

  public static Node name(Symbol symbol, int token) {
    Node node = of(Kind.NAME, symbol.type, token);
    node.symbol = symbol;
    return node;
  }

  public static Node call(Symbol function, List<Node> arguments, int token) {
    Node node = new Node(Kind.CALL, function.type.base().unqualified(), token, arguments);
    node.symbol = function;
    return node;
  }

  static Node binary(Operator operator, CType type, Node left, Node right, int token) {
    Node node = of(Kind.BINARY, type, token, left, right);
    node.operator = operator;
    return node;
  }

  public static Node statements(List<Stmt> statements, @Nullable Node result, int token) {
    Node node =
        result == null
            ? of(Kind.STATEMENTS, CType.VOID, token)
            : of(Kind.STATEMENTS, result.type, token, result);
    node.statements = statements;
    return node;
  }

  /** The description is a phrase for the user, such as "a bit-field". */
  public static Node opaque(String description, CType type, int token, List<Node> operands) {
    Node node = new Node(Kind.OPAQUE, type, token, operands);
    node.text = description;
    return node;
  }

  public static Node opaque(String description, CType type, int token) {
    return opaque(description, type, token, List.of());
  }

  public Node operand(int index) {
    return operands.get(index);
  }

  /** Returns the last node that was made with this one as an operand. */
  public @Nullable Node parent() {
    return parent;
  }

  /** Returns the variable that an lvalue plainly is, or is a member or an element of. */
  public @Nullable Symbol enclosingObject() {
    Node node = this;
    while (node.kind == Kind.DEREFERENCE
        || node.kind == Kind.ADDRESS
        || node.kind == Kind.OFFSET
        || node.kind == Kind.CONVERT) {
      node = node.operand(0);
    }
    return node.kind == Kind.NAME && node.symbol().kind == Symbol.Kind.OBJECT ? node.symbol : null;
  }

  /** Returns whether this is an integer constant. */
  public boolean isConstant() {
    return kind == Kind.CONSTANT && type.isInteger();
  }

  /** Returns whether evaluating this twice is the same as evaluating it once. */
  public boolean isPure() {
    boolean pure =
        switch (kind) {
          case ASSIGN, UPDATE, POST_UPDATE, CALL, STATEMENTS -> false;
          case OPAQUE -> operands.isEmpty();
          case LOAD -> !operand(0).type.has(CType.VOLATILE);
          default -> true;
        };
    for (int i = 0; pure && i < operands.size(); i++) {
      pure = operand(i).isPure();
    }
    return pure;
  }

  public BigInteger value() {
    return requireNonNull(value);
  }

  public Symbol symbol() {
    return requireNonNull(symbol);
  }

  public Operator operator() {
    return requireNonNull(operator);
  }

  public String text() {
    return text;
  }

  public List<Stmt> statements() {
    return statements;
  }
}
