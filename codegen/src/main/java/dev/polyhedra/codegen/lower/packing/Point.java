package dev.polyhedra.codegen.lower.packing;

import dev.polyhedra.core.affine.Affine;
import java.util.ArrayList;
import java.util.List;

/** A value for each dimension of a statement, in terms of the variables of the code. */
record Point(List<Affine> values) {
  Affine get(int dimension) {
    return values.get(dimension);
  }

  Point with(int dimension, Affine value) {
    List<Affine> changed = new ArrayList<>(values);
    changed.set(dimension, value);
    return new Point(changed);
  }
}
