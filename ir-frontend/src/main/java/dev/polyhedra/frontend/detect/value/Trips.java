package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.PiecewiseAffine;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Points of a loop, in the order in which it visits them.
 *
 * @param scope its last dimension is the loop's
 * @param direction 1 if that dimension rises from one trip to the next, -1 if it falls
 */
public record Trips(Scope scope, int direction) {
  /** Returns the position of the loop's dimension. */
  public int level() {
    return scope.depth() - 1;
  }

  /** Returns a value that rises by 1 with each trip. */
  public Affine time() {
    return Affine.dimension(level()).times(direction);
  }

  public Trips withDomain(Formula domain) {
    return new Trips(scope.withDomain(domain), direction);
  }

  /** Returns the points that come right after these. */
  public Formula successors() {
    return scope.domain().substitute(replacing(Affine.dimension(level()).plus(-direction)));
  }

  /** Returns whether a constraint, once it fails, fails on all later trips. */
  public boolean staysFalse(Constraint constraint) {
    Affine rest = constraint.expression();
    BigInteger slope = rest.coefficient(level());
    rest = rest.minus(Affine.dimension(level()).times(slope));
    return !rest.involves(level())
        && (slope.signum() == 0 || (!constraint.isEquality() && slope.signum() != direction));
  }

  /** Returns the map from a point to itself and all later points of the same run of the loop. */
  public IntegerMap onwards() {
    int depth = scope.depth();
    List<Constraint> constraints = new ArrayList<>();
    for (int outer = 0; outer < level(); outer++) {
      constraints.add(Affine.dimension(outer).equalTo(Affine.dimension(depth + outer)));
    }
    constraints.add(time().atMost(time().shiftDimensions(depth)));
    return IntegerMap.of(Tuple.anonymous(depth), Tuple.anonymous(depth), constraints);
  }

  /** Returns, in the outer dimensions, the value on the last trip that has one. */
  List<Piece> last(List<Piece> values) {
    // The map from the outer dimensions to (time, value).
    List<Affine> byTime = replacing(time());
    Tuple outer = Tuple.anonymous(level());
    IntegerMap history = IntegerMap.empty(outer, Tuple.anonymous(2));
    boolean exact = true;
    for (Piece piece : values) {
      Constraint value = Affine.dimension(level() + 1).equalTo(piece.value().substitute(byTime));
      Formula points = scope.domain().and(piece.guard()).substitute(byTime).and(value);
      for (List<Constraint> conjunction : points.cases()) {
        history = history.union(IntegerMap.of(outer, Tuple.anonymous(2), conjunction));
      }
      exact &= piece.exact();
    }
    List<Piece> last = new ArrayList<>();
    for (PiecewiseAffine.Piece piece : history.lexMaxFunction().pieces()) {
      last.add(new Piece(Formula.of(piece.domain()), piece.values().get(1), exact));
    }
    return last;
  }

  private List<Affine> replacing(Affine innermost) {
    List<Affine> dimensions = scope.dimensions();
    dimensions.set(level(), innermost);
    return dimensions;
  }
}
