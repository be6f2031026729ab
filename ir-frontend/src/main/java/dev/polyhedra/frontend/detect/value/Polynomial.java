package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A sum of products of the atoms of affine expressions, such as {@code 8 n i + 8 j - 8 n}. It is
 * always multiplied out, so equal polynomials have equal terms.
 */
public final class Polynomial {
  /** Puts longer products first. */
  private static final class Order implements Comparator<List<Atom>> {
    @Override
    public int compare(List<Atom> first, List<Atom> second) {
      int order = second.size() - first.size();
      for (int i = 0; order == 0 && i < first.size(); i++) {
        order = first.get(i).compareTo(second.get(i));
      }
      return order;
    }
  }

  private static final Order ORDER = new Order();
  private static final Map<List<Atom>, BigInteger> NO_PRODUCTS = Map.of();

  public static final Polynomial ZERO = of(Affine.ZERO);

  private final Affine linear;

  /** The coefficients of the products of two or more atoms. None is 0. */
  private final Map<List<Atom>, BigInteger> products;

  /** A coefficient times some atoms, which are sorted. */
  public record Term(BigInteger coefficient, List<Atom> atoms) {
    /** Returns the atoms that are the same in all iterations. */
    public List<Atom> steady() {
      List<Atom> steady = new ArrayList<>();
      for (Atom atom : atoms) {
        if (!Polynomial.varies(Affine.of(atom))) {
          steady.add(atom);
        }
      }
      return steady;
    }

    public boolean varies() {
      return steady().size() < atoms.size();
    }

    /** Returns this term over another, or null if that does not divide it. */
    @Nullable Term over(Term divisor) {
      List<Atom> rest = new ArrayList<>(atoms);
      for (Atom atom : divisor.atoms) {
        if (!rest.remove(atom)) {
          return null;
        }
      }
      BigInteger[] parts = coefficient.divideAndRemainder(divisor.coefficient);
      return parts[1].signum() == 0 ? new Term(parts[0], rest) : null;
    }
  }

  private Polynomial(Affine linear, Map<List<Atom>, BigInteger> products) {
    this.linear = linear;
    this.products = products;
  }

  public static Polynomial of(Affine value) {
    return new Polynomial(value, NO_PRODUCTS);
  }

  /** Returns the sum of any terms. */
  public static Polynomial of(List<Term> terms) {
    Meter.current().spend(terms.size());
    Affine linear = Affine.ZERO;
    Map<List<Atom>, BigInteger> products = new TreeMap<>(ORDER);
    for (Term term : terms) {
      List<Atom> atoms = term.atoms();
      if (atoms.size() < 2) {
        Affine unit = atoms.isEmpty() ? Affine.constant(1) : Affine.of(atoms.get(0));
        linear = linear.plus(unit.times(term.coefficient()));
      } else {
        products.put(atoms, products.getOrDefault(atoms, BigInteger.ZERO).add(term.coefficient()));
        products.remove(atoms, BigInteger.ZERO);
      }
    }
    return new Polynomial(linear, products);
  }

  /** Returns the terms that have at most one atom. */
  public Affine linear() {
    return linear;
  }

  public boolean isAffine() {
    return products.isEmpty();
  }

  public boolean isConstant() {
    return isAffine() && linear.isConstant();
  }

  /** Returns whether the value depends on a loop's dimension. */
  public boolean varies() {
    return varies(linear) || hasVaryingProduct();
  }

  /** Returns whether a value depends on a loop's dimension. */
  public static boolean varies(Affine value) {
    for (Atom atom : value.atoms()) {
      if (atom instanceof Atom.Dimension
          || (atom instanceof Atom.Floor floor && varies(floor.numerator()))) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a loop's dimension is multiplied by more than a constant. */
  public boolean hasVaryingProduct() {
    for (List<Atom> atoms : products.keySet()) {
      if (new Term(BigInteger.ONE, atoms).varies()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the terms that are not 0, those with the most atoms first. */
  public List<Term> terms() {
    List<Term> terms = new ArrayList<>();
    for (Map.Entry<List<Atom>, BigInteger> product : products.entrySet()) {
      terms.add(new Term(product.getValue(), product.getKey()));
    }
    for (Atom atom : linear.atoms()) {
      terms.add(new Term(linear.coefficient(atom), List.of(atom)));
    }
    if (linear.constantTerm().signum() != 0) {
      terms.add(new Term(linear.constantTerm(), List.of()));
    }
    return terms;
  }

  /** Returns the most atoms that a term has. */
  public int degree() {
    return isConstant() ? 0 : terms().get(0).atoms().size();
  }

  /** Returns the greatest common divisor of the coefficients. */
  public BigInteger content() {
    BigInteger content = BigInteger.ZERO;
    for (Term term : terms()) {
      content = content.gcd(term.coefficient());
    }
    return content;
  }

  public Polynomial plus(Polynomial other) {
    if (other.isAffine()) {
      return new Polynomial(linear.plus(other.linear), products);
    }
    List<Term> terms = terms();
    terms.addAll(other.terms());
    return of(terms);
  }

  public Polynomial minus(Polynomial other) {
    return plus(other.times(BigInteger.ONE.negate()));
  }

  public Polynomial times(BigInteger factor) {
    return isAffine() ? of(linear.times(factor)) : times(of(Affine.constant(factor)));
  }

  public Polynomial times(Polynomial other) {
    List<Term> terms = new ArrayList<>();
    for (Term left : terms()) {
      for (Term right : other.terms()) {
        List<Atom> atoms = new ArrayList<>(left.atoms());
        atoms.addAll(right.atoms());
        Collections.sort(atoms);
        terms.add(new Term(left.coefficient().multiply(right.coefficient()), atoms));
      }
    }
    return of(terms);
  }

  /** Divides by a divisor of all coefficients. */
  public Polynomial over(BigInteger divisor) {
    List<Term> terms = new ArrayList<>();
    for (Term term : terms()) {
      terms.add(new Term(term.coefficient().divide(divisor), term.atoms()));
    }
    return of(terms);
  }

  /** Returns the quotient, or null if there is a remainder or the divisor is 0. */
  public @Nullable Polynomial over(Polynomial divisor) {
    Polynomial quotient = ZERO;
    for (Polynomial rest = this; !rest.equals(ZERO); ) {
      Term next = divisor.equals(ZERO) ? null : rest.terms().get(0).over(divisor.terms().get(0));
      if (next == null) {
        return null;
      }
      quotient = quotient.plus(of(List.of(next)));
      rest = rest.minus(divisor.times(of(List.of(next))));
    }
    return quotient;
  }

  /** Replaces dimension {@code k} by {@code values.get(k)}. */
  Polynomial substitute(List<Affine> values) {
    Polynomial sum = of(linear.substitute(values));
    for (Map.Entry<List<Atom>, BigInteger> term : products.entrySet()) {
      Polynomial product = of(Affine.constant(term.getValue()));
      for (Atom atom : term.getKey()) {
        product = product.times(of(Affine.of(atom).substitute(values)));
      }
      sum = sum.plus(product);
    }
    return sum;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Polynomial that
        && linear.equals(that.linear)
        && products.equals(that.products);
  }

  @Override
  public int hashCode() {
    return 31 * linear.hashCode() + products.hashCode();
  }
}
