package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.List;
import java.util.Set;

/**
 * Makes expressions that a SCoP does not change fit to be computed before it. The original may
 * never evaluate them, as in {@code for (p = 0; p < parts; p++) for (i = 0; i < n / parts; i++)},
 * so the early form has a value wherever the original would overflow or fault.
 */
public final class Invariants extends Rewriter {
  /** Guarding a division copies its operands, so the size must be limited. */
  public static final int MAX_NODES = 24;

  private Invariants() {}

  /** Returns whether the expression can be computed before code that changes these variables. */
  public static boolean canHoist(Expr expression, Set<Variable> changing) {
    List<Expr> nodes = Nodes.expressions(expression);
    for (Expr node : nodes) {
      if (!isHarmless(node)
          || (node instanceof Expr.Read read && changing.contains(read.variable()))) {
        return false;
      }
    }
    return nodes.size() <= MAX_NODES;
  }

  /** Returns an expression that always has a value: the same, if the original has one. */
  public static Expr hoist(Expr expression) {
    return new Invariants().expression(expression);
  }

  public static boolean isHarmless(Expr node) {
    if (node.type().isInteger() && node.type().bits() > Long.SIZE) {
      return false;
    } else if (node instanceof Expr.Call call) {
      return MathLibrary.contains(call) && call.type().isFloating();
    } else if (node instanceof Expr.Binary binary) {
      return switch (binary.operator()) {
        case FLOOR_DIVIDE, CEIL_DIVIDE, FLOOR_MODULO -> false;
        default -> true;
      };
    }
    return node instanceof Expr.Int
        || node instanceof Expr.Real
        || node instanceof Expr.Read
        || node instanceof Expr.Convert
        || node instanceof Expr.Negate
        || node instanceof Expr.Not
        || node instanceof Expr.Select;
  }

  @Override
  public Expr expression(Expr expression) {
    Expr rewritten = super.expression(expression);
    if (rewritten instanceof Expr.Convert convert && truncates(convert)) {
      return truncated(convert);
    }
    if (!(rewritten instanceof Expr.Binary binary) || !binary.type().isInteger()) {
      return rewritten;
    }
    return switch (binary.operator()) {
      case ADD, SUBTRACT, MULTIPLY -> wrapping(binary, Expr.convert(Type.U64, binary.right()));
      case SHIFT_LEFT -> wrapping(binary, limitedCount(binary));
      case SHIFT_RIGHT ->
          new Expr.Binary(Operator.SHIFT_RIGHT, binary.left(), limitedCount(binary));
      case DIVIDE, REMAINDER ->
          new Expr.Select(faults(binary), Expr.integer(binary.type(), 0), binary);
      default -> binary;
    };
  }

  private static boolean truncates(Expr.Convert convert) {
    return convert.operand().type().isFloating()
        && convert.type().isInteger()
        && convert.type() != Type.BOOL;
  }

  /** A value that is out of range gives the least integer, as do those just below that. */
  private static Expr truncated(Expr.Convert convert) {
    Type type = convert.type();
    Expr real = convert.operand();
    Expr least = new Expr.Int(type, type.min());
    Expr beyond = new Expr.Real(real.type(), "0x1p" + type.max().bitLength());
    Expr fits =
        new Expr.Binary(
            Operator.AND,
            Build.atLeast(real, Expr.convert(real.type(), least)),
            Build.less(real, beyond));
    return new Expr.Select(fits, convert, least);
  }

  private static Expr wrapping(Expr.Binary binary, Expr right) {
    Expr left = Expr.convert(Type.U64, binary.left());
    return Expr.convert(binary.type(), new Expr.Binary(binary.operator(), left, right));
  }

  private static Expr limitedCount(Expr.Binary shift) {
    Expr mask = Expr.integer(Type.U32, shift.type().bits() - 1);
    return new Expr.Binary(Operator.BIT_AND, Expr.convert(Type.U32, shift.right()), mask);
  }

  private static Expr faults(Expr.Binary division) {
    Type type = division.type();
    Expr byZero = Build.equal(division.right(), Expr.integer(type, 0));
    if (!type.isSigned()) {
      return byZero;
    }
    Expr least = Build.equal(division.left(), new Expr.Int(type, type.min()));
    Expr negates = Build.equal(division.right(), Expr.integer(type, -1));
    return new Expr.Binary(Operator.OR, byZero, new Expr.Binary(Operator.AND, least, negates));
  }
}
