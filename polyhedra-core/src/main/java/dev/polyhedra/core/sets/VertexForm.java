package dev.polyhedra.core.sets;

import dev.polyhedra.core.affine.Value;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.relation.Frame;
import dev.polyhedra.core.relation.Relation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * What generates a closed convex set: any mean of the vertices, plus multiples of the rays that are
 * not negative, plus any multiples of the lines. Each lists the parameters and then the dimensions.
 *
 * @param vertices the corners; where there are lines, one point of each least face
 * @param rays the extreme directions in which the set goes on for ever
 * @param lines a basis of the directions in which it goes on both ways
 */
public record VertexForm(
    List<List<Value>> vertices, List<List<Value>> rays, List<List<Value>> lines) {
  /** Copies the lists. */
  public VertexForm {
    vertices = vertices.stream().map(List::copyOf).toList();
    rays = rays.stream().map(List::copyOf).toList();
    lines = lines.stream().map(List::copyOf).toList();
  }

  static VertexForm of(Relation set) {
    Frame frame = Frame.rational(set);
    int width = set.space().width();
    return new VertexForm(
        vectors(frame.vertices(), width),
        vectors(frame.rays(), width),
        vectors(frame.lines(), width));
  }

  private static List<List<Value>> vectors(List<Row> rows, int width) {
    List<List<Value>> vectors = new ArrayList<>();
    for (Row row : rows) {
      List<Value> vector = new ArrayList<>();
      for (int column = 1; column < width; column++) {
        vector.add(new Value(row.get(column), row.get(0).max(BigInteger.ONE)));
      }
      vectors.add(vector);
    }
    return vectors;
  }
}
