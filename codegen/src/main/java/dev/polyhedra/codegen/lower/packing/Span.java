package dev.polyhedra.codegen.lower.packing;

import dev.polyhedra.core.affine.Affine;
import java.util.List;

/** The integers from {@code first} to {@code last}, which the code has computed. */
record Span(Affine first, Affine last) {
  /** Returns how many there are, if there are any. */
  Affine length() {
    return last.minus(first).plus(1);
  }

  Range range() {
    return new Range(List.of(first), List.of(last));
  }
}
