package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.notation.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line for the calculator: a value in isl's notation, a name, or a call on such operands, as in
 * {@code lexmin(subtract(a, { [i] : i > 3 }))}. With {@code name :=} before it, it gives the value
 * a name.
 */
public final class Calculator {
  private sealed interface Expression {
    int offset();
  }

  private record Literal(Object value, int offset) implements Expression {}

  private record Variable(String name, int offset) implements Expression {}

  private record Call(List<Operation> overloads, List<Expression> operands, int offset)
      implements Expression {}

  private final @Nullable String target;
  private final Expression expression;

  private Calculator(@Nullable String target, Expression expression) {
    this.target = target;
    this.expression = expression;
  }

  /**
   * Reads a line, and makes no call yet.
   *
   * @throws NotationException if the text is not valid
   */
  public static Calculator parse(String line) {
    Tokens tokens = new Tokens(line);
    String target = null;
    if (tokens.at(1, ":") && tokens.at(2, "=")) {
      target = tokens.name();
      tokens.expect(":");
      tokens.expect("=");
    }
    Expression expression = expression(tokens, Operand.RELATION);
    tokens.accept(";");
    tokens.expectEnd();
    return new Calculator(target, expression);
  }

  private static Expression expression(Tokens tokens, Operand expected) {
    int offset = tokens.offset();
    if (expected == Operand.NAME || !tokens.atWord(0) || tokens.at(1, "[")) {
      return new Literal(expected.parse(tokens), offset);
    }
    if (!tokens.at(1, "(")) {
      return new Variable(tokens.word(), offset);
    }
    tokens.enter();
    List<Operation> overloads = Operations.named(tokens.word(), offset);
    List<Expression> operands = new ArrayList<>();
    for (Operand operand : overloads.get(0).operands()) {
      tokens.expect(operands.isEmpty() ? "(" : ",");
      operands.add(expression(tokens, operand));
    }
    tokens.expect(")");
    return tokens.leave(new Call(overloads, operands, offset));
  }

  /** Returns the value of a line that uses no names; see {@link #evaluate(Map)}. */
  public Object evaluate() {
    return evaluate(new HashMap<>());
  }

  /**
   * Returns the value, whose {@code toString} is one line of isl's notation. It is of one of this
   * package's classes, a {@code Boolean}, a {@link dev.polyhedra.core.affine.Value} or a list.
   *
   * @param variables the values of names. A line that gives a name a value puts it here, or removes
   *     the name if it fails.
   * @throws NotationException if a name has no value, or an operand is of the wrong kind
   * @throws SpaceMismatchException if the operands' spaces do not fit
   * @throws UnboundedException if an optimum or a count is infinite
   */
  public Object evaluate(Map<String, Object> variables) {
    if (target == null) {
      return evaluate(expression, variables);
    }
    try {
      Object value = evaluate(expression, variables);
      variables.put(target, value);
      return value;
    } catch (RuntimeException e) {
      variables.remove(target);
      throw e;
    }
  }

  private static Object evaluate(Expression expression, Map<String, Object> variables) {
    if (expression instanceof Literal literal) {
      return literal.value();
    }
    if (expression instanceof Variable variable) {
      Object value = variables.get(variable.name());
      return value != null ? value : Operand.constant(variable.name(), variable.offset());
    }
    Call call = (Call) expression;
    Object[] values = new Object[call.operands().size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluate(call.operands().get(i), variables);
    }
    Operation operation = call.overloads().get(0);
    for (int i = 1; i < call.overloads().size(); i++) {
      Operation other = call.overloads().get(i);
      operation = other.fit(values) > operation.fit(values) ? other : operation;
    }
    for (int i = 0; i < values.length; i++) {
      values[i] = operation.operands().get(i).convert(values[i], call.operands().get(i).offset());
    }
    return operation.body().apply(values);
  }
}
