package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place in a declared array.
 *
 * @param extents those of all dimensions but the first
 * @param bytes the size of an element; 1 for an index that is not yet part of an address
 */
public record Rows(List<Affine> extents, List<Affine> subscripts, long bytes) {
  /** The start of an array whose shape is not yet known. */
  public static final Rows NONE = new Rows(List.of(), List.of(), 0);

  /** Returns the place that many rows of those extents from the start. */
  public static Rows step(Affine index, List<Affine> extents, long bytes) {
    List<Affine> subscripts = new ArrayList<>(Collections.nCopies(extents.size(), Affine.ZERO));
    subscripts.add(0, index);
    return new Rows(extents, subscripts, bytes);
  }

  /** Returns the sum of two places, or null unless one has the rows of the other. */
  public @Nullable Rows plus(Rows other) {
    if (subscripts.isEmpty()) {
      return other;
    }
    int outer = extents.size() - other.extents.size();
    if (outer < 0) {
      return other.plus(this);
    }
    if (bytes != other.bytes || !extents.subList(outer, extents.size()).equals(other.extents)) {
      return null;
    }
    List<Affine> sum = new ArrayList<>(subscripts);
    for (int d = outer; d < sum.size(); d++) {
      sum.set(d, sum.get(d).plus(other.subscripts.get(d - outer)));
    }
    return new Rows(extents, sum, bytes);
  }
}
