package dev.polyhedra.cli.plot;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import java.math.BigInteger;
import java.util.List;

/** The integers from one to another, both included. */
public record Interval(BigInteger low, BigInteger high) {
  static Interval startingAt(BigInteger low, int length) {
    return new Interval(low, low.add(BigInteger.valueOf(length - 1L)));
  }

  BigInteger length() {
    return high.subtract(low).add(BigInteger.ONE);
  }

  List<Constraint> on(Affine value) {
    return List.of(value.atLeast(Affine.constant(low)), value.atMost(Affine.constant(high)));
  }

  @Override
  public String toString() {
    return low.equals(high) ? low.toString() : low + ":" + high;
  }
}
