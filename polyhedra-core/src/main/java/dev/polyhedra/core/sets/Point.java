package dev.polyhedra.core.sets;

import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * An integer point, such as {@code S[3, 4]}.
 *
 * @param tuple its name and shape
 * @param coordinates one for each dimension of the tuple
 */
public record Point(Tuple tuple, List<BigInteger> coordinates) {
  /**
   * Creates the point.
   *
   * @throws SpaceMismatchException if the tuple has another number of dimensions
   */
  public Point {
    if (coordinates.size() != tuple.size()) {
      throw new SpaceMismatchException(coordinates.size() + " coordinates do not fit " + tuple);
    }
    coordinates = List.copyOf(coordinates);
  }

  /** Returns the point {@code name[coordinates]}. The name may be empty. */
  public static Point of(String name, long... coordinates) {
    List<BigInteger> exact = new ArrayList<>();
    for (long coordinate : coordinates) {
      exact.add(BigInteger.valueOf(coordinate));
    }
    return new Point(Tuple.of(name, coordinates.length), exact);
  }

  /**
   * Returns a coordinate.
   *
   * @throws ArithmeticException if it does not fit a {@code long}
   */
  public long get(int dimension) {
    return coordinates.get(dimension).longValueExact();
  }

  /**
   * Returns the coordinates.
   *
   * @throws ArithmeticException if one does not fit a {@code long}
   */
  public List<Long> toLongs() {
    return coordinates.stream().map(BigInteger::longValueExact).toList();
  }

  /** Returns the set of just this point. */
  public IntegerSet toSet() {
    List<Constraint> equalities = new ArrayList<>();
    for (int i = 0; i < coordinates.size(); i++) {
      equalities.add(Affine.dimension(i).equalTo(Affine.constant(coordinates.get(i))));
    }
    return IntegerSet.of(tuple, equalities);
  }

  /** Returns the text in isl's notation, such as {@code [S[3] -> A[4, 5]]}. */
  @Override
  public String toString() {
    return print(tuple, 0);
  }

  private String print(Tuple part, int first) {
    StringJoiner text = new StringJoiner(part.isWrapped() ? " -> " : ", ", part.name() + "[", "]");
    if (part.isWrapped()) {
      text.add(print(part.domain(), first)).add(print(part.range(), first + part.domain().size()));
    } else {
      coordinates.subList(first, first + part.size()).forEach(value -> text.add(value.toString()));
    }
    return text.toString();
  }
}
