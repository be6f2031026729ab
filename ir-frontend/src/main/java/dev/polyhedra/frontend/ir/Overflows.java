package dev.polyhedra.frontend.ir;

import org.jspecify.annotations.Nullable;

/** The test whether an operation on integers of at most 64 bits overflows. */
public final class Overflows {
  private Overflows() {}

  /**
   * Returns the condition that a sum, a difference or a product does not fit its operands' type.
   */
  public static Expr test(Operator operator, Expr left, Expr right) {
    Type wide = left.type().isSigned() ? Type.I128 : Type.U128;
    Expr exact =
        new Expr.Binary(operator, new Expr.Convert(wide, left), new Expr.Convert(wide, right));
    Expr wrapped = new Expr.Binary(operator, left, right, true);
    return Build.unequal(new Expr.Convert(wide, wrapped), exact);
  }

  /** Returns the operation, as one that wraps, if a condition is its {@link #test}; or null. */
  public static @Nullable Expr operationIn(Expr condition) {
    if (!(condition instanceof Expr.Binary test
        && test.operator() == Operator.NOT_EQUAL
        && test.right() instanceof Expr.Binary exact
        && exact.type().bits() > Long.SIZE
        && test.left() instanceof Expr.Convert widened
        && widened.operand() instanceof Expr.Binary wrapped
        && wrapped.operator() == exact.operator())) {
      return null;
    }
    boolean same =
        Identities.convert(exact.type(), wrapped.left()).equals(exact.left())
            && Identities.convert(exact.type(), wrapped.right()).equals(exact.right());
    return same ? wrapped : null;
  }
}
