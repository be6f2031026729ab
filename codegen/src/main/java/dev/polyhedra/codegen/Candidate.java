package dev.polyhedra.codegen;

import dev.polyhedra.codegen.pipeline.region.Details;

/** A way to run a region that the cost model has weighed. Immutable. */
public final class Candidate {
  private final Details.Entry entry;

  Candidate(Details.Entry entry) {
    this.entry = entry;
  }

  /** Returns what it does, in the words of {@link RegionReport#notes}. */
  public String description() {
    return entry.description();
  }

  /**
   * Returns how many times as fast as the original it is expected to be, at typical sizes and on
   * two threads; or 0 if it has no estimate.
   */
  public double gain() {
    return entry.gain();
  }

  /** Returns whether it is the one that runs. */
  public boolean chosen() {
    return entry.chosen();
  }

  /** Returns why it dropped out, or an empty string. */
  public String problem() {
    return entry.problem();
  }

  @Override
  public String toString() {
    return description();
  }
}
