package dev.polyhedra.codegen;

import java.util.List;

/** What an {@link Optimiser} is asked to do. Immutable: each {@code with} method gives a copy. */
public final class Options {
  private static final int LARGEST_TILE = 1 << 20;
  private static final Options DEFAULTS = new Options(false, List.of(), List.of(), 15_000_000);

  private final boolean force;
  private final List<Integer> tileSizes;
  private final List<String> only;
  private final long budget;

  private Options(boolean force, List<Integer> tileSizes, List<String> only, long budget) {
    this.force = force;
    this.tileSizes = tileSizes;
    this.only = only;
    this.budget = budget;
  }

  /** Returns the options that suit most programs. */
  public static Options defaults() {
    return DEFAULTS;
  }

  /** Turns the cost model and the run-time size thresholds off, or on again. Meant for testing. */
  public Options withForce(boolean force) {
    return new Options(force, tileSizes, only, budget);
  }

  /**
   * Sets the tile sizes, outermost loop first. With an empty list the optimiser chooses.
   *
   * @throws IllegalArgumentException if a size is not between 1 and 2<sup>20</sup>
   */
  public Options withTileSizes(List<Integer> tileSizes) {
    for (int size : tileSizes) {
      if (size < 1 || size > LARGEST_TILE) {
        throw new IllegalArgumentException(
            "a tile size must be between 1 and " + LARGEST_TILE + ", not " + size);
      }
    }
    return new Options(force, List.copyOf(tileSizes), only, budget);
  }

  /** Narrows the search to the functions of these names. An empty list means all functions. */
  public Options withOnly(List<String> functions) {
    return new Options(force, tileSizes, List.copyOf(functions), budget);
  }

  /**
   * Sets the solver steps that each phase may spend on one region. A region that needs more stays
   * as it was written.
   *
   * @throws IllegalArgumentException if {@code steps} is not positive
   */
  public Options withBudget(long steps) {
    if (steps < 1) {
      throw new IllegalArgumentException("a budget must be positive, not " + steps);
    }
    return new Options(force, tileSizes, only, steps);
  }

  /** Returns whether the cost model and the size thresholds are off. */
  public boolean force() {
    return force;
  }

  /** Returns the tile sizes, or an empty list if the optimiser chooses. */
  public List<Integer> tileSizes() {
    return tileSizes;
  }

  /** Returns the functions to search, or an empty list for all. */
  public List<String> only() {
    return only;
  }

  /** Returns the steps for each phase of each region. */
  public long budget() {
    return budget;
  }
}
