package dev.polyhedra.frontend.c.lowering;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.Components;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.StandardFunctions;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.c.typing.Target;
import dev.polyhedra.frontend.ir.BitFunctions;
import dev.polyhedra.frontend.ir.CallFacts;
import dev.polyhedra.frontend.ir.Effects;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the expressions of one function into IR. Assignments become statements, which precede what
 * is left of their expression: {@code a[k++] = x} is {@code t = k; k = t + 1; a[t] = x}. That is an
 * order which C allows, but under {@code &&}, {@code ||} and {@code ?:}, which then become an
 * {@code if}.
 */
public final class Lowering {
  static final String VOLATILE = "a volatile or atomic object";

  public final Aggregates aggregates = new Aggregates(this);

  private final Tokens tokens;
  private final Target target;
  private final Sequencing sequencing = new Sequencing();

  /** The values of placeholders, and of the lengths of the arrays that have been declared. */
  private final IdentityHashMap<Node, Expr> known = new IdentityHashMap<>();

  private List<Stmt> out = new ArrayList<>();
  private Origin origin = Origin.NONE;
  private int temporaries;

  public Lowering(Tokens tokens, Target target) {
    this.tokens = tokens;
    this.target = target;
  }

  /** Sends the statements from now on to a list, with that origin. */
  public Lowering into(List<Stmt> statements, Origin from) {
    out = statements;
    origin = from;
    return this;
  }

  public Origin origin() {
    return origin;
  }

  public void add(Stmt statement) {
    out.add(statement);
  }

  /** Sends the statements from now on to a list, and returns the one that they went to. */
  List<Stmt> divert(List<Stmt> statements) {
    List<Stmt> previous = out;
    out = statements;
    return previous;
  }

  /** Fixes the value of a placeholder, or of an array's length. */
  void bind(Node node, Expr value) {
    known.put(node, value);
  }

  boolean isBound(Node length) {
    return known.containsKey(length);
  }

  /** Lowers an expression whose value is not used. */
  public void discard(Node node) {
    if (Components.areValues(node.type)) {
      for (Expr scalar : aggregates.values(node)) {
        if (hasEffects(scalar)) {
          add(new Stmt.Evaluate(scalar, origin));
        }
      }
      return;
    }
    switch (node.kind) {
      case CONSTANT, REAL -> {}
      case CONVERT -> discard(node.operand(0));
      case ASSIGN, UPDATE, POST_UPDATE -> assignment(node, false);
      case COMMA -> {
        discard(node.operand(0));
        discard(node.operand(1));
      }
      case CONDITIONAL -> {
        Expr condition = value(node.operand(0));
        add(new Stmt.If(condition, effects(node.operand(1)), effects(node.operand(2)), origin));
      }
      case STATEMENTS -> {
        List<Stmt> body = new ArrayList<>(node.statements());
        if (!node.operands.isEmpty()) {
          body.addAll(effects(node.operand(0)));
        }
        add(new Stmt.Block(body, origin));
      }
      default -> {
        Expr value = value(node);
        if (!(value instanceof Expr.Read read) || read.variable().is(Variable.Trait.VOLATILE)) {
          add(new Stmt.Evaluate(value, origin));
        }
        if (StandardFunctions.neverReturns(node)) {
          add(Stmt.Opaque.unreachable(origin));
        }
      }
    }
  }

  private List<Stmt> effects(Node node) {
    List<Stmt> outer = divert(new ArrayList<>());
    discard(node);
    return divert(outer);
  }

  /** Lowers an expression whose statements must go to a list of their own. */
  private Expr valueWithin(Node node, List<Stmt> inner) {
    List<Stmt> outer = divert(inner);
    Expr value = value(node);
    divert(outer);
    return value;
  }

