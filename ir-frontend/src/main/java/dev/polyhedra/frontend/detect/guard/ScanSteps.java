package dev.polyhedra.frontend.detect.guard;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.NotInvariant;
import dev.polyhedra.frontend.detect.candidate.RowLengths;
import dev.polyhedra.frontend.detect.candidate.Scans;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Preparation;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the steps that go through many elements, for the extremes of indices or of lengths. */
final class ScanSteps {
  private final Map<Variable, Access> accesses;
  private final Set<Variable> stored;

  /** Takes the accesses by their stand-ins, and the variables through which the SCoP writes. */
  ScanSteps(Map<Variable, Access> accesses, Set<Variable> stored) {
    this.accesses = accesses;
    this.stored = stored;
  }

  /**
   * Returns the step that finds a least length.
   *
   * @throws NotInvariant if the lengths may change
   */
  Preparation.Scan of(RowLengths.Length length) {
    Access end = Objects.requireNonNull(accesses.get(length.end().standIn()));
    if (stored.contains(end.array().variable()) || end.array().kind() == ScopArray.Kind.TEMPORARY) {
      throw new NotInvariant(List.of(length.source()), null);
    }
    Preparation.Baseline baseline = null;
    if (length.start() != null) {
      Access start = Objects.requireNonNull(accesses.get(length.start().standIn()));
      Affine distance =
          length.start().address().value().minus(length.end().address().value()).linear();
      baseline =
          new Preparation.Baseline(
              distance.constantTerm().longValue(), start.array(), start.relation().range());
    }
    return new Preparation.Scan(
        length.least(), null, end.array(), end.relation().range().coalesce(), baseline);
  }

  /**
   * Returns the step that finds a load's extremes.
   *
   * @throws NotInvariant if the indices may change, or reading them all might fault
   */
  Preparation.Scan of(Expr.Load load, Scans scans) {
    ScopArray array = null;
    IntegerSet elements = null;
    for (Variable standIn : scans.standIns(load)) {
      Access access = accesses.get(standIn);
      if (access == null) {
        continue; // of a statement that was then split
      }
      IntegerSet own = readable(access);
      if (own == null
          || stored.contains(access.array().variable())
          || (array != null && !array.name().equals(access.array().name()))) {
        throw new NotInvariant(List.of(load), null);
      }
      array = access.array();
      elements = elements == null ? own : elements.union(own);
    }
    if (array == null || elements == null) {
      throw new NotInvariant(List.of(load), null);
    }
    Scans.Extremes range = scans.of(load);
    return new Preparation.Scan(range.least(), range.greatest(), array, elements.coalesce(), null);
  }

  /** Returns the elements of an access, if they can all be read beforehand. */
  private static @Nullable IntegerSet readable(Access access) {
    ScopArray array = access.array();
    IntegerSet elements = access.relation().range();
    if (access.reach() != Access.Reach.EXACT
        || array.table() != null
        || array.kind() == ScopArray.Kind.TEMPORARY) {
      return null;
    } else if (access.certain()) {
      return elements;
    } else if (array.kind() != ScopArray.Kind.OBJECT
        || !array.layout().rows()
        || !array.layout().offset().equals(Affine.ZERO)) {
      return null;
    }
    // What the original may not read is safe to read within a variable.
    long count = array.variable().bytes() / array.element().bytes();
    for (int d = elements.dimensions() - 1; d >= 0; d--) {
      long extent = d == 0 ? count : array.layout().constantExtent(d);
      if (extent <= 0) {
        return null;
      }
      Affine subscript = Affine.dimension(d);
      elements =
          elements.where(
              List.of(subscript.atLeast(Affine.ZERO), subscript.lessThan(Affine.constant(extent))));
      count /= extent;
    }
    return elements;
  }
}
