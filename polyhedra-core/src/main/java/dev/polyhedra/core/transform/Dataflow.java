package dev.polyhedra.core.transform;

import dev.polyhedra.core.dependence.ValueFlow;
import dev.polyhedra.core.sets.UnionMap;

/**
 * Where the values that some accesses, the <em>sinks</em>, see come from. The sources of a sink are
 * the last must-source that touched its element at an earlier time, and each may-source since. The
 * analysis is exact.
 */
public final class Dataflow {
  private final ValueFlow found;

  private Dataflow(ValueFlow found) {
    this.found = found;
  }

  /**
   * Analyses accesses, each a map from instances to array elements. Those of instances that the
   * tree does not run are ignored.
   *
   * @param sinks the accesses whose sources are wanted: usually the reads
   * @param mustSources accesses that are sure to happen, and so hide earlier ones
   * @param maySources accesses that may happen
   * @param kills accesses that hide earlier ones, but are no source themselves
   * @param order when the instances run
   * @throws IllegalStateException if the tree has an extension
   */
  public static Dataflow of(
      UnionMap sinks,
      UnionMap mustSources,
      UnionMap maySources,
      UnionMap kills,
      ScheduleTree order) {
    return new Dataflow(ValueFlow.of(sinks, mustSources, maySources, kills, order.placements()));
  }

  /** Returns every source with its sinks, as {@code source -> sink}. */
  public UnionMap mayDependences() {
    return found.mayDependences().rangeFactorDomain();
  }

  /** Returns the dependences in which a must-source is the only source for an element of a sink. */
  public UnionMap mustDependences() {
    return found.mustDependences().rangeFactorDomain();
  }

  /** Returns {@link #mayDependences} as {@code source -> [sink -> element]}. */
  public UnionMap mayDependencesWithElements() {
    return found.mayDependences();
  }

  /** Returns {@link #mustDependences} as {@code source -> [sink -> element]}. */
  public UnionMap mustDependencesWithElements() {
    return found.mustDependences();
  }

  /** Returns the sinks that no must-source or kill precedes, as {@code sink -> element}. */
  public UnionMap mayNoSource() {
    return found.mayNoSource();
  }

  /** Returns the part of {@link #mayNoSource} that no may-source precedes either. */
  public UnionMap mustNoSource() {
    return found.mustNoSource();
  }

  /** Returns the results in isl's YAML. */
  @Override
  public String toString() {
    return found.toString();
  }
}
