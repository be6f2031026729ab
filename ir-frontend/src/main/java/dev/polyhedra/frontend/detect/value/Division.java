package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Atom;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * Writes polynomials as multiples of the same strides, plus a rest. With the strides {@code n * m}
 * and {@code m}, {@code (z * n + y - 1) * m + x} has the quotients {@code z} and {@code y - 1}, and
 * the rest {@code x}. No quotient or rest has a product that varies.
 *
 * <p>Any such division is an identity. A poor choice of strides only makes a guard fail.
 */
public final class Division {
  private final List<Polynomial> rests = new ArrayList<>();
  private final List<Stride> strides = new ArrayList<>();
  private final List<Polynomial> hints = new ArrayList<>();

  /**
   * A stride, and the quotient of each polynomial.
   *
   * @param lead the term of the stride that its multiples are known by
   */
  public record Stride(Polynomial value, Polynomial.Term lead, List<Polynomial> quotients) {
    /** Returns the greatest common divisor of the quotients' varying terms, or of all terms. */
    public BigInteger content(boolean varying) {
      BigInteger content = BigInteger.ZERO;
      for (Polynomial quotient : quotients) {
        for (Polynomial.Term term : quotient.terms()) {
          content = !varying || term.varies() ? content.gcd(term.coefficient()) : content;
        }
      }
      return content;
    }
  }

  /** Finds the strides, and divides the terms that vary. */
  public Division(List<Sum> sums) {
    for (Sum sum : sums) {
      rests.add(sum.value());
      hints.addAll(sum.strides());
    }
    List<Polynomial> unused = new ArrayList<>(new LinkedHashSet<>(hints));
    for (List<Atom> atoms = nextFactor(); !atoms.isEmpty(); atoms = nextFactor()) {
      Stride stride = choose(atoms, unused);
      for (int k = 0; k < rests.size(); k++) {
        for (Polynomial.Term term : rests.get(k).terms()) {
          if (term.varies() && term.steady().equals(atoms)) {
            take(k, term, stride);
          }
        }
      }
      if (stride.content(true).signum() != 0) {
        insert(stride);
      }
    }
  }

  /** Returns the strides: those with most factors first, and else in the order of the source. */
  public List<Stride> strides() {
    return strides;
  }

  public Polynomial rest(int position) {
    return rests.get(position);
  }

  /**
   * Moves the steady multiples of a stride from the rests to its quotients, so that {@code p - 2 *
   * sy} is two rows above {@code p}.
   *
   * @param unit must divide the coefficients of what is added to the quotients
   */
  public void takeSteadyTerms(Stride stride, BigInteger unit) {
    for (int k = 0; k < rests.size(); k++) {
      for (Polynomial.Term term : rests.get(k).terms()) {
        Polynomial.Term quotient = term.varies() ? null : term.over(stride.lead());
        if (quotient != null
            && quotient.coefficient().mod(unit).signum() == 0
            && (term.atoms().size() > 1 || shortens(rests.get(k), stride, quotient))) {
          take(k, term, stride);
        }
      }
    }
  }

  /** With the stride {@code n + pad}, a lone {@code n} is part of a column, not a row less. */
  private static boolean shortens(Polynomial rest, Stride stride, Polynomial.Term quotient) {
    Polynomial left = rest.minus(stride.value().times(Polynomial.of(List.of(quotient))));
    return left.linear().atoms().size() < rest.linear().atoms().size();
  }

  private void take(int position, Polynomial.Term term, Stride stride) {
    Polynomial.Term quotient = term.over(stride.lead());
    if (quotient != null) {
      Polynomial part = Polynomial.of(List.of(quotient));
      rests.set(position, rests.get(position).minus(part.times(stride.value())));
      stride.quotients().set(position, stride.quotients().get(position).plus(part));
    }
  }

  /** Returns the longest product that still multiplies something that varies. */
  private List<Atom> nextFactor() {
    List<Atom> longest = List.of();
    for (Polynomial rest : rests) {
      for (Polynomial.Term term : rest.terms()) {
        longest = term.varies() && term.steady().size() > longest.size() ? term.steady() : longest;
      }
    }
    return longest;
  }

  /** Takes the shortest hint that has the product as a leading term, or else the product alone. */
  private Stride choose(List<Atom> atoms, List<Polynomial> unused) {
    Polynomial.Term lead = new Polynomial.Term(BigInteger.ONE, atoms);
    Polynomial best = null;
    for (Polynomial hint : unused) {
      for (Polynomial.Term term : hint.terms()) {
        if (term.atoms().equals(atoms)
            && hint.degree() == atoms.size()
            && (best == null || hint.terms().size() < best.terms().size())) {
          best = hint;
          lead = term;
        }
      }
    }
    unused.remove(best);
    return new Stride(
        best == null ? Polynomial.of(List.of(lead)) : best,
        lead,
        new ArrayList<>(Collections.nCopies(rests.size(), Polynomial.ZERO)));
  }

  private void insert(Stride stride) {
    int at = strides.size();
    while (at > 0
        && strides.get(at - 1).value().degree() == stride.value().degree()
        && hints.indexOf(strides.get(at - 1).value()) > hints.indexOf(stride.value())) {
      at--;
    }
    strides.add(at, stride);
  }
}
