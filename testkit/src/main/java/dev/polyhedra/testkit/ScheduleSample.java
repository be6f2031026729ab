package dev.polyhedra.testkit;

import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.transform.Scop;

/**
 * A generated program with a new order, which comes from reversing, interchanging, shifting,
 * skewing, tiling and regrouping its loops. Each instance has a time of its own. Whether the order
 * is legal was found by enumeration, for the sizes up to {@link ProgramSample#MAX_SIZE}. Immutable.
 *
 * @see Generators#legalSchedules
 * @see Generators#illegalSchedules
 */
public final class ScheduleSample {
  private final ProgramSample program;
  private final Times times;
  private final boolean legal;

  ScheduleSample(Reordering reordering) {
    this.program = new ProgramSample(reordering.nests());
    this.times = new Times(program.model(), reordering.moves());
    this.legal = reordering.legal();
  }

  /** {@return the program} */
  public ProgramSample program() {
    return program;
  }

  /**
   * {@return the program's SCoP, with a context that allows only the enumerated sizes} An exact
   * check of legality in this context agrees with {@link #isLegal}.
   */
  public Scop scop() {
    String sizes = "[n] -> { : 0 <= n <= " + ProgramSample.MAX_SIZE + " }";
    return program.scop().withContext(IntegerSet.parse(sizes));
  }

  /** {@return the map from instances to times, which are ordered lexicographically} */
  public UnionMap times() {
    return UnionMap.parse(times.toString());
  }

  /** {@return the instances in the order of their times} They are sorted in plain Java. */
  public Execution execution() {
    return times;
  }

  /** {@return whether the order respects all dependences} */
  public boolean isLegal() {
    return legal;
  }

  /** Returns the program and the times. */
  @Override
  public String toString() {
    return program + (legal ? "legal: " : "illegal: ") + times;
  }
}
