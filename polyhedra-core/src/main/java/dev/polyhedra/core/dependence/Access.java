package dev.polyhedra.core.dependence;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.sets.IntegerMap;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the instances of one statement touch of one array, and when.
 *
 * @param elements from instances, all of which run, to elements
 */
record Access(IntegerMap elements, Placement placement) {
  /** Places accesses in time. Those of instances that never run are left out. */
  static List<Access> of(List<IntegerMap> accesses, List<Placement> placements) {
    List<Access> placed = new ArrayList<>();
    for (IntegerMap access : accesses) {
      for (Placement placement : placements) {
        if (placement.instances().tuple().equals(access.domainTuple())) {
          placed.add(new Access(access.intersectDomain(placement.instances()), placement));
        }
      }
    }
    return placed;
  }

  /** Splits accesses into convex pieces: mostly one for each reference in the program. */
  static List<Access> pieces(List<Access> accesses) {
    List<Access> pieces = new ArrayList<>();
    for (Access access : accesses) {
      for (IntegerMap piece : access.elements.pieces()) {
        pieces.add(new Access(piece, access.placement));
      }
    }
    return pieces;
  }

  /** Returns the time of an instance. All times of one schedule have the same length. */
  List<Affine> time() {
    return placement.time();
  }

  Tuple statement() {
    return elements.domainTuple();
  }

  Tuple array() {
    return elements.rangeTuple();
  }

  /** Returns, by position, the subscripts that are plainly constant, as in {@code A[2][i]}. */
  Map<Integer, BigInteger> constantSubscripts() {
    Map<Integer, BigInteger> constants = new HashMap<>();
    List<List<Constraint>> pieces = elements.constraints();
    for (Constraint constraint : pieces.size() == 1 ? pieces.get(0) : List.<Constraint>of()) {
      Affine zero = constraint.expression();
      if (constraint.isEquality()
          && zero.atoms().size() == 1
          && zero.atoms().get(0) instanceof Atom.Dimension dimension
          && dimension.position() >= statement().size()) {
        BigInteger value = zero.constantTerm().negate().divide(zero.coefficient(dimension));
        constants.put(dimension.position() - statement().size(), value);
      }
    }
    return constants;
  }

  /** Returns the tuple of events. An event is an instance with an element that it touches. */
  Tuple events() {
    return Tuple.wrap(statement(), array());
  }

  /** Returns the map from any event to its instance. */
  IntegerMap eventToInstance() {
    return projection(0, statement());
  }

  /** Returns the map from any event to its element. */
  IntegerMap eventToElement() {
    return projection(statement().size(), array());
  }

  private IntegerMap projection(int first, Tuple part) {
    List<Affine> coordinates = new ArrayList<>();
    for (int k = 0; k < part.size(); k++) {
      coordinates.add(Affine.dimension(first + k));
    }
    return IntegerMap.function(events(), part, coordinates);
  }
}
