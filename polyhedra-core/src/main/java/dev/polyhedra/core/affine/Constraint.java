package dev.polyhedra.core.affine;

import org.jspecify.annotations.Nullable;

/** The condition {@code expression = 0} or {@code expression >= 0}. */
public record Constraint(Affine expression, boolean isEquality) {
  /** Returns {@code expression >= 0}. */
  public static Constraint nonNegative(Affine expression) {
    return new Constraint(expression, false);
  }

  /** Returns {@code expression = 0}. */
  public static Constraint zero(Affine expression) {
    return new Constraint(expression, true);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Constraint that
        && isEquality == that.isEquality
        && expression.equals(that.expression);
  }

  @Override
  public int hashCode() {
    return expression.hashCode() * 2 + (isEquality ? 1 : 0);
  }

  @Override
  public String toString() {
    return expression + (isEquality ? " = 0" : " >= 0");
  }
}