  public Expr value(Node node) {
    Expr bound = known.get(node);
    if (bound != null) {
      return bound;
    }
    Type type = node.type.machine;
    if (Components.areValues(node.type)) {
      return opaque(type, node.type.description(), aggregates.values(node), node);
    }
    return switch (node.kind) {
      case CONSTANT -> new Expr.Int(type, node.value());
      case REAL -> new Expr.Real(type, node.text());
      case ADDRESS -> address(node.operand(0));
      case LOAD -> load(node.operand(0), locate(node.operand(0)));
      case OFFSET -> offset(value(node.operand(0)), value(node.operand(1)), node.type.base(), node);
      case SIZE -> size(node.operand(0).type, node);
      case CONVERT -> type == Type.VOID ? nothing(node) : convert(type, value(node.operand(0)));
      case NEGATE -> new Expr.Negate(value(node.operand(0)));
      case NOT -> Expr.convert(type, new Expr.Not(value(node.operand(0))));
      case BINARY -> Expr.convert(type, binary(node));
      case CONDITIONAL -> type == Type.VOID ? nothing(node) : conditional(node);
      case ASSIGN, UPDATE, POST_UPDATE -> assignment(node, true);
      case STATEMENTS -> type == Type.VOID ? nothing(node) : statements(node);
      case CALL -> call(node, List.of());
      case PART -> aggregates.values(node.operand(0)).get(node.value().intValue());
      case OPAQUE -> opaque(type, node.text(), values(node.operands), node);
      case COMMA -> {
        discard(node.operand(0));
        yield value(node.operand(1));
      }
      case LET -> {
        aggregates.bind(node.operand(0), node.operand(1));
        yield value(node.operand(2));
      }
      case NAME, DEREFERENCE, PLACEHOLDER, COMPOSE ->
          throw new IllegalArgumentException("not a value: " + node.kind);
    };
  }

  public List<Expr> values(List<Node> nodes) {
    List<Expr> values = new ArrayList<>();
    for (Node node : nodes) {
      values.add(value(node));
    }
    return values;
  }

  private Expr nothing(Node node) {
    discard(node);
    return opaque(Type.VOID, "an expression without a value", List.of(), node);
  }

  Expr opaque(Type type, String description, List<Expr> operands, Node at) {
    return new Expr.Opaque(type, description, operands, tokens.position(at.token));
  }

  /** A truth value that C passes through {@code int} comes back as the condition itself. */
  private static Expr convert(Type type, Expr value) {
    Type from = value.type();
    if (type != Type.BOOL || from == Type.BOOL || from.isFloating() || value instanceof Expr.Int) {
      return Expr.convert(type, value);
    }
    return value instanceof Expr.Convert widened && widened.operand().type() == Type.BOOL
        ? widened.operand()
        : new Expr.Binary(Operator.NOT_EQUAL, value, Expr.integer(from, 0), false);
  }

  private Expr binary(Node node) {
    Operator operator = node.operator();
    Expr left = value(node.operand(0));
    if (operator != Operator.AND && operator != Operator.OR) {
      Type type = left.type();
      boolean wraps = type.isInteger() && (target.signedWraps || !type.isSigned());
      return new Expr.Binary(operator, left, value(node.operand(1)), wraps);
    }
    List<Stmt> second = new ArrayList<>();
    Expr right = valueWithin(node.operand(1), second);
    if (second.isEmpty()) {
      return new Expr.Binary(operator, left, right, false);
    }
    return operator == Operator.AND
        ? branch(left, second, right, new ArrayList<>(), Expr.Int.FALSE)
        : branch(left, new ArrayList<>(), Expr.Int.TRUE, second, right);
  }

  private Expr conditional(Node node) {
    Expr condition = value(node.operand(0));
    List<Stmt> whenTrue = new ArrayList<>();
    List<Stmt> whenFalse = new ArrayList<>();
    Expr a = valueWithin(node.operand(1), whenTrue);
    Expr b = valueWithin(node.operand(2), whenFalse);
    return whenTrue.isEmpty() && whenFalse.isEmpty()
        ? new Expr.Select(condition, a, b)
        : branch(condition, whenTrue, a, whenFalse, b);
  }

  private Expr branch(Expr condition, List<Stmt> whenTrue, Expr a, List<Stmt> whenFalse, Expr b) {
    Variable result = temporary(a.type());
    whenTrue.add(new Stmt.Assign(result, a, origin));
    whenFalse.add(new Stmt.Assign(result, b, origin));
    add(new Stmt.If(condition, whenTrue, whenFalse, origin));
    return new Expr.Read(result);
  }

