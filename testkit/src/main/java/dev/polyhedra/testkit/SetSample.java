package dev.polyhedra.testkit;

import dev.polyhedra.core.sets.IntegerSet;

/**
 * A generated set with one parameter {@code n}, and a test of membership that shares no code with
 * Polyhedra. It has up to three pieces, with equalities, strides, floors and existential variables.
 * Immutable.
 *
 * @see Generators#sets
 */
public final class SetSample {
  /** The parameter and all coordinates of a generated set or map lie within ± this. */
  public static final int BOUND = 4;

  private final Formula formula;

  SetSample(Formula formula) {
    this.formula = formula;
  }

  /** {@return the set} */
  public IntegerSet set() {
    return IntegerSet.parse(toString());
  }

  /**
   * {@return whether the set has a point, by plain Java arithmetic}
   *
   * @param n the parameter's value
   * @param point the coordinates
   * @throws IllegalArgumentException unless there is one coordinate for each dimension
   */
  public boolean contains(long n, long... point) {
    return formula.holds(n, point);
  }

  /** Returns the set in isl's notation, as it was generated. */
  @Override
  public String toString() {
    return formula.text(Samples.tuple(0, formula.variables() - 1));
  }
}
