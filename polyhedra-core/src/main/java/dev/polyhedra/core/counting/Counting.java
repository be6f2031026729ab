package dev.polyhedra.core.counting;

import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.relation.Partition;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Region;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Counts integer points symbolically (Verdoolaege, Seghir, Beyls, Loechner and Bruynooghe, 2007).
 * For a fixed number of dimensions, the time is polynomial in the length of the constraints.
 */
public final class Counting {
  private Counting() {}

  /**
   * Returns the number of outputs, as a function of the parameters and inputs, summed over
   * relations in different spaces.
   *
   * @throws UnboundedException if it is infinite anywhere
   */
  public static Cases<Polynomial> card(Collection<Relation> relations) {
    Cases<Polynomial> total = Cases.nowhere(List.of());
    for (Relation relation : relations) {
      List<String> parameters = relation.space().parameters();
      total = total.merge(Cases.nowhere(parameters), Polynomial::plus);
      for (Region region : Partition.of(relation)) {
        Cases<Polynomial> part = new Cases<>(parameters, Fibres.count(relation.space(), region));
        total = total.merge(part.without(Polynomial.ZERO), Polynomial::plus);
      }
    }
    return Slivers.absorb(total.coalesce());
  }

  /**
   * Returns the coordinates of the vertices of a set of one piece without locals, on each of the
   * disjoint sets of parameters on which they are the same functions.
   */
  public static Cases<List<List<Polynomial>>> vertices(Relation set) {
    Space space = set.space();
    Space parameters = space.with(Tuple.NONE, Tuple.NONE);
    List<Cases.Piece<List<List<Polynomial>>>> pieces = new ArrayList<>();
    for (Polyhedron piece : set.pieces()) {
      if (set.pieces().size() > 1 || piece.width() > space.width()) {
        throw new IllegalArgumentException(
            "only a set of one piece, without strides, floors or quantifiers, has chambers");
      }
      Lifting lifting = new Lifting(new Symbols(space), piece);
      Polyhedron context = new Polyhedron(parameters.width(), List.of(), lifting.halfSpaces(false));
      for (Chambers.Chamber chamber : lifting.chambers()) {
        Relation where = Relation.of(parameters, context.and(chamber.conditions()));
        pieces.add(new Cases.Piece<>(where, chamber.coordinates(lifting.symbols())));
      }
    }
    return new Cases<>(space.parameters(), pieces).coalesce();
  }
}
