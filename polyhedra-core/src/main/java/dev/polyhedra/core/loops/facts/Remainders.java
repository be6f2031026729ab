package dev.polyhedra.core.loops.facts;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes floors apart with what some facts plainly say of strides and ranges. If {@code c} is a
 * multiple of 32 and {@code 0 <= t <= 31}, then {@code floor((c + t)/32)} is {@code floor(c/32)}.
 */
public record Remainders(Conjunction facts) {
  /** An expression is the modulus times the quotient, plus the rest. */
  private record Split(Affine quotient, Affine rest) {}

  /** Returns a congruent expression without the counters whose stride the modulus divides. */
  public Affine residue(Affine expression, BigInteger modulus) {
    return Affines.residue(split(expression, modulus).rest(), modulus);
  }

  /** Returns an equal expression, without the floors that the facts decide. */
  public Affine resolve(Affine expression) {
    Affine result = expression;
    for (Atom atom : expression.atoms()) {
      Affine value = atom instanceof Atom.Floor floor ? value(floor) : null;
      if (value != null) {
        result = result.plus(value.minus(Affine.of(atom)).times(expression.coefficient(atom)));
      }
    }
    return cancel(result, this::isWhole);
  }

  /** Returns whether the strides alone make a floor's numerator a multiple of its denominator. */
  public boolean isWhole(Atom.Floor floor) {
    return residue(floor.numerator(), floor.denominator()).equals(Affine.ZERO);
  }

  /** Cancels exact divisions: where {@code c} is even, {@code 2 * floor(c/2)} is {@code c}. */
  static Affine cancel(Affine expression, Predicate<Atom.Floor> isWhole) {
    for (Atom atom : expression.atoms()) {
      if (atom instanceof Atom.Floor floor) {
        BigInteger factor = expression.coefficient(floor);
        if (factor.mod(floor.denominator()).signum() == 0 && isWhole.test(floor)) {
          Affine product = floor.numerator().times(factor.divide(floor.denominator()));
          return cancel(expression.minus(Affine.of(floor).times(factor)).plus(product), isWhole);
        }
      }
    }
    return expression;
  }

  private @Nullable Affine value(Atom.Floor floor) {
    Split split = split(floor.numerator(), floor.denominator());
    Affine quotient = split.rest().floorDivide(floor.denominator());
    for (Atom atom : quotient.atoms()) {
      if (atom instanceof Atom.Floor rest) {
        Affine least = extreme(rest, 1);
        if (least == null || !least.equals(extreme(rest, -1))) {
          return null;
        }
        quotient = Affines.substitute(quotient, rest, least);
      }
    }
    return split.quotient().plus(quotient);
  }

  /** Returns a constant below (side 1) or above (side -1) a floor, from its variables' bounds. */
  private @Nullable Affine extreme(Atom.Floor floor, int side) {
    Affine sum = floor.numerator();
    for (Atom atom : floor.numerator().atoms()) {
      BigInteger factor = sum.coefficient(atom);
      Inequality bound =
          atom instanceof Atom.Floor
              ? null
              : facts.parallelTo(
                  Inequality.of(Affine.of(atom).times(factor.signum() * (long) side)));
      if (bound == null) {
        return null;
      }
      sum = sum.minus(bound.expression().times(factor.abs()).times(side));
    }
    return sum.floorDivide(floor.denominator());
  }

  /** Takes out the known multiples of the modulus, those of the innermost loops first. */
  private Split split(Affine expression, BigInteger modulus) {
    Affine quotient = Affine.ZERO;
    Affine rest = expression;
    List<Inequality> all = facts.inequalities();
    for (int i = all.size() - 1; i >= 0; i--) {
      Atom.Floor whole = all.get(i).wholeFloor();
      if (whole != null && whole.denominator().mod(modulus).signum() == 0) {
        BigInteger times = times(whole.numerator(), rest, modulus);
        quotient = quotient.plus(whole.numerator().floorDivide(modulus).times(times));
        rest = rest.minus(whole.numerator().times(times));
      }
    }
    return new Split(quotient, rest);
  }

  /** Returns how often a multiple must be taken from an expression to leave fewer terms, or 0. */
  private static BigInteger times(Affine multiple, Affine expression, BigInteger modulus) {
    int terms = Affines.residue(expression, modulus).atoms().size();
    for (Atom atom : multiple.atoms()) {
      BigInteger times = expression.coefficient(atom).multiply(multiple.coefficient(atom));
      if (times.signum() != 0
          && Affines.residue(expression.minus(multiple.times(times)), modulus).atoms().size()
              < terms) {
        return times;
      }
    }
    return BigInteger.ZERO;
  }
}
