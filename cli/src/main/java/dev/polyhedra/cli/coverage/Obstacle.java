package dev.polyhedra.cli.coverage;

import dev.polyhedra.cli.scops.StoredReason;
import java.util.Comparator;

/**
 * One kind of reason for which loops stay as written, and what it costs.
 *
 * @param share the percentage of the time that is spent, untransformed, in loops with this reason
 * @param alone the part of that in loops with no other
 * @param loops how many such loops took time
 * @param example the reason of the loop with the greatest share
 * @param exampleShare that loop's part of {@code share}
 */
public record Obstacle(
    double share, double alone, int loops, StoredReason example, double exampleShare) {
  static final Comparator<Obstacle> COSTLIEST_FIRST =
      Comparator.comparingDouble(Obstacle::share)
          .thenComparingDouble(Obstacle::alone)
          .reversed()
          .thenComparing(Obstacle::code);

  /** Returns the code of its reasons. */
  public String code() {
    return example.code();
  }

  Obstacle plus(Obstacle other) {
    Obstacle worse = other.exampleShare > exampleShare ? other : this;
    return new Obstacle(
        share + other.share,
        alone + other.alone,
        loops + other.loops,
        worse.example,
        worse.exampleShare);
  }

  /** Returns its part in a mean over so many programs. */
  Obstacle dividedBy(int programs) {
    return new Obstacle(
        share / programs, alone / programs, loops, example, exampleShare / programs);
  }
}
