package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import java.util.List;

/**
 * One case of a piecewise value. The guards of a value's pieces exclude each other, and cover the
 * points at which it was computed.
 *
 * @param exact whether {@code sum} is the number itself. If not, the two only agree in the bits of
 *     the type. Wrapping arithmetic keeps that true, so nothing is assumed about a value until it
 *     is compared, divided or widened.
 */
public record Piece(Formula guard, Sum sum, boolean exact) {
  public Piece(Formula guard, Affine value, boolean exact) {
    this(guard, Sum.of(value), exact);
  }

  public static List<Piece> whole(Affine value) {
    return whole(Sum.of(value));
  }

  public static List<Piece> whole(Sum sum) {
    return List.of(new Piece(Formula.TRUE, sum, true));
  }

  /** Returns the value of a piece that is known to be an affine integer. */
  public Affine value() {
    if (!sum.isAffine()) {
      throw new IllegalStateException("a pointer or a product was taken for an affine value");
    }
    return sum.value().linear();
  }

  public Piece within(Formula condition) {
    return new Piece(guard.and(condition), sum, exact);
  }
}
