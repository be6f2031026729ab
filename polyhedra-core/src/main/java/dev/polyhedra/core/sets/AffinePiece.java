package dev.polyhedra.core.sets;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import java.math.BigInteger;
import java.util.List;

/**
 * One case of a {@link PiecewiseAffine} function.
 *
 * @param domain where the case holds
 * @param range the tuple of the outputs
 * @param values the outputs times the denominator, in the domain's dimensions
 * @param denominator a positive number, which is 1 unless the function has fractions
 */
public record AffinePiece(
    IntegerSet domain, Tuple range, List<Affine> values, BigInteger denominator) {
  /** Creates the piece. */
  public AffinePiece {
    values = List.copyOf(values);
  }
}
