package dev.polyhedra.core.sets;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.counting.Cases;
import dev.polyhedra.core.counting.Counting;
import dev.polyhedra.core.counting.Polynomial;
import dev.polyhedra.core.relation.Piecewise;
import dev.polyhedra.core.relation.Relation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Values of the parameters for which the vertices of a polyhedron are the same affine functions.
 *
 * @param parameters a parameter set
 * @param vertices each a function of the parameters, with one rational output for each dimension
 * @see IntegerSet#chambers
 */
public record Chamber(IntegerSet parameters, List<PiecewiseAffine> vertices) {
  /** Creates the chamber. */
  public Chamber {
    vertices = List.copyOf(vertices);
  }

  static List<Chamber> of(Relation set) {
    List<Chamber> chambers = new ArrayList<>();
    for (Cases.Piece<List<List<Polynomial>>> chamber : Counting.vertices(set).pieces()) {
      List<PiecewiseAffine> vertices = new ArrayList<>();
      for (List<Polynomial> coordinates : chamber.value()) {
        vertices.add(vertex(chamber.domain(), set.space().range(), coordinates));
      }
      chambers.add(new Chamber(new IntegerSet(chamber.domain()), vertices));
    }
    return List.copyOf(chambers);
  }

  private static PiecewiseAffine vertex(Relation where, Tuple tuple, List<Polynomial> coordinates) {
    BigInteger common =
        coordinates.stream().map(Polynomial::denominator).reduce(BigInteger.ONE, Integers::lcm);
    List<Affine> numerators = new ArrayList<>();
    for (Polynomial coordinate : coordinates) {
      numerators.add(coordinate.affinePart().times(common.divide(coordinate.denominator())));
    }
    return new PiecewiseAffine(Piecewise.of(where, tuple, numerators, common));
  }
}
