package dev.polyhedra.codegen.lower.tree;

import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.frontend.scop.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares the iterations of a parallel loop by sampling: sizes take a typical value, and each
 * other loop its middle one. Threads that take the longest first end at nearly the same time.
 */
public final class Balance {
  private static final double SIZE = 4096;

  /** For the names that nothing defines, which are the sizes of tiles. */
  private static final double TILE = 32;

  private static final double EARLY = 0.2;
  private static final double CLEARLY = 1.2;

  private final Map<String, Double> values = new HashMap<>();

  public Balance(List<Parameter> parameters) {
    for (Parameter parameter : parameters) {
      values.put(parameter.name(), SIZE);
    }
  }

  /** Learns of a loop or a definition around those that will be asked about. */
  public void enter(LoopNode node) {
    if (node instanceof LoopNode.For loop) {
      values.put(loop.counter(), at(loop, 0.5));
    } else if (node instanceof LoopNode.Let let) {
      values.put(let.name(), value(let.value()));
    }
  }

  /** Returns whether the iterations of a loop are about equally long. */
  public boolean isEven(LoopNode.For loop) {
    double early = weightAt(loop, EARLY);
    double middle = weightAt(loop, 0.5);
    double late = weightAt(loop, 1 - EARLY);
    return Math.max(early, Math.max(middle, late))
        <= CLEARLY * Math.min(early, Math.min(middle, late));
  }

  /** Returns whether the late iterations of a loop are clearly longer than the early ones. */
  public boolean grows(LoopNode.For loop) {
    return weightAt(loop, 1 - EARLY) > CLEARLY * weightAt(loop, EARLY);
  }

  private double weightAt(LoopNode.For loop, double share) {
    values.put(loop.counter(), at(loop, share));
    double weight = weight(loop.body());
    enter(loop);
    return weight;
  }

  private double at(LoopNode.For loop, double share) {
    double step = loop.step().value().doubleValue();
    return value(loop.lower()) + step * Math.floor(share * trips(loop));
  }

  private double trips(LoopNode.For loop) {
    double length = value(loop.upper()) - value(loop.lower());
    return Math.max(0, Math.floor(length / loop.step().value().doubleValue()) + 1);
  }

  private double weight(LoopNode node) {
    enter(node);
    if (node instanceof LoopNode.If branch) {
      LoopNode taken = value(branch.condition()) != 0 ? branch.then() : branch.otherwise();
      return taken == null ? 0 : weight(taken);
    }
    double trips = node instanceof LoopNode.For loop ? trips(loop) : 1;
    double sum = node instanceof LoopNode.Instance ? 1 : 0;
    for (LoopNode child : LoopShapes.children(node)) {
      sum += weight(child);
    }
    return trips * sum;
  }

  private double value(Expr expression) {
    if (expression instanceof Expr.Constant constant) {
      return constant.value().doubleValue();
    } else if (expression instanceof Expr.Name name) {
      return values.getOrDefault(name.name(), TILE);
    } else if (expression instanceof Expr.Negation negation) {
      return -value(negation.operand());
    }
    Expr.Binary binary = (Expr.Binary) expression;
    double left = value(binary.left());
    double right = value(binary.right());
    return switch (binary.operator()) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY, AND -> left * right;
      case FLOOR_DIVIDE, DIVIDE -> Math.floor(left / right);
      case MODULO, REMAINDER -> left - right * Math.floor(left / right);
      case MIN -> Math.min(left, right);
      case MAX -> Math.max(left, right);
      case EQUAL -> left == right ? 1 : 0;
      case LESS -> left < right ? 1 : 0;
      case LESS_OR_EQUAL -> left <= right ? 1 : 0;
      case GREATER -> left > right ? 1 : 0;
      case GREATER_OR_EQUAL -> left >= right ? 1 : 0;
    };
  }
}
