package dev.polyhedra.frontend.scop;

import dev.polyhedra.core.affine.Affine;
import java.util.List;

/**
 * One case of a piecewise affine value. The guards of a value's pieces exclude each other, and
 * cover the points at which it was computed.
 *
 * @param exact whether {@code value} is the number itself. If not, the two only agree in the bits
 *     of the type. Wrapping arithmetic keeps that true, so nothing is assumed about a value until
 *     it is compared, divided, widened or used as a subscript.
 */
record Piece(Formula guard, Affine value, boolean exact) {
  static List<Piece> whole(Affine value) {
    return List.of(new Piece(Formula.TRUE, value, true));
  }

  Piece within(Formula condition) {
    return new Piece(guard.and(condition), value, exact);
  }
}
