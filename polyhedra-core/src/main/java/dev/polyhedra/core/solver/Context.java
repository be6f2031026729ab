package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * The values of the symbols in one branch of a parametric program. It remembers the integer points
 * that it has met, and these answer most questions about signs.
 */
final class Context {
  private final Region region;
  private final Polyhedron polyhedron;
  private final List<Row> witnesses;

  Context(Region region) {
    this(region, new ArrayList<>());
  }

  private Context(Region region, List<Row> witnesses) {
    this.region = region;
    this.polyhedron = region.polyhedron();
    this.witnesses = witnesses;
  }

  Region region() {
    return region;
  }

  /** Returns whether the form is zero or more at some integer point. */
  boolean allows(Row inequality) {
    for (Row witness : witnesses) {
      if (inequality.dot(witness).signum() >= 0) {
        return true;
      }
    }
    if (polyhedron.plainlyImplies(inequality.complement().tighten())) {
      return false;
    }
    Polyhedron part = polyhedron.and(inequality);
    if (region.remainders().isEmpty()) {
      return !part.isEmpty(); // elimination is quicker than a search
    }
    Row point = PointSearch.find(part);
    if (point != null) {
      witnesses.add(point);
    }
    return point != null;
  }

  /** Returns the part where a form is not negative. */
  Context and(Row inequality) {
    List<Row> kept = new ArrayList<>();
    for (Row witness : witnesses) {
      if (inequality.dot(witness).signum() >= 0) {
        kept.add(witness);
      }
    }
    return new Context(region.with(region.conditions().and(inequality.tighten())), kept);
  }

  /** Returns a context that has the floor of {@code numerator / divisor}. */
  Context withFloor(Row numerator, BigInteger divisor) {
    if (region.columnOf(numerator, divisor) >= 0) {
      return this;
    }
    List<Row> extended = new ArrayList<>();
    for (Row witness : witnesses) {
      BigInteger value = Integers.floorDivide(numerator.dot(witness), divisor);
      extended.add(witness.with(region.floorsEnd(), value));
    }
    return new Context(region.withFloor(numerator, divisor), extended);
  }
}
