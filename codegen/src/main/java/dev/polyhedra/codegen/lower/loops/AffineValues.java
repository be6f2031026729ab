package dev.polyhedra.codegen.lower.loops;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import org.jspecify.annotations.Nullable;

/** Reads integer expressions in a statement's body as values in its dimensions and parameters. */
final class AffineValues {
  /** With parameters of at most 48 bits, sums of such multiples fit in 64. */
  private static final int FACTOR_BITS = 8;

  private final Scop scop;
  private final Statement statement;

  AffineValues(Scop scop, Statement statement) {
    this.scop = scop;
    this.statement = statement;
  }

  /** Returns the value in every instance, or null if it depends on data or may wrap around. */
  @Nullable Affine of(Expr expression) {
    for (Parameter parameter : scop.parameters()) {
      if (parameter.value().equals(expression)) {
        return Affine.parameter(parameter.name());
      }
    }
    Type type = expression.type();
    if (!type.isInteger() || type.bits() < Integer.SIZE || type.bits() > Long.SIZE) {
      return null;
    }
    if (expression instanceof Expr.Int constant) {
      return Affine.constant(constant.value());
    }
    if (expression instanceof Expr.Read read) {
      Affine value = statement.counters().get(read.variable());
      boolean isCounter =
          value != null && Accesses.dimensions(0, statement.domain().dimensions()).contains(value);
      return type.isSigned() ? value : ifInRange(value, type, isCounter);
    }
    if (expression instanceof Expr.Convert conversion) {
      Type from = conversion.operand().type();
      boolean isNoLarger = from.max().compareTo(type.max()) <= 0;
      return ifInRange(of(conversion.operand()), type, isNoLarger);
    }
    return expression instanceof Expr.Binary binary ? of(binary) : null;
  }

  private @Nullable Affine of(Expr.Binary binary) {
    Affine left = of(binary.left());
    Affine right = left == null ? null : of(binary.right());
    if (left == null || right == null) {
      return null;
    }
    Affine value =
        switch (binary.operator()) {
          case ADD -> left.plus(right);
          case SUBTRACT -> left.minus(right);
          case MULTIPLY ->
              left.isConstant()
                  ? right.times(left.constantTerm())
                  : right.isConstant() ? left.times(right.constantTerm()) : null;
          default -> null;
        };
    boolean isNoLarger = binary.operator() == Operator.SUBTRACT && !binary.type().isSigned();
    return binary.wraps() ? ifInRange(value, binary.type(), isNoLarger) : value;
  }

  /** {@code isSmall} says that the value is known not to exceed the type's greatest. */
  private @Nullable Affine ifInRange(@Nullable Affine value, Type type, boolean isSmall) {
    if (value == null || !(isSmall || (type.bits() == Long.SIZE && isModest(value)))) {
      return null;
    }
    return type.isSigned() || never(value.lessThan(Affine.ZERO)) ? value : null;
  }

  /** Returns whether a value is far from the limits of 64 bits. */
  static boolean isModest(Affine value) {
    for (Atom atom : value.atoms()) {
      if (value.coefficient(atom).bitLength() > FACTOR_BITS) {
        return false;
      }
    }
    return value.constantTerm().bitLength() < Integer.SIZE;
  }

  /** Returns whether no instance meets a constraint. */
  boolean never(Constraint constraint) {
    return statement.domain().where(constraint).intersectParameters(scop.context()).isEmpty();
  }
}
