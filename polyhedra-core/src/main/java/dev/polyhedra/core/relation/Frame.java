package dev.polyhedra.core.relation;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.solver.DoubleDescription;
import dev.polyhedra.core.solver.PointSearch;
import dev.polyhedra.core.solver.Polyhedron;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A closed convex set, given by what generates it: any mean of the vertices, plus any multiples of
 * the lines, plus multiples of the rays that are not negative.
 *
 * <p>A row is {@code [denominator, parameters..., dimensions...]}, and the denominator of a ray or
 * a line is 0. So {@code 2x >= 1, y >= 0} has the vertex {@code [2, 1, 0]} and the rays {@code [0,
 * 1, 0]} and {@code [0, 0, 1]}. Where there are lines, a vertex is any one point of a least face.
 * The empty set has no generators at all.
 */
public record Frame(List<Row> vertices, List<Row> rays, List<Row> lines) {
  private static Frame empty() {
    return new Frame(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  /** Returns the fewest generators of the hull of the pieces' rational points, sorted. */
  public static Frame rational(Relation relation) {
    int width = relation.space().width();
    Frame all = ofRationalPoints(relation);
    Frame fewest = empty();
    if (!all.vertices.isEmpty()) {
      fewest.include(new DoubleDescription(all.constraints(width)), width);
    }
    Comparator<Row> order = (a, b) -> compare(a, b, width);
    fewest.vertices.sort(order);
    fewest.rays.sort(order);
    fewest.lines.sort(order);
    return fewest;
  }

  private static int compare(Row a, Row b, int width) {
    for (int column = 1; column < width; column++) {
      int sign =
          a.sign(0) == 0 ? a.get(column).compareTo(b.get(column)) : a.crossSign(column, 0, b);
      if (sign != 0) {
        return sign;
      }
    }
    return 0;
  }

  /** Returns generators, not the fewest, for the rational points of the pieces that have points. */
  static Frame ofRationalPoints(Relation relation) {
    Frame frame = empty();
    for (Polyhedron piece : relation.pieces()) {
      if (!piece.isEmpty()) {
        frame.include(new DoubleDescription(piece), relation.space().width());
      }
    }
    return frame;
  }

  /**
   * Returns generators, not the fewest, for the integer points. A piece's integer points go on in
   * the same directions as its rational ones, so only vertices have to be found: while some point
   * lies beyond a facet of the hull so far, one that lies farthest joins them.
   */
  static Frame ofIntegerPoints(Relation relation) {
    int width = relation.space().width();
    Frame frame = empty();
    List<Polyhedron> fractional = new ArrayList<>();
    for (Polyhedron piece : relation.pieces()) {
      Row sample = PointSearch.find(piece);
      if (sample != null) {
        Frame own = empty();
        own.include(new DoubleDescription(piece), piece.width());
        if (own.vertices.removeIf(vertex -> !vertex.isUnit(0))) {
          fractional.add(piece);
          own.vertices.add(sample);
        }
        frame.include(own.vertices, own.lines, width);
        frame.include(own.rays, List.of(), width);
      }
    }
    Set<Row> tried = new HashSet<>();
    for (boolean grown = !fractional.isEmpty(); grown; ) {
      List<Row> beyond = new ArrayList<>();
      for (Row facet : frame.constraints(width).halfSpaces()) {
        if (tried.add(facet)) {
          addFarthestBeyond(facet, fractional, beyond);
        }
      }
      frame.include(beyond, List.of(), width);
      grown = !beyond.isEmpty();
    }
    return frame;
  }

  private static void addFarthestBeyond(Row facet, List<Polyhedron> pieces, List<Row> points) {
    for (Polyhedron piece : pieces) {
      BigInteger distance = Objects.requireNonNull(PointSearch.maximum(piece, facet.negate()));
      if (distance.signum() > 0) {
        Row level = facet.with(0, facet.get(0).add(distance));
        points.add(Objects.requireNonNull(PointSearch.find(piece.andZero(level))));
      }
    }
  }

  private void include(DoubleDescription generators, int width) {
    include(generators.rays(), generators.lines(), width);
  }

  /** Adds generators without their columns from {@code width} on, which projects those out. */
  private void include(List<Row> verticesAndRays, List<Row> moreLines, int width) {
    for (Row row : verticesAndRays) {
      addDistinct(row, width, row.sign(0) == 0 ? rays : vertices);
    }
    for (Row row : moreLines) {
      addDistinct(row.sign(row.last()) < 0 ? row.negate() : row, width, lines);
    }
  }

  private static void addDistinct(Row generator, int width, List<Row> generators) {
    Meter.current().spend(1 + generators.size() / 8);
    Row row = generator.prefix(width).reduce();
    if (!row.equals(Row.ZERO) && !generators.contains(row)) {
      generators.add(row);
    }
  }

  /**
   * Returns the cone of the forms that are nowhere negative on the set. Its column {@code k + 1} is
   * the form's coefficient of column {@code k}.
   */
  Polyhedron nonNegativeForms(int width) {
    int[] columns = new int[width];
    Arrays.setAll(columns, column -> column + 1);
    return new Polyhedron(width, lines, rays).and(vertices).move(columns, width + 1);
  }

  /** Returns the set's equalities and facets, which generate its {@link #nonNegativeForms}. */
  Polyhedron constraints(int width) {
    DoubleDescription forms = new DoubleDescription(nonNegativeForms(width));
    return solutions(forms.lines(), forms.rays(), width);
  }

  /**
   * Returns where some forms, laid out as in {@link #nonNegativeForms}, are zero and others are not
   * negative.
   */
  static Polyhedron solutions(List<Row> zero, List<Row> nonNegative, int width) {
    int[] columns = new int[width + 1];
    Arrays.setAll(columns, column -> column - 1);
    return new Polyhedron(width, moved(zero, columns), moved(nonNegative, columns));
  }

  private static List<Row> moved(List<Row> rows, int[] columns) {
    List<Row> moved = new ArrayList<>();
    for (Row row : rows) {
      moved.add(row.move(columns));
    }
    return moved;
  }
}
