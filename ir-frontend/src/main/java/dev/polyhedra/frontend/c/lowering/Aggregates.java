package dev.polyhedra.frontend.c.lowering;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.frontend.c.typing.CType;
import dev.polyhedra.frontend.c.typing.Components;
import dev.polyhedra.frontend.c.typing.Node;
import dev.polyhedra.frontend.c.typing.Symbol;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Lowers structures and complex numbers as values: each is the list of its scalars. An argument is
 * passed as those, and a result is stored through a pointer that is passed first.
 */
public final class Aggregates {
  private final Lowering lowering;
  private final IdentityHashMap<Node, List<Expr>> placeholders = new IdentityHashMap<>();

  /** The pointer to the result of the function that is being read, if that is such a value. */
  private final Variable result = Variable.local("result", Type.POINTER);

  Aggregates(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Returns the scalars of a node, whose type is scalar or has {@link Components}. */
  public List<Expr> values(Node node) {
    if (node.type.isScalar()) {
      return List.of(lowering.value(node));
    }
    return switch (node.kind) {
      case LOAD -> load(lowering.address(node.operand(0)), node.operand(0));
      case PLACEHOLDER -> requireNonNull(placeholders.get(node));
      case COMPOSE -> {
        List<Expr> scalars = new ArrayList<>();
        for (Node operand : node.operands) {
          scalars.addAll(keep(values(operand)));
        }
        yield scalars;
      }
      case CONDITIONAL -> conditional(node);
      case ASSIGN, UPDATE, POST_UPDATE -> assignment(node);
      case CALL -> {
        Expr address = temporary(node.type);
        lowering.add(new Stmt.Evaluate(lowering.call(node, List.of(address)), lowering.origin()));
        yield load(address, node);
      }
      case COMMA -> {
        lowering.discard(node.operand(0));
        yield values(node.operand(1));
      }
      case LET -> {
        bind(node.operand(0), node.operand(1));
        yield values(node.operand(2));
      }
      case STATEMENTS -> {
        Expr address = temporary(node.type);
        List<Stmt> body = new ArrayList<>(node.statements());
        lowering.add(
            new Stmt.Block(storeWithin(body, address, node.operand(0)), lowering.origin()));
        yield load(address, node);
      }
      case OPAQUE -> load(lowering.address(node), node);
      default -> throw new IllegalArgumentException("not a composite value: " + node.kind);
    };
  }

  /** Returns the values of nodes of any types, with these values as their scalars. */
  public List<Expr> values(List<Node> nodes) {
    List<Expr> values = new ArrayList<>();
    for (Node node : nodes) {
      values.addAll(Components.areValues(node.type) ? values(node) : List.of(lowering.value(node)));
    }
    return values;
  }

  /** Evaluates a value now, for a placeholder. */
  void bind(Node placeholder, Node value) {
    if (Components.areValues(value.type)) {
      placeholders.put(placeholder, keep(values(value)));
    } else {
      lowering.bind(placeholder, lowering.keep(lowering.value(value)));
    }
  }

  /** Returns the address of a copy of a value. */
  Expr materialise(Node value) {
    Expr address = temporary(value.type);
    store(address, values(value), value);
    return address;
  }

  /** Lowers {@code return value}, but for the jump. */
  public void returned(Node value) {
    store(new Expr.Read(result), keep(values(value)), value);
  }

  /** Returns the parameters in the IR of a function of that type, and copies them into place. */
  public List<Variable> parameters(CType function, int token) {
    List<Variable> parameters = new ArrayList<>();
    if (Components.areValues(function.base())) {
      parameters.add(result);
    }
    for (Symbol parameter : function.signature().parameters()) {
      Variable whole = parameter.variable();
      if (!Components.areValues(parameter.type)) {
        parameters.add(whole);
        continue;
      }
      declare(whole, parameter.type);
      List<Expr> passed = new ArrayList<>();
      for (Variable.Part part : whole.parts()) {
        parameters.add(Variable.local(part.variable().name(), part.variable().type()));
        passed.add(new Expr.Read(parameters.get(parameters.size() - 1)));
      }
      store(new Expr.AddressOf(whole), passed, Node.name(parameter, token));
    }
    return parameters;
  }

  private Expr temporary(CType type) {
    Variable variable = lowering.temporary(Type.OPAQUE);
    declare(variable, type);
    return new Expr.AddressOf(variable);
  }

  private void declare(Variable variable, CType type) {
    Components.divide(variable, type);
    lowering.add(new Stmt.Declare(variable, List.of(), type.size(), lowering.origin()));
  }

  private List<Expr> conditional(Node node) {
    Expr address = temporary(node.type);
    Expr condition = lowering.value(node.operand(0));
    List<Stmt> whenTrue = storeWithin(new ArrayList<>(), address, node.operand(1));
    List<Stmt> whenFalse = storeWithin(new ArrayList<>(), address, node.operand(2));
    lowering.add(new Stmt.If(condition, whenTrue, whenFalse, lowering.origin()));
    return load(address, node);
  }

  private List<Stmt> storeWithin(List<Stmt> inner, Expr address, Node value) {
    List<Stmt> outer = lowering.divert(inner);
    store(address, values(value), value);
    lowering.divert(outer);
    return inner;
  }

  /** All scalars are computed before any is stored, as in {@code p = (point) {p.y, p.x}}. */
  private List<Expr> assignment(Node node) {
    Node target = node.operand(0);
    Node source = node.operand(node.operands.size() - 1);
    Expr address = steady(lowering.address(target));
    List<Expr> old = List.of();
    if (node.kind != Node.Kind.ASSIGN) {
      old = keep(load(address, target));
      placeholders.put(node.operand(1), old);
    }
    List<Expr> values;
    if (source.kind == Node.Kind.LOAD && !isLocal(target) && !isLocal(source.operand(0))) {
      Expr from = steady(lowering.address(source.operand(0)));
      values = keep(load(from, source.operand(0)));
      copyPadding(from, address, node);
    } else {
      values = keep(values(source));
    }
    store(address, values, target);
    return node.kind == Node.Kind.POST_UPDATE ? old : values;
  }

  private static boolean isLocal(Node lvalue) {
    Symbol object = lvalue.enclosingObject();
    return object != null && !object.variable().parts().isEmpty();
  }

  /** C does not ask for it, but compilers do it, and a program may hash or write whole records. */
  private void copyPadding(Expr from, Expr to, Node at) {
    for (Components.Gap gap : Components.gaps(at.type)) {
      String name = "padding" + gap.offset();
      Expr bytes = new Expr.Load(gap.type(), lowering.member(from, gap.offset(), name, at));
      lowering.add(
          new Stmt.Store(lowering.member(to, gap.offset(), name, at), bytes, lowering.origin()));
    }
  }

  /** Returns an address that no store can change. */
  private Expr steady(Expr address) {
    return Lowering.hasEffects(address) || loads(address) ? lowering.keep(address) : address;
  }

  private static boolean loads(Expr address) {
    for (Expr node : Nodes.expressions(address)) {
      if (node instanceof Expr.Load) {
        return true;
      }
    }
    return false;
  }

  private List<Expr> keep(List<Expr> values) {
    List<Expr> kept = new ArrayList<>();
    for (Expr value : values) {
      kept.add(lowering.keep(value));
    }
    return kept;
  }

  private List<Expr> load(Expr start, Node object) {
    Expr address = Lowering.hasEffects(start) ? lowering.keep(start) : start;
    List<Expr> values = new ArrayList<>();
    for (Components.Scalar scalar : Components.of(object.type)) {
      Expr place = address(address, scalar, object);
      Type type = scalar.type().machine;
      values.add(
          object.type.has(CType.VOLATILE)
              ? lowering.opaque(type, Lowering.VOLATILE, List.of(place), object)
              : new Expr.Load(type, place));
    }
    return values;
  }

  /** Stores the scalars of an object that has the type of a node. */
  public void store(Expr address, List<Expr> values, Node object) {
    List<Components.Scalar> scalars = Components.of(object.type);
    for (int i = 0; i < scalars.size(); i++) {
      List<Expr> operands = List.of(address(address, scalars.get(i), object), values.get(i));
      lowering.add(
          object.type.has(CType.VOLATILE)
              ? new Stmt.Evaluate(
                  lowering.opaque(Type.VOID, Lowering.VOLATILE, operands, object),
                  lowering.origin())
              : new Stmt.Store(operands.get(0), operands.get(1), lowering.origin()));
    }
  }

  /** Returns the address as the reader gives it where the source names that scalar. */
  private Expr address(Expr start, Components.Scalar scalar, Node at) {
    Expr address = start;
    for (Components.Step step : scalar.path()) {
      address =
          step.member().isEmpty()
              ? lowering.offset(address, Expr.integer(Type.I32, step.index()), step.type(), at)
              : lowering.member(address, step.offset(), step.member(), at);
    }
    return address;
  }
}
