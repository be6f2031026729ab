package dev.polyhedra.core.transform;

import dev.polyhedra.core.DependenceKind;
import dev.polyhedra.core.sets.IntegerMap;

/**
 * Pairs of statement instances that must keep their order, because both touch one element of an
 * array and at least one of them writes it.
 */
public final class Dependence {

  private final dev.polyhedra.core.dependence.Dependence found;

  Dependence(dev.polyhedra.core.dependence.Dependence found) {
    this.found = found;
  }

  /** Returns what the two instances do. */
  public DependenceKind kind() {
    return found.kind();
  }

  /** Returns the name of the array. */
  public String array() {
    return found.array().name();
  }

  /** Returns the statement whose instances come first. */
  public String source() {
    return found.source();
  }

  /** Returns the statement whose instances come second. */
  public String target() {
    return found.target();
  }

  /** Returns the map from instances of the source to the instances of the target that wait. */
  public IntegerMap pairs() {
    return found.pairs();
  }

  /** Returns a line such as <code>flow on A: { S[i] -&gt; T[i] : 0 &lt;= i &lt;= 9 }</code>. */
  @Override
  public String toString() {
    return found.toString();
  }
}
