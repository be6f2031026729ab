package dev.polyhedra.codegen.lower.tree;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.frontend.ir.Expr.Binary;
import dev.polyhedra.frontend.ir.Expr.Read;
import dev.polyhedra.frontend.ir.Operator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates the expressions of generated loops. */
public final class LoopExpressions {
  private LoopExpressions() {}

  /** Returns the expression as IR. That it fits in 64 bits is proved for the loops as a whole. */
  public static dev.polyhedra.frontend.ir.Expr lower(Expr expression, Arithmetic arithmetic) {
    if (expression instanceof Expr.Constant constant) {
      return Arithmetic.constant(constant.value());
    }
    if (expression instanceof Expr.Name name) {
      return new Read(arithmetic.variable(name.name()));
    }
    if (expression instanceof Expr.Negation negation) {
      return new Binary(
          Operator.SUBTRACT,
          Arithmetic.constant(BigInteger.ZERO),
          lower(negation.operand(), arithmetic));
    }
    Expr.Binary binary = (Expr.Binary) expression;
    return new Binary(
        operator(binary.operator()),
        lower(binary.left(), arithmetic),
        lower(binary.right(), arithmetic));
  }

  /** Returns the expression with its names as parameters, if it is a sum of their multiples. */
  public static @Nullable Affine linear(Expr expression) {
    Affine value = affine(expression);
    return value == null || value.involves(atom -> atom instanceof Atom.Floor) ? null : value;
  }

  /** Does the same for an expression that may also divide by constants. */
  static @Nullable Affine affine(Expr expression) {
    if (expression instanceof Expr.Constant constant) {
      return Affine.constant(constant.value());
    }
    if (expression instanceof Expr.Name name) {
      return Affine.parameter(name.name());
    }
    if (expression instanceof Expr.Negation negation) {
      Affine operand = affine(negation.operand());
      return operand == null ? null : operand.negate();
    }
    Expr.Binary binary = (Expr.Binary) expression;
    Affine left = affine(binary.left());
    Affine right = affine(binary.right());
    if (left == null || right == null) {
      return null;
    }
    return switch (binary.operator()) {
      case ADD -> left.plus(right);
      case SUBTRACT -> left.minus(right);
      case MULTIPLY ->
          left.isConstant()
              ? right.times(left.constantTerm())
              : right.isConstant() ? left.times(right.constantTerm()) : null;
      case DIVIDE, FLOOR_DIVIDE ->
          right.isConstant() ? left.floorDivide(right.constantTerm()) : null;
      default -> null;
    };
  }

  /** Returns a sum of multiples of names as an expression of the loops. */
  public static Expr of(Affine value) {
    Expr sum = null;
    for (int sign = 1; sign >= -1; sign -= 2) {
      for (Atom atom : value.atoms()) {
        BigInteger factor = value.coefficient(atom);
        if (factor.signum() == sign) {
          Expr term = new Expr.Name(((Atom.Parameter) atom).name());
          boolean isUnit = factor.abs().equals(BigInteger.ONE);
          term =
              isUnit
                  ? term
                  : new Expr.Binary(LoopOperator.MULTIPLY, new Expr.Constant(factor.abs()), term);
          sum = plus(sum, sign, term);
        }
      }
    }
    BigInteger constant = value.constantTerm();
    if (sum == null) {
      return new Expr.Constant(constant);
    }
    return constant.signum() == 0
        ? sum
        : plus(sum, constant.signum(), new Expr.Constant(constant.abs()));
  }

  private static Expr plus(@Nullable Expr sum, int sign, Expr term) {
    if (sum == null) {
      return sign > 0 ? term : new Expr.Negation(term);
    }
    return new Expr.Binary(sign > 0 ? LoopOperator.ADD : LoopOperator.SUBTRACT, sum, term);
  }

  private static Operator operator(LoopOperator operator) {
    return switch (operator) {
      case ADD -> Operator.ADD;
      case SUBTRACT -> Operator.SUBTRACT;
      case MULTIPLY -> Operator.MULTIPLY;
      case FLOOR_DIVIDE -> Operator.FLOOR_DIVIDE;
      case DIVIDE -> Operator.DIVIDE;
      case MODULO -> Operator.FLOOR_MODULO;
      case REMAINDER -> Operator.REMAINDER;
      case MIN -> Operator.MIN;
      case MAX -> Operator.MAX;
      case EQUAL -> Operator.EQUAL;
      case LESS -> Operator.LESS;
      case LESS_OR_EQUAL -> Operator.LESS_EQUAL;
      case GREATER -> Operator.GREATER;
      case GREATER_OR_EQUAL -> Operator.GREATER_EQUAL;
      case AND -> Operator.AND;
    };
  }

  /** Returns the coordinates of an instance, if they are sums of multiples of names. */
  public static @Nullable List<Affine> point(LoopNode.Instance instance) {
    List<Affine> point = new ArrayList<>();
    for (Expr argument : instance.arguments()) {
      Affine coordinate = linear(argument);
      if (coordinate == null) {
        return null;
      }
      point.add(coordinate);
    }
    return point;
  }
}
