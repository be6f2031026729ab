package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of the symbols in one branch of a parametric program. It remembers the integer points
 * that it has met, and these answer most questions about signs.
 */
final class SymbolRange {
  private static final int BRANCHES = 12;

  private final Region region;
  private final Polyhedron polyhedron;
  private final List<Row> witnesses;
  private @Nullable Tableau tableau; // built when first needed

  SymbolRange(Region region) {
    this(region, new ArrayList<>());
  }

  private SymbolRange(Region region, List<Row> witnesses) {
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
    Row tight = inequality.tighten();
    Polyhedron part = polyhedron.and(tight);
    if (region.remainders().isEmpty()) {
      return !part.isEmpty(); // elimination is quicker than a search
    }
    tableau = tableau == null ? new Tableau(polyhedron) : tableau;
    BranchAndBound outcome = BranchAndBound.search(part, narrowed(tableau, tight), BRANCHES);
    Row point = outcome.isDecided() ? outcome.point() : PointSearch.find(part);
    if (point != null) {
      witnesses.add(point);
    }
    return point != null;
  }

  /** Returns the part where a form is not negative. */
  SymbolRange and(Row inequality) {
    List<Row> kept = new ArrayList<>();
    for (Row witness : witnesses) {
      if (inequality.dot(witness).signum() >= 0) {
        kept.add(witness);
      }
    }
    Row tight = inequality.tighten();
    SymbolRange part = new SymbolRange(region.with(region.conditions().and(tight)), kept);
    part.tableau = tableau == null ? null : narrowed(tableau, tight);
    return part;
  }

  private static Tableau narrowed(Tableau tableau, Row inequality) {
    Tableau copy = tableau.copy();
    copy.add(inequality);
    return copy;
  }

  /** Returns a context that has the floor of {@code numerator / divisor}. */
  SymbolRange withFloor(Row numerator, BigInteger divisor) {
    if (region.columnOf(numerator, divisor) >= 0) {
      return this;
    }
    List<Row> extended = new ArrayList<>();
    for (Row witness : witnesses) {
      BigInteger value = Integers.floorDivide(numerator.dot(witness), divisor);
      extended.add(witness.with(region.floorsEnd(), value));
    }
    return new SymbolRange(region.withFloor(numerator, divisor), extended);
  }
}
