package dev.polyhedra.testkit;

import dev.polyhedra.core.sets.IntegerMap;

/**
 * A generated map, which is to {@link IntegerMap} what a {@link SetSample} is to a set. Immutable.
 *
 * @see Generators#maps
 */
public final class MapSample {
  private final Formula formula;
  private final int inputs;

  MapSample(Formula formula, int inputs) {
    this.formula = formula;
    this.inputs = inputs;
  }

  /** {@return the map} */
  public IntegerMap map() {
    return IntegerMap.parse(toString());
  }

  /**
   * {@return whether the map has a pair, by plain Java arithmetic}
   *
   * @param n the parameter's value
   * @param pair the coordinates in the domain, then those in the range
   * @throws IllegalArgumentException unless there is one coordinate for each dimension
   */
  public boolean contains(long n, long... pair) {
    return formula.holds(n, pair);
  }

  /** Returns the map in isl's notation, as it was generated. */
  @Override
  public String toString() {
    int outputs = formula.variables() - 1 - inputs;
    return formula.text(Samples.tuple(0, inputs) + " -> " + Samples.tuple(inputs, outputs));
  }
}
