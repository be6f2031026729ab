package dev.polyhedra.core.counting;

import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** The point at which some facets meet, as a function of the symbols, and the cone they bound. */
final class Vertex {
  private final Cone cone;
  private final Row[] numerators;
  private final BigInteger denominator;

  /** Intersects independent facets, one for each of the columns from {@code symbols} on. */
  Vertex(List<Row> facets, int symbols) {
    int size = facets.size();
    BigInteger[][] normals = new BigInteger[size][size];
    BigInteger[] factors = new BigInteger[size];
    BigInteger common = BigInteger.ONE;
    for (int i = 0; i < size; i++) {
      factors[i] = BigInteger.ZERO;
      for (int j = 0; j < size; j++) {
        factors[i] = factors[i].gcd(facets.get(i).get(symbols + j));
      }
      for (int j = 0; j < size; j++) {
        normals[i][j] = facets.get(i).get(symbols + j).divide(factors[i]);
      }
      common = Integers.lcm(common, factors[i]);
    }
    cone = Cone.of(normals);
    denominator = common.multiply(cone.index());
    Row[] offsets = new Row[size];
    for (int i = 0; i < size; i++) {
      Row symbolic = facets.get(i).prefix(symbols);
      offsets[i] =
          Row.combine(common.divide(factors[i]).negate(), symbolic, BigInteger.ZERO, Row.ZERO);
    }
    numerators = new Row[size];
    for (int j = 0; j < size; j++) {
      BigInteger[] weights = new BigInteger[size];
      for (int i = 0; i < size; i++) {
        weights[i] = cone.ray(i)[j];
      }
      numerators[j] = Row.of(weights).compose(offsets);
    }
  }

  Cone cone() {
    return cone;
  }

  BigInteger denominator() {
    return denominator;
  }

  /** Returns the numerator of the scalar product with a vector. */
  Row dot(BigInteger[] vector) {
    return Row.of(vector).compose(numerators);
  }

  List<Polynomial> coordinates(Symbols symbols) {
    List<Polynomial> coordinates = new ArrayList<>();
    for (Row numerator : numerators) {
      coordinates.add(Polynomial.of(symbols.expression(numerator), denominator));
    }
    return coordinates;
  }
}
