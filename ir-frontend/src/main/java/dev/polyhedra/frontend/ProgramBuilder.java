package dev.polyhedra.frontend;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Builds a function from loops, conditions and assignments. Each call adds a statement at the end
 * of the innermost body that is being built.
 *
 * <pre>{@code
 * ProgramBuilder b = new ProgramBuilder("scale");
 * Expression n = b.parameter("n", ScalarType.INT32);
 * ArrayHandle a = b.array("a", ScalarType.FLOAT64, n);
 * b.loop("i", Expression.of(0), n, i -> b.set(a.at(i), a.at(i).times(2)));
 * Program program = b.build();
 * }</pre>
 *
 * <p>A mistake throws an {@link IllegalArgumentException} at once: a wrong type, a name that is no
 * C identifier, a variable outside of its scope, or bodies that nest more than 64 deep. A builder
 * is for one thread.
 */
public final class ProgramBuilder {
  private static final int MAX_DEPTH = 64;

  private final String name;
  private final List<Variable> parameters = new ArrayList<>();
  private final Map<Variable, ScalarType> elements = new HashMap<>();
  private final Set<Variable> visible = new HashSet<>();
  private List<Stmt> body = new ArrayList<>();
  private int depth;
  private int count;

  /** Starts a function of that name. */
  public ProgramBuilder(String name) {
    this.name = identifier(name);
  }

  /** Adds a parameter that is a number. */
  public Expression parameter(String name, ScalarType type) {
    return new Expression(new Expr.Read(addParameter(name, type.ir())), List.of());
  }

  /**
   * Adds a parameter that is an array, whose extents are computed from earlier parameters. Arrays
   * may overlap.
   */
  public ArrayHandle array(String name, ScalarType element, Expression... extents) {
    List<Expr> shape = shape(name, extents);
    Variable pointer = addParameter(name, Type.POINTER);
    elements.put(pointer, element);
    return new ArrayHandle(new Expr.Read(pointer), element, shape);
  }

  /** Declares a variable, until the end of the current body. */
  public Place local(String name, Expression initial) {
    Expr value = checked(initial.expression());
    Variable variable = Variable.local(identifier(name), value.type());
    Origin origin = nextOrigin();
    body.add(new Stmt.Declare(variable, origin));
    body.add(new Stmt.Assign(variable, value, origin));
    visible.add(variable);
    return new Place(new Expr.Read(variable), List.of());
  }

  /** Adds an assignment. */
  public void set(Place target, Expression value) {
    Expr source = checked(value.as(target.type()));
    Expr place = checked(target.expression());
    body.add(
        place instanceof Expr.Load load
            ? new Stmt.Store(load.address(), source, nextOrigin())
            : new Stmt.Assign(((Expr.Read) place).variable(), source, nextOrigin()));
  }

  /** Adds {@code for (counter = from; counter < until; counter++)}. */
  public void loop(String counter, Expression from, Expression until, Consumer<Expression> body) {
    loop(counter, from, until, 1, body);
  }

  /**
   * Adds {@code for (counter = from; counter < until; counter += step)} or, if the step is
   * negative, the same with {@code counter > until}. The counter has the type of the bounds.
   */
  public void loop(
      String counter, Expression from, Expression until, int step, Consumer<Expression> body) {
    Expression.require(step != 0, "the step of " + counter + " is 0");
    Expr start = checked(from.asInteger());
    checked(until.expression());
    Variable variable = Variable.local(identifier(counter), start.type());
    Expression current = new Expression(new Expr.Read(variable), List.of());
    Expression condition = step > 0 ? current.lessThan(until) : until.lessThan(current);
    Expression next = step > 0 ? current.plus(step) : current.minus(-(long) step);
    Origin origin = nextOrigin();
    List<Stmt> statements;
    visible.add(variable);
    try {
      statements = nested(() -> body.accept(current));
    } finally {
      visible.remove(variable);
    }
    this.body.add(
        new Stmt.Loop(
            List.of(new Stmt.Declare(variable, origin), new Stmt.Assign(variable, start, origin)),
            List.of(),
            condition.expression(),
            statements,
            List.of(new Stmt.Assign(variable, next.expression(), origin)),
            false,
            origin));
  }

  /** Adds statements that run if a condition holds. */
  public void when(Expression condition, Runnable whenTrue) {
    when(condition, whenTrue, () -> {});
  }

  /** Adds statements that run if a condition holds, and others that run if it fails. */
  public void when(Expression condition, Runnable whenTrue, Runnable whenFalse) {
    Expr test = checked(condition.as(ScalarType.BOOLEAN));
    Origin origin = nextOrigin();
    Stmt branch = new Stmt.If(test, nested(whenTrue), nested(whenFalse), origin);
    body.add(branch);
  }

  /**
   * Returns the function as built so far.
   *
   * @throws IllegalStateException inside a loop or condition
   */
  public Program build() {
    if (depth > 0) {
      throw new IllegalStateException("a body of " + name + " is still being built");
    }
    Position position = new Position(name, 1, 1);
    return new Program(
        new IrFunction(name, List.copyOf(parameters), Type.VOID, List.copyOf(body), position),
        new HashMap<>(elements));
  }

  private Variable addParameter(String parameterName, Type type) {
    for (Variable other : parameters) {
      Expression.require(!other.name().equals(parameterName), "there are two parameters " + other);
    }
    Variable variable = Variable.local(identifier(parameterName), type);
    parameters.add(variable);
    visible.add(variable);
    return variable;
  }

  private List<Expr> shape(String array, Expression... extents) {
    Expression.require(extents.length > 0, array + " has no extents");
    List<Expr> shape = new ArrayList<>();
    for (Expression extent : extents) {
      for (Variable variable : Nodes.used(extent.asInteger())) {
        Expression.require(
            parameters.contains(variable) && variable.type() != Type.POINTER,
            "an extent of " + array + " uses " + variable + ", which is no numeric parameter");
      }
      shape.add(extent.expression());
    }
    return shape;
  }

  private List<Stmt> nested(Runnable builder) {
    Expression.require(depth < MAX_DEPTH, "bodies nest more than " + MAX_DEPTH + " deep");
    List<Stmt> outer = body;
    List<Stmt> inner = new ArrayList<>();
    body = inner;
    depth++;
    try {
      builder.run();
    } finally {
      depth--;
      body = outer;
      for (Stmt statement : inner) {
        if (statement instanceof Stmt.Declare declare) {
          visible.remove(declare.variable());
        }
      }
    }
    return inner;
  }

  private Expr checked(Expr expression) {
    for (Variable variable : Nodes.used(expression)) {
      Expression.require(visible.contains(variable), variable + " is used outside of its scope");
    }
    return expression;
  }

  /** Statements have their number, counted from 1, for a line. */
  private Origin nextOrigin() {
    count++;
    return new Origin(new Position(name, count, 1), count, count);
  }

  private static String identifier(String text) {
    Expression.require(
        text.matches("[A-Za-z_][A-Za-z0-9_]*"), "\"" + text + "\" is not an identifier");
    return text;
  }
}
