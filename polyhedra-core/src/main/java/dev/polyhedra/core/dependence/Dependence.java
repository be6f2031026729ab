package dev.polyhedra.core.dependence;

import dev.polyhedra.core.DependenceKind;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import java.util.Locale;

/**
 * Pairs of statement instances that must keep their order, because both touch one element of an
 * array and at least one of them writes it.
 *
 * @param pairs from instances of one statement to the instances of one statement that run later
 */
public record Dependence(DependenceKind kind, Tuple array, IntegerMap pairs) {

  /** Returns the statement whose instances come first. */
  public String source() {
    return pairs.domainTuple().name();
  }

  /** Returns the statement whose instances come second. */
  public String target() {
    return pairs.rangeTuple().name();
  }

  /** Returns a line such as <code>flow on A: { S[i] -> T[i] : 0 &lt;= i &lt;= 9 }</code>. */
  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + " on " + array.name() + ": " + pairs.coalesce();
  }
}
