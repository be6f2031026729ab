package dev.polyhedra.core.counting;

import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.ReducedBasis;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/**
 * The cone of the points {@code x} with {@code normal(i) . x >= 0}, for as many independent normals
 * as there are dimensions, and the sign with which it counts.
 *
 * <p>Invariant: {@code normal(i) . ray(j)} is the index if {@code i = j}, and else 0. The index is
 * the magnitude of the normals' determinant. If it is 1, the cone is <em>unimodular</em>: its
 * integer points are the sums of its rays.
 */
final class Cone {
  private final BigInteger[][] normals;
  private final BigInteger[][] rays;
  private final BigInteger index;
  private final int sign;

  private Cone(BigInteger[][] normals, BigInteger[][] rays, BigInteger index, int sign) {
    this.normals = normals;
    this.rays = rays;
    this.index = index;
    this.sign = sign;
  }

  /** Returns the cone of some normals, whose rays it finds by exchanging them into the orthant. */
  static Cone of(BigInteger[][] normals) {
    int size = normals.length;
    BigInteger[][] units = new BigInteger[size][];
    for (int i = 0; i < size; i++) {
      units[i] = Row.unit(i).toArray(size);
    }
    Cone cone = new Cone(units, units, BigInteger.ONE, 1);
    for (int i = 0; i < size; i++) {
      BigInteger[] weights = new BigInteger[size];
      int place = -1;
      for (int j = size - 1; j >= 0; j--) {
        weights[j] = Vectors.dot(normals[i], cone.rays[j]);
        place = j >= i && weights[j].signum() != 0 ? j : place;
      }
      cone = cone.exchange(place, normals[i], weights);
      Collections.swap(Arrays.asList(cone.normals), i, place);
      Collections.swap(Arrays.asList(cone.rays), i, place);
    }
    return new Cone(normals, cone.rays, cone.index, 1);
  }

  BigInteger[] normal(int i) {
    return normals[i];
  }

  BigInteger[] ray(int i) {
    return rays[i];
  }

  BigInteger index() {
    return index;
  }

  int sign() {
    return sign;
  }

  /**
   * Returns unimodular cones whose signed sum is this one, but for cones that hold a line, which
   * add nothing to a count (Barvinok, 1994; on the dual side, Barvinok and Pommersheim, 1999).
   *
   * <p>A new normal is a combination of the old ones with small weights. Each cone in which it
   * replaces one of them has that weight's share of the index, and its sign. In {@code d}
   * dimensions an index {@code D} falls to about {@code D^(1 - 1/d)}, so the number of cones is a
   * power of {@code log D}.
   */
  List<Cone> decompose() {
    List<Cone> unimodular = new ArrayList<>();
    Deque<Cone> open = new ArrayDeque<>(List.of(this));
    while (!open.isEmpty()) {
      Cone cone = open.pop();
      if (cone.index.equals(BigInteger.ONE)) {
        unimodular.add(cone);
        continue;
      }
      BigInteger[] weights = cone.smallWeights();
      BigInteger[] normal = new BigInteger[weights.length];
      for (int i = 0; i < normal.length; i++) {
        normal[i] = Vectors.dot(weights, Vectors.column(cone.normals, i)).divide(cone.index);
      }
      for (int i = 0; i < weights.length; i++) {
        if (weights[i].signum() != 0) {
          open.push(cone.exchange(i, normal, weights));
        }
      }
    }
    return unimodular;
  }

  /**
   * Returns weights, of which one is positive and none is past half of the index, with which the
   * normals sum to the index times an integer vector.
   */
  private BigInteger[] smallWeights() {
    List<Row> lattice = new ArrayList<>();
    for (int i = 0; i < rays.length; i++) {
      lattice.add(Row.of(Vectors.column(rays, i)));
    }
    BigInteger[] best = {};
    BigInteger leastTotal = BigInteger.ZERO;
    for (Row vector : ReducedBasis.of(lattice, rays.length)) {
      BigInteger[] weights = new BigInteger[rays.length];
      BigInteger total = BigInteger.ZERO;
      boolean positive = false;
      for (int i = 0; i < weights.length; i++) {
        weights[i] = Integers.nearestRemainder(vector.get(i), index);
        total = total.add(weights[i].abs());
        positive |= weights[i].signum() > 0;
      }
      if (total.signum() > 0 && (best.length == 0 || total.compareTo(leastTotal) < 0)) {
        best = positive ? weights : Vectors.negate(weights);
        leastTotal = total;
      }
    }
    return best;
  }

  /** Replaces normal {@code i} by one whose products with the rays are the weights. */
  private Cone exchange(int i, BigInteger[] normal, BigInteger[] weights) {
    boolean flips = weights[i].signum() < 0;
    BigInteger newIndex = weights[i].abs();
    BigInteger[] pivot = flips ? Vectors.negate(rays[i]) : rays[i];
    BigInteger[][] newRays = new BigInteger[rays.length][];
    for (int j = 0; j < rays.length; j++) {
      newRays[j] = j == i ? pivot : Vectors.cross(newIndex, rays[j], weights[j], pivot, index);
    }
    BigInteger[][] newNormals = normals.clone();
    newNormals[i] = normal;
    return new Cone(newNormals, newRays, newIndex, flips ? -sign : sign);
  }
}
