package dev.polyhedra.core.counting;

import dev.polyhedra.core.affine.Atom;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A product of atoms, kept in order and with repeats: {@code n^2 * i} is {@code [n, n, i]}. */
public final class Monomial implements Comparable<Monomial> {
  static final Monomial ONE = new Monomial(new Atom[0], 0);

  private final Atom[] factors;
  private final int hash; // a sum over the factors, so that a product need not look into floors

  private Monomial(Atom[] factors, int hash) {
    this.factors = factors;
    this.hash = hash;
  }

  static Monomial of(Atom atom) {
    int spread = (atom.hashCode() + 1) * 0x9E3779B9;
    return new Monomial(new Atom[] {atom}, spread ^ (spread >>> 15));
  }

  /** Returns the factors. */
  public List<Atom> factors() {
    return List.of(factors);
  }

  int degree() {
    return factors.length;
  }

  Monomial times(Monomial other) {
    Atom[] product = new Atom[factors.length + other.factors.length];
    int i = factors.length - 1;
    int j = other.factors.length - 1;
    for (int k = product.length - 1; k >= 0; k--) {
      boolean mine = j < 0 || (i >= 0 && factors[i].compareTo(other.factors[j]) > 0);
      product[k] = mine ? factors[i--] : other.factors[j--];
    }
    return new Monomial(product, hash + other.hash);
  }

  /** Returns the product of all the factors but one. */
  Monomial without(int index) {
    Atom[] rest = Arrays.copyOf(factors, factors.length - 1);
    System.arraycopy(factors, index + 1, rest, index, rest.length - index);
    return new Monomial(rest, hash - of(factors[index]).hash);
  }

  /** Puts higher degrees first. */
  @Override
  public int compareTo(Monomial other) {
    int order = Integer.compare(other.factors.length, factors.length);
    return order != 0 ? order : Arrays.compare(factors, other.factors);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Monomial that && Arrays.equals(factors, that.factors);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
