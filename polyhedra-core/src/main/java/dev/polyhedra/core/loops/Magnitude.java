package dev.polyhedra.core.loops;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Bounds the numbers that generated loops compute, so that a caller can prove that they fit in
 * machine integers. The bound grows monotonically with those of the parameters.
 */
public final class Magnitude {
  private final Function<String, BigInteger> parameters;
  private final Map<String, BigInteger> variables = new HashMap<>();
  private BigInteger largest = BigInteger.ZERO;

  private Magnitude(Function<String, BigInteger> parameters) {
    this.parameters = parameters;
  }

  /**
   * Returns a bound on the absolute value of every subexpression, of every counter after its last
   * step, and of every loop's number of iterations (which OpenMP computes). It leaves room to round
   * a quotient by adding the divisor to the dividend.
   *
   * @param parameters gives a bound on the absolute value of each parameter and symbolic tile size
   */
  public static BigInteger of(LoopNode loops, Function<String, BigInteger> parameters) {
    Magnitude magnitude = new Magnitude(parameters);
    magnitude.visit(loops);
    return magnitude.largest;
  }

  private void visit(LoopNode node) {
    if (node instanceof LoopNode.For loop) {
      BigInteger lower = bound(loop.lower());
      BigInteger upper = bound(loop.upper());
      note(lower.add(upper).add(loop.step().value()));
      visitWith(loop.counter(), lower.max(upper), loop.body());
    } else if (node instanceof LoopNode.If branch) {
      bound(branch.condition());
      visit(branch.then());
      if (branch.otherwise() != null) {
        visit(branch.otherwise());
      }
    } else if (node instanceof LoopNode.Block block) {
      for (LoopNode child : block.children()) {
        visit(child);
      }
    } else if (node instanceof LoopNode.Let let) {
      visitWith(let.name(), bound(let.value()), let.body());
    } else if (node instanceof LoopNode.Mark mark) {
      visit(mark.body());
    } else if (node instanceof LoopNode.Instance instance) {
      for (Expr argument : instance.arguments()) {
        bound(argument);
      }
    }
  }

  private void visitWith(String variable, BigInteger bound, LoopNode body) {
    variables.put(variable, bound);
    visit(body);
    variables.remove(variable);
  }

  private BigInteger bound(Expr expression) {
    if (expression instanceof Expr.Binary binary) {
      return note(bound(binary));
    }
    if (expression instanceof Expr.Negation negation) {
      return bound(negation.operand());
    }
    if (expression instanceof Expr.Name name) {
      BigInteger variable = variables.get(name.name());
      return note(variable != null ? variable : parameters.apply(name.name()));
    }
    return note(((Expr.Constant) expression).value().abs());
  }

  private BigInteger bound(Expr.Binary binary) {
    BigInteger left = bound(binary.left());
    BigInteger right = bound(binary.right());
    return switch (binary.operator()) {
      case ADD, SUBTRACT -> left.add(right);
      case MULTIPLY -> left.multiply(right);
      case FLOOR_DIVIDE, DIVIDE -> {
        BigInteger padded = note(left.add(right));
        yield binary.right() instanceof Expr.Constant ? padded.divide(right) : left;
      }
      case MODULO, REMAINDER -> {
        note(left.max(right).add(right));
        yield right;
      }
      case MIN, MAX -> left.max(right);
      case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, AND -> BigInteger.ONE;
    };
  }

  private BigInteger note(BigInteger bound) {
    largest = largest.max(bound);
    return bound;
  }
}