  private Expr statements(Node node) {
    List<Stmt> body = new ArrayList<>(node.statements());
    Expr value = valueWithin(node.operand(0), body);
    Variable result = temporary(value.type());
    body.add(new Stmt.Assign(result, value, origin));
    add(new Stmt.Block(body, origin));
    return new Expr.Read(result);
  }

  /** Lowers a call, which passes the {@code leading} values before its own arguments. */
  Expr call(Node node, List<Expr> leading) {
    Symbol function = node.symbol();
    List<Expr> arguments = new ArrayList<>(leading);
    arguments.addAll(aggregates.values(node.operands));
    String bits = StandardFunctions.bitFunction(function, target);
    if (bits != null
        && arguments.size() == 1
        && arguments.get(0).type() == BitFunctions.parameter(bits)) {
      return BitFunctions.call(bits, arguments.get(0), tokens.position(node.token));
    }
    Effects unordered = function.ownedByUser ? sequencing.unorderedWith(node) : Effects.NONE;
    return new Expr.Call(
        resultType(node.type),
        function.name,
        arguments,
        StandardFunctions.provides(function, target),
        new CallFacts(
            purity(node), unordered, "", Position.NONE, StandardFunctions.copied(node, target)),
        tokens.position(node.token));
  }

  /**
   * The C library's attributes do not count, as it calls functions {@code const} that depend on the
   * thread. Nor do those of a function whose arguments the IR does not pass as C does.
   */
  private CallFacts.Purity purity(Node call) {
    Symbol function = call.symbol();
    boolean isConst = function.attributes.contains("const");
    boolean counts =
        (isConst || function.attributes.contains("pure"))
            && !StandardFunctions.provides(function, target)
            && call.type.isArithmetic();
    for (Node argument : call.operands) {
      counts &= argument.type.isScalar();
      isConst &= argument.type.isArithmetic();
    }
    return !counts
        ? CallFacts.Purity.NONE
        : isConst ? CallFacts.Purity.CONST : CallFacts.Purity.PURE;
  }

  /** Returns the type in the IR of what a function returns. */
  public static Type resultType(CType result) {
    return Components.areValues(result) ? Type.VOID : result.machine;
  }

  Variable temporary(Type type) {
    return new Variable("t" + ++temporaries, type, Variable.Storage.TEMPORARY);
  }

  /** Messages know the old value in {@code a[k++]} as k, and in {@code *s->p++} as s->p. */
  private Variable holder(Expr value) {
    if (value instanceof Expr.Read read) {
      return read.variable().namesake();
    } else if (value instanceof Expr.Load) {
      String text = ExprPrinter.brief(value);
      return new Variable("t" + ++temporaries, text, value.type(), Variable.Storage.TEMPORARY)
          .mark(Variable.Trait.UNNAMED);
    }
    return temporary(value.type());
  }

  /** Evaluates a value now. */
  Expr keep(Expr value) {
    if (value instanceof Expr.Int || value instanceof Expr.Real) {
      return value;
    }
    Variable kept = holder(value);
    add(new Stmt.Assign(kept, value, origin));
    return new Expr.Read(kept);
  }

  /** Returns the address of element {@code index} of an array of that type at {@code base}. */
  public Expr offset(Expr base, Expr index, CType element, Node at) {
    long bytes = element.innermost().size();
    String member = at.kind == Node.Kind.OFFSET ? at.text() : "";
    return bytes < 0
        ? opaque(Type.POINTER, "an array of an unusual type", List.of(base, index), at)
        : new Expr.Index(
            base, index, extents(element, at), bytes, member, tokens.position(at.token));
  }

  /** Returns the address of a member of the structure at {@code base}. */
  Expr member(Expr base, long offset, String name, Node at) {
    Expr bytes = Expr.integer(Type.I64, offset);
    return new Expr.Index(base, bytes, List.of(), 1, name, tokens.position(at.token));
  }

  /** Returns the lengths of an array type, from the outermost; of any other type, none. */
  public List<Expr> extents(CType type, Node at) {
    List<Expr> extents = new ArrayList<>();
    for (CType row = type; row.is(CType.Kind.ARRAY); row = row.base()) {
      Node length = row.variableLength();
      if (length != null) {
        extents.add(length.type.isInteger() ? value(length) : unknownLength(at));
      } else {
        extents.add(row.length() < 0 ? unknownLength(at) : Expr.integer(Type.I64, row.length()));
      }
    }
    return extents;
  }

