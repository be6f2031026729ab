package dev.polyhedra.core.sets;

import dev.polyhedra.core.affine.Affine;
import java.util.List;

/** A function on a domain, as expressions in the domain's dimensions. */
public record AffinePiece(IntegerSet domain, List<Affine> values) {
  /** Creates the piece. */
  public AffinePiece {
    values = List.copyOf(values);
  }
}
