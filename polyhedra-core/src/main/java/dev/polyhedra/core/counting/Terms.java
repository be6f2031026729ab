package dev.polyhedra.core.counting;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A growing sum of integer multiples of monomials, which ends as a {@link Polynomial}. */
final class Terms {
  private final Meter meter = Meter.current();
  private final Map<Monomial, BigInteger> terms = new HashMap<>();

  void add(Monomial monomial, BigInteger coefficient) {
    long words = coefficient.bitLength() / Long.SIZE;
    meter.spend(2 + monomial.degree() / 4 + words * words);
    terms.merge(monomial, coefficient, BigInteger::add);
  }

  /** Adds the sum of {@code weights[k] * base^k}. */
  void addPowers(Affine base, BigInteger[] weights) {
    // Taylor's shift takes the constant out of the base, so that each monomial comes up once.
    BigInteger[] shifted = weights.clone();
    for (int low = 0; low < shifted.length - 1; low++) {
      for (int k = shifted.length - 2; k >= low; k--) {
        shifted[k] = shifted[k].add(shifted[k + 1].multiply(base.constantTerm()));
      }
    }
    List<Atom> atoms = base.atoms();
    Monomial[] variables = new Monomial[atoms.size()];
    BigInteger[] coefficients = new BigInteger[atoms.size()];
    for (int i = 0; i < variables.length; i++) {
      variables[i] = Monomial.of(atoms.get(i));
      coefficients[i] = base.coefficient(atoms.get(i));
    }
    new Expansion(variables, coefficients, shifted).visit(Monomial.ONE, BigInteger.ONE, 0, 0);
  }

  /** The multinomial theorem, for all powers of one linear form at once. */
  private final class Expansion {
    private final Monomial[] variables;
    private final BigInteger[] coefficients;
    private final BigInteger[] weights;

    Expansion(Monomial[] variables, BigInteger[] coefficients, BigInteger[] weights) {
      this.variables = variables;
      this.coefficients = coefficients;
      this.weights = weights;
    }

    /** Adds a monomial that ends in a power of variable {@code last}, and then its multiples. */
    void visit(Monomial monomial, BigInteger coefficient, int last, int exponent) {
      int degree = monomial.degree();
      add(monomial, coefficient.multiply(weights[degree]));
      if (degree + 1 == weights.length) {
        return;
      }
      BigInteger scaled = coefficient.multiply(BigInteger.valueOf(degree + 1L));
      for (int i = last; i < variables.length; i++) {
        int power = i == last ? exponent + 1 : 1;
        BigInteger share = power == 1 ? scaled : scaled.divide(BigInteger.valueOf(power));
        visit(monomial.times(variables[i]), share.multiply(coefficients[i]), i, power);
      }
    }
  }

  /** Returns the sum over a positive denominator. Nothing may be added afterwards. */
  Polynomial over(BigInteger denominator) {
    terms.values().removeIf(coefficient -> coefficient.signum() == 0);
    BigInteger common = denominator;
    for (BigInteger coefficient : terms.values()) {
      if (common.bitLength() > 1) {
        common = common.gcd(coefficient.mod(common));
      }
    }
    if (common.bitLength() > 1) {
      for (Map.Entry<Monomial, BigInteger> term : terms.entrySet()) {
        term.setValue(term.getValue().divide(common));
      }
    }
    return new Polynomial(terms, denominator.divide(common));
  }
}