  Expr unknownLength(Node at) {
    return opaque(Type.I64, "an array whose length is hard to tell", List.of(), at);
  }

  private Expr size(CType array, Node at) {
    Expr size = Expr.integer(Type.U64, array.innermost().size());
    for (Expr extent : extents(array, at)) {
      size = new Expr.Binary(Operator.MULTIPLY, size, Expr.convert(Type.U64, extent));
    }
    return size;
  }

  Expr address(Node lvalue) {
    return switch (lvalue.kind) {
      case DEREFERENCE -> value(lvalue.operand(0));
      case NAME ->
          lvalue.symbol().kind == Symbol.Kind.OBJECT
              ? new Expr.AddressOf(lvalue.symbol().variable())
              : opaque(Type.POINTER, "the address of a function", List.of(), lvalue);
      case OPAQUE -> opaque(Type.POINTER, lvalue.text(), values(lvalue.operands), lvalue);
      default ->
          Components.areValues(lvalue.type)
              ? aggregates.materialise(lvalue)
              : opaque(Type.POINTER, lvalue.type.description(), List.of(value(lvalue)), lvalue);
    };
  }

  /** Returns the address of an lvalue, or null if it is a scalar variable. */
  private @Nullable Expr locate(Node lvalue) {
    return lvalue.kind == Node.Kind.NAME && lvalue.type.isScalar() ? null : address(lvalue);
  }

  /** Says why an lvalue in memory cannot be loaded or stored plainly, if it cannot. */
  private static @Nullable String peculiarity(Node lvalue) {
    if (lvalue.kind == Node.Kind.OPAQUE) {
      return lvalue.text();
    }
    if (!lvalue.type.isScalar()) {
      return lvalue.type.description();
    }
    return lvalue.type.has(CType.VOLATILE) ? VOLATILE : null;
  }

  private Expr load(Node lvalue, @Nullable Expr address) {
    if (address == null) {
      return new Expr.Read(lvalue.symbol().variable());
    }
    String peculiarity = peculiarity(lvalue);
    return peculiarity == null
        ? new Expr.Load(lvalue.type.machine, address)
        : opaque(lvalue.type.machine, peculiarity, List.of(address), lvalue);
  }

  /** Lowers an assignment or an update. The result means something only if it is {@code used}. */
  private Expr assignment(Node node, boolean used) {
    Node lvalue = node.operand(0);
    Expr address = locate(lvalue);
    Expr old = null;
    if (node.kind != Node.Kind.ASSIGN) {
      address = address == null || !hasEffects(address) ? address : keep(address);
      old = load(lvalue, address);
      old = used && node.kind == Node.Kind.POST_UPDATE ? keep(old) : old;
      known.put(node.operand(1), old);
    }
    Expr value = value(node.operand(node.operands.size() - 1));
    String peculiarity = address == null ? null : peculiarity(lvalue);
    if (peculiarity != null) {
      List<Expr> operands = List.of(requireNonNull(address), value);
      Expr result = opaque(node.type.machine, peculiarity, operands, lvalue);
      if (used) {
        return keep(result);
      }
      add(new Stmt.Evaluate(result, origin));
      return result;
    }
    boolean needsNew = used && node.kind != Node.Kind.POST_UPDATE;
    boolean canReread = address == null && !lvalue.type.has(CType.VOLATILE);
    value = needsNew && !canReread ? keep(value) : value;
    add(
        address == null
            ? new Stmt.Assign(lvalue.symbol().variable(), value, origin)
            : new Stmt.Store(address, value, origin));
    return !needsNew && old != null ? old : canReread ? load(lvalue, null) : value;
  }

  static boolean hasEffects(Expr value) {
    boolean effects =
        value instanceof Expr.Call
            || value instanceof Expr.Opaque
            || (value instanceof Expr.Read read && read.variable().is(Variable.Trait.VOLATILE));
    for (Expr operand : value.operands()) {
      effects = effects || hasEffects(operand);
    }
    return effects;
  }
}
