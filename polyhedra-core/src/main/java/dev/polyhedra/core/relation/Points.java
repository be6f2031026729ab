package dev.polyhedra.core.relation;

import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Eliminator;
import dev.polyhedra.core.solver.PointSearch;
import dev.polyhedra.core.solver.Polyhedron;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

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
          equalities.add(fixed(column, point.get(column)));
        }
        return new Relation(
            relation.space(), List.of(new Polyhedron(width, equalities, List.of())));
      }
    }
    return Relation.empty(relation.space());
  }

  private static Row fixed(int column, BigInteger value) {
    return Row.unit(column).with(0, value.negate());
  }

  /** Returns the greatest value of an expression on a set, for any parameters, if there is one. */
  public static Optional<BigInteger> maximum(Relation set, Affine objective) {
    Space space = set.space().with(set.space().range(), Tuple.anonymous(1));
    Relation graph = Lexicographic.graph(space, List.of(objective)).intersectDomain(set);
    Row value = Row.unit(graph.space().firstOutput());
    BigInteger best = null;
    for (Polyhedron piece : graph.pieces()) {
      if (!piece.isEmpty()) {
        BigInteger maximum = PointSearch.maximum(piece, value);
        if (maximum == null) {
          return Optional.empty();
        }
        best = best == null ? maximum : best.max(maximum);
      }
    }
    return Optional.ofNullable(best);
  }

  /** Returns the points that a set has for some parameters, in lexicographic order. */
  public static NavigableSet<long[]> all(Relation set) {
    NavigableSet<long[]> points = new TreeSet<>(Arrays::compare);
    for (Polyhedron piece : Shapes.projectOutParameters(set, set.space().parameters()).pieces()) {
      scan(piece, new long[set.space().range().size()], 0, points);
    }
    return points;
  }

  private static void scan(Polyhedron piece, long[] point, int depth, NavigableSet<long[]> points) {
    Polyhedron rest = Eliminator.simplify(piece, 1 + point.length);
    if (rest == null || rest.isEmpty()) {
      return;
    }
    if (depth == point.length) {
      points.add(point.clone());
      return;
    }
    Row variable = Row.unit(depth + 1);
    BigInteger high = PointSearch.maximum(rest, variable);
    BigInteger negatedLow = PointSearch.maximum(rest, variable.negate());
    if (high == null || negatedLow == null) {
      throw new UnboundedException();
    }
    for (BigInteger x = negatedLow.negate(); x.compareTo(high) <= 0; x = x.add(BigInteger.ONE)) {
      point[depth] = x.longValueExact();
      scan(rest.andZero(fixed(depth + 1, x)), point, depth + 1, points);
    }
  }
}
