package dev.polyhedra.core.counting;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * What each vertex adds to the number of a polytope's points.
 *
 * <p>By Brion's theorem, the sum of {@code exp(t * l.x)} over the points {@code x} is the sum of
 * the same series over the cones of the vertices. For a unimodular cone whose least point is {@code
 * a} and whose rays have the slopes {@code b = l.ray}, that series is {@code exp(t * l.a) / prod(1
 * - exp(t*b))}. The count is the value at {@code t = 0}. There the poles cancel, so it is enough to
 * add the constant terms: {@code (-1)^d / prod(b) * sum((l.a)^k / k! * todd(d - k))}, in which
 * {@code todd(j)} is the coefficient of {@code t^j} in {@code prod(t*b / (exp(t*b) - 1))}. The
 * direction {@code l} is any that gives no ray the slope 0.
 */
final class VertexTerms {
  private final Meter meter = Meter.current();
  private final Symbols symbols;
  private final int size;
  private final BigInteger[][] binomials;
  private final BigInteger[] scales; // the powers of a number that clears Bernoulli's denominators
  private final BigInteger[] bernoulli; // [j] is times scales[j]

  private VertexTerms(Symbols symbols, int size) {
    this.symbols = symbols;
    this.size = size;
    binomials = new BigInteger[size + 2][];
    BigInteger scale = BigInteger.ONE;
    for (int n = 0; n < binomials.length; n++) {
      binomials[n] = new BigInteger[n + 1];
      for (int k = 0; k <= n; k++) {
        binomials[n][k] =
            k == 0 || k == n ? BigInteger.ONE : binomials[n - 1][k - 1].add(binomials[n - 1][k]);
      }
      scale = Integers.lcm(scale, BigInteger.valueOf(Math.max(n, 1)));
    }
    scales = new BigInteger[size + 1];
    bernoulli = new BigInteger[size + 1];
    for (int j = 0; j <= size; j++) {
      scales[j] = scale.pow(j);
      BigInteger sum = j == 0 ? BigInteger.ONE : BigInteger.ZERO;
      for (int i = 0; i < j; i++) {
        sum = sum.subtract(binomials[j + 1][i].multiply(bernoulli[i]).multiply(scales[j - i]));
      }
      bernoulli[j] = sum.divide(binomials[j + 1][j]);
    }
  }

  /** Returns the number of points in each chamber of a polytope. */
  static List<Polynomial> count(List<Chambers.Chamber> chambers, Symbols symbols, int variables) {
    Map<Vertex, List<Cone>> cones = new LinkedHashMap<>();
    for (Chambers.Chamber chamber : chambers) {
      for (Vertex vertex : chamber.vertices()) {
        cones.computeIfAbsent(vertex, key -> key.cone().decompose());
      }
    }
    VertexTerms series = new VertexTerms(symbols, variables);
    BigInteger[] direction = series.direction(cones.values());
    Map<Vertex, Polynomial> terms = new LinkedHashMap<>();
    cones.forEach((vertex, parts) -> terms.put(vertex, series.term(vertex, parts, direction)));
    List<Polynomial> counts = new ArrayList<>();
    for (Chambers.Chamber chamber : chambers) {
      counts.add(Polynomial.sum(chamber.vertices().stream().map(terms::get).toList()));
    }
    return counts;
  }

  /** Draws from ever wider ranges, since a short direction keeps the numbers small. */
  private BigInteger[] direction(Collection<List<Cone>> cones) {
    Random random = new Random(1);
    BigInteger[] direction = new BigInteger[size];
    int attempt = 0;
    do {
      for (int i = 0; i < size; i++) {
        direction[i] = new BigInteger(attempt / 2, random).add(BigInteger.ONE);
      }
      attempt++;
    } while (!isGeneric(direction, cones));
    return direction;
  }

  private boolean isGeneric(BigInteger[] direction, Collection<List<Cone>> cones) {
    for (List<Cone> parts : cones) {
      for (Cone cone : parts) {
        meter.spend(size);
        for (int i = 0; i < size; i++) {
          if (Vectors.dot(direction, cone.ray(i)).signum() == 0) {
            return false;
          }
        }
      }
    }
    return true;
  }

  private Polynomial term(Vertex vertex, List<Cone> cones, BigInteger[] direction) {
    BigInteger[][] slopes = new BigInteger[cones.size()][size];
    BigInteger[] divisors = new BigInteger[cones.size()];
    BigInteger common = BigInteger.ONE;
    for (int c = 0; c < divisors.length; c++) {
      divisors[c] = BigInteger.valueOf(cones.get(c).sign());
      for (int i = 0; i < size; i++) {
        slopes[c][i] = Vectors.dot(direction, cones.get(c).ray(i));
        divisors[c] = divisors[c].multiply(slopes[c][i].negate());
      }
      meter.spend(size + common.bitLength() / Long.SIZE);
      common = Integers.lcm(common, divisors[c].abs());
    }
    Terms terms = new Terms();
    for (int c = 0; c < divisors.length; c++) {
      BigInteger[] todd = todd(slopes[c]);
      BigInteger share = common.divide(divisors[c]);
      BigInteger[] weights = new BigInteger[size + 1];
      for (int k = 0; k <= size; k++) {
        weights[k] =
            binomials[size][k].multiply(scales[k]).multiply(todd[size - k]).multiply(share);
      }
      terms.addPowers(height(vertex, cones.get(c), slopes[c]), weights);
    }
    for (int k = 2; k <= size; k++) {
      common = common.multiply(BigInteger.valueOf(k));
    }
    return terms.over(common.multiply(scales[size]));
  }

  /** Returns {@code l.a}. Along each ray, {@code a} is the vertex rounded up. */
  private Affine height(Vertex vertex, Cone cone, BigInteger[] slopes) {
    Affine height = Affine.ZERO;
    for (int i = 0; i < size; i++) {
      Affine negated = symbols.floor(vertex.dot(cone.normal(i)).negate(), vertex.denominator());
      height = height.plus(negated.times(slopes[i].negate()));
    }
    return height;
  }

  /** Returns each {@code todd(j)} times {@code j! * scales[j]}, which is an integer. */
  private BigInteger[] todd(BigInteger[] slopes) {
    BigInteger[] product = new BigInteger[size + 1];
    BigInteger[] factor = new BigInteger[size + 1];
    for (int i = 0; i < size; i++) {
      meter.spend((long) size * size);
      BigInteger power = BigInteger.ONE;
      for (int j = 0; j <= size; j++) {
        factor[j] = bernoulli[j].multiply(power);
        power = power.multiply(slopes[i]);
      }
      for (int j = size; j >= 0; j--) {
        BigInteger sum = factor[j];
        for (int k = 0; i > 0 && k < j; k++) {
          sum = sum.add(factor[k].multiply(binomials[j][k]).multiply(product[j - k]));
        }
        product[j] = sum;
      }
    }
    return product;
  }
}
