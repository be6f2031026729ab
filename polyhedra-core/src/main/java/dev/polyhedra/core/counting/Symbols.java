package dev.polyhedra.core.counting;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.relation.Space;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the columns that a result may depend on stand for: 1, parameters, inputs, their floors. */
final class Symbols {
  private final List<Affine> columns = new ArrayList<>();
  private final Map<Row, Affine> floors = new HashMap<>();

  Symbols(Space space) {
    columns.add(Affine.constant(1));
    for (String parameter : space.parameters()) {
      columns.add(Affine.parameter(parameter));
    }
    for (int i = 0; i < space.domain().size(); i++) {
      columns.add(Affine.dimension(i));
    }
  }

  int size() {
    return columns.size();
  }

  /** Appends the column of a floor of the others. */
  void addFloor(Row numerator, BigInteger divisor) {
    columns.add(floor(numerator, divisor));
  }

  Affine expression(Row row) {
    Affine sum = Affine.constant(row.get(0));
    for (int column = 1; column <= row.last(); column++) {
      if (row.sign(column) != 0) {
        sum = sum.plus(columns.get(column).times(row.get(column)));
      }
    }
    return sum;
  }

  /**
   * Returns a floor in a standard form, so that terms cancel: {@code floor((5 - 4n)/3)} is {@code 1
   * - n - floor(n/3)}, and {@code floor((n + 1)/2)} is {@code n - floor(n/2)}.
   */
  Affine floor(Row numerator, BigInteger divisor) {
    if (divisor.equals(BigInteger.ONE)) {
      return expression(numerator);
    }
    return floors.computeIfAbsent(numerator.with(size(), divisor).tighten(), this::standardFloor);
  }

  /** The fraction's last entry is its divisor. */
  private Affine standardFloor(Row fraction) {
    BigInteger divisor = fraction.get(fraction.last());
    Row numerator = fraction.with(fraction.last(), BigInteger.ZERO);
    Row mirrored = numerator.with(0, numerator.get(0).subtract(divisor)).complement();
    BigInteger[] rest = remainders(numerator, divisor);
    BigInteger[] mirroredRest = remainders(mirrored, divisor);
    int order = Arrays.compare(rest, 1, rest.length, mirroredRest, 1, rest.length);
    return order > 0 || (order == 0 && rest[0].compareTo(mirroredRest[0]) <= 0)
        ? split(numerator, rest, divisor)
        : split(mirrored, mirroredRest, divisor).negate();
  }

  private static BigInteger[] remainders(Row numerator, BigInteger divisor) {
    BigInteger[] rest = numerator.toArray(numerator.last() + 1);
    rest[0] = rest[0].mod(divisor);
    for (int column = 1; column < rest.length; column++) {
      rest[column] = Integers.nearestRemainder(rest[column], divisor);
    }
    return rest;
  }

  private Affine split(Row numerator, BigInteger[] rest, BigInteger divisor) {
    BigInteger[] whole = new BigInteger[rest.length];
    for (int column = 0; column < rest.length; column++) {
      whole[column] = Integers.floorDivide(numerator.get(column).subtract(rest[column]), divisor);
    }
    return expression(Row.of(whole)).plus(expression(Row.of(rest)).floorDivide(divisor));
  }
}
