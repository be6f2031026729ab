package dev.polyhedra.core.relation;

import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.PointSearch;
import dev.polyhedra.core.solver.Polyhedron;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Questions about the single points of a relation. */
public final class Points {
  private Points() {}

  /** Returns one point, with its parameters fixed, or none if the relation is empty. */
  public static Relation sample(Relation relation) {
    int width = relation.space().width();
    for (Polyhedron piece : relation.pieces()) {
      Row point = PointSearch.find(piece);
      if (point != null) {
        List<Row> equalities = new ArrayList<>();
        for (int column = 1; column < width; column++) {
          equalities.add(minus(column, point.get(column)));
        }
        return new Relation(
            relation.space(), List.of(new Polyhedron(width, equalities, List.of())));
      }
    }
    return Relation.empty(relation.space());
  }

  /** Returns the form of a column less a value. */
  static Row minus(int column, BigInteger value) {
    return Row.unit(column).with(0, value.negate());
  }

  /**
   * Returns the greatest value of an expression on a set, for any parameters, unless it is empty.
   *
   * @throws UnboundedException if the values grow without limit
   */
  public static Optional<BigInteger> maximum(Relation set, Affine objective) {
    Relation graph = Products.graph(set, Tuple.anonymous(1), List.of(objective));
    BigInteger maximum = maximum(graph, Row.unit(graph.space().firstOutput()));
    if (maximum == null && !graph.isEmpty()) {
      throw new UnboundedException();
    }
    return Optional.ofNullable(maximum);
  }

  /** Returns the greatest value of a form, if there are points and it has one. */
  public static @Nullable BigInteger maximum(Relation relation, Row form) {
    BigInteger best = null;
    for (Polyhedron piece : relation.pieces()) {
      if (!piece.isEmpty()) {
        BigInteger maximum = PointSearch.maximum(piece, form);
        if (maximum == null) {
          return null;
        }
        best = best == null ? maximum : best.max(maximum);
      }
    }
    return best;
  }

  /**
   * Returns whether there are finitely many outputs for each value of the parameters and inputs.
   */
  public static boolean isBounded(Relation relation) {
    int first = relation.space().firstOutput();
    for (Polyhedron piece : relation.pieces()) {
      if (!piece.isEmpty() && !piece.bounds(first, first, relation.space().width())) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns the greatest common divisor of the steps that a dimension of a set takes between points
   * with the same parameters and earlier dimensions. Each step that the divisor so far does not
   * divide at least halves it.
   */
  public static BigInteger stride(Relation set, int dimension) {
    set.requireDimensions(dimension, 1);
    int later = set.space().range().size() - dimension - 1;
    Relation prefixes = Shapes.splice(set, dimension + 1, later, 0, Tuple.anonymous(dimension + 1));
    Relation values = Products.regroup(prefixes, Tuple.anonymous(dimension), Tuple.anonymous(1));
    Relation steps = Shapes.deltas(values.reverse().apply(values));
    BigInteger stride = BigInteger.ZERO;
    for (Row point; (point = stepOff(steps, stride)) != null; ) {
      stride = stride.gcd(point.get(steps.space().firstOutput()));
    }
    return stride;
  }

  private static @Nullable Row stepOff(Relation steps, BigInteger stride) {
    Affine step = Affine.dimension(0);
    Affine excess = stride.signum() == 0 ? step : step.modulo(stride);
    for (Polyhedron piece : steps.where(List.of(Affine.ZERO.lessThan(excess))).pieces()) {
      Row point = PointSearch.find(piece);
      if (point != null) {
        return point;
      }
    }
    return null;
  }
}
