package dev.polyhedra.core.schedule;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One dimension of time, and so one loop.
 *
 * @param values for each statement by name, the time of an instance, over that statement's
 *     dimensions; it may hold floors. Statements that never reach the node are ignored.
 * @param coincident a fact: the member carries no dependence that the nodes above leave open
 * @param execution a decision, which needs that fact unless it is {@link Execution#SERIAL}
 */
public record Member(
    Map<String, Affine> values, boolean coincident, LoopKind kind, Execution execution) {
  /** Copies the map, and keeps its order. */
  public Member {
    values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
  }

  /** Returns a serial member of the default kind that is not known to be coincident. */
  public static Member of(Map<String, Affine> values) {
    return new Member(values, false, LoopKind.DEFAULT, Execution.SERIAL);
  }

  /**
   * Returns the value for a statement.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Affine value(String statement) {
    Affine value = values.get(statement);
    if (value == null) {
      throw new IllegalArgumentException("a member gives no value for statement " + statement);
    }
    return value;
  }

  /** Returns the value at the source of each pair of instances. */
  public Affine atSource(IntegerMap pairs) {
    return value(pairs.domainTuple().name());
  }

  /** Returns the value at the target of each pair of instances. */
  public Affine atTarget(IntegerMap pairs) {
    return value(pairs.rangeTuple().name()).shiftDimensions(pairs.domainTuple().size());
  }

  /** Returns the value at the target of each pair, less that at its source. */
  public Affine distance(IntegerMap pairs) {
    return atTarget(pairs).minus(atSource(pairs));
  }

  /** Returns this member with its values divided by a positive number, and rounded down. */
  public Member floorDivide(long divisor) {
    Map<String, Affine> quotients = new LinkedHashMap<>();
    for (Map.Entry<String, Affine> entry : values.entrySet()) {
      quotients.put(entry.getKey(), entry.getValue().floorDivide(divisor));
    }
    return new Member(quotients, coincident, kind, execution);
  }

  /** Returns this member with that fact. */
  public Member withCoincident(boolean newCoincident) {
    return new Member(values, newCoincident, kind, execution);
  }

  /** Returns this member with another kind of loop. */
  public Member withKind(LoopKind newKind) {
    return new Member(values, coincident, newKind, execution);
  }

  /** Returns this member with another way of running. */
  public Member withExecution(Execution newExecution) {
    return new Member(values, coincident, kind, newExecution);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Member that
        && coincident == that.coincident
        && kind == that.kind
        && execution == that.execution
        && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }
}
