package dev.polyhedra.core.loops.facts;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of inequalities that all hold, no two of them parallel. Its questions try the
 * syntax first and then the {@link Prover}, and may miss a proof: they only ever simplify code.
 */
public final class Conjunction {
  public static final Conjunction TRUE = new Conjunction(List.of());
  private static final Conjunction FALSE =
      new Conjunction(List.of(Inequality.of(Affine.constant(-1))));

  /** Elimination squares the number of inequalities; above this, redundant ones are sought. */
  private static final int CROWDED = 20;

  private final List<Inequality> inequalities;

  private Conjunction(List<Inequality> inequalities) {
    this.inequalities = inequalities;
  }

  public static Conjunction of(List<Inequality> inequalities) {
    return TRUE.and(inequalities);
  }

  public List<Inequality> inequalities() {
    return inequalities;
  }

  public boolean isPlainlyFalse() {
    return inequalities.size() == 1 && inequalities.get(0).isFalse();
  }

  public Conjunction and(Inequality other) {
    return and(List.of(other));
  }

  public Conjunction and(Conjunction other) {
    return and(other.inequalities);
  }

  public Conjunction and(List<Inequality> others) {
    if (others.isEmpty() || isPlainlyFalse()) {
      return this;
    }
    List<Inequality> all = new ArrayList<>(inequalities);
    for (Inequality other : others) {
      if (other.isFalse() || (!other.isTrue() && !add(all, other))) {
        return FALSE;
      }
    }
    return new Conjunction(all);
  }

  /** Adds to the list, or tightens an entry. Returns false on a plain contradiction. */
  private static boolean add(List<Inequality> list, Inequality addition) {
    int parallel = -1;
    for (int i = 0; i < list.size(); i++) {
      if (list.get(i).plainlyContradicts(addition)) {
        return false;
      }
      parallel = list.get(i).isParallelTo(addition) ? i : parallel;
    }
    if (parallel < 0) {
      list.add(addition);
    } else if (addition.plainlyImplies(list.get(parallel))) {
      list.set(parallel, addition);
    }
    return true;
  }

  /** Returns the inequality that is parallel to the given one, if there is one. */
  public @Nullable Inequality parallelTo(Inequality other) {
    for (Inequality inequality : inequalities) {
      if (inequality.isParallelTo(other)) {
        return inequality;
      }
    }
    return null;
  }

  /** Returns the lower (side 1) or upper (side -1) bounds on a variable. */
  public List<Inequality> bounds(Atom variable, int side) {
    List<Inequality> bounds = new ArrayList<>();
    for (Inequality inequality : inequalities) {
      if (inequality.sign(variable) == side) {
        bounds.add(inequality);
      }
    }
    return bounds;
  }

  /** Returns the inner variables that occur. */
  List<Atom> innerVariables() {
    List<Atom> variables = new ArrayList<>();
    for (Inequality inequality : inequalities) {
      for (Atom atom : inequality.atoms()) {
        if (atom instanceof Atom.Dimension && !variables.contains(atom)) {
          variables.add(atom);
        }
      }
    }
    return variables;
  }

  public Conjunction substitute(Atom variable, Affine value) {
    List<Inequality> result = new ArrayList<>();
    for (Inequality inequality : inequalities) {
      result.add(inequality.substitute(variable, value));
    }
    return of(result);
  }

  /** Returns true only if no integer point satisfies this. */
  public boolean isContradictory() {
    return isPlainlyFalse() || Prover.refutes(inequalities);
  }

  /** Like {@link #isContradictory}, but it never misses a proof, and costs more. */
  public boolean isEmpty() {
    return Prover.refutesExactly(inequalities);
  }

  /** Returns true only if every integer point that satisfies this satisfies the claim. */
  public boolean implies(Inequality claim) {
    return isPlainlyFalse() || Prover.proves(inequalities, claim);
  }

  /** Returns whether a floor's numerator is known to be a multiple of its denominator. */
  public boolean isWhole(Atom.Floor floor) {
    for (Inequality inequality : inequalities) {
      if (inequality.hasFloor()) {
        return new Remainders(this).isWhole(floor)
            || implies(Inequality.divisible(floor.numerator(), floor.denominator()));
      }
    }
    return false;
  }

  /** Returns an expression with fewer floors that has the same value wherever this holds. */
  public Affine simplify(Affine expression) {
    return Remainders.cancel(new Remainders(this).resolve(expression), this::isWhole);
  }

  /** Returns the same wherever the facts hold, without the floors that they plainly decide. */
  public Conjunction resolved(Conjunction facts) {
    List<Inequality> result = new ArrayList<>();
    for (Inequality old : inequalities) {
      result.add(
          old.hasFloor() ? Inequality.of(new Remainders(facts).resolve(old.expression())) : old);
    }
    return result.equals(inequalities) ? this : of(result);
  }

  /** Drops the inequalities that follow from the facts and from those that stay. */
  public Conjunction given(Conjunction facts) {
    return without(inequalities, facts);
  }

  /** Drops those of the candidates that follow from the facts and from what stays. */
  public Conjunction without(List<Inequality> candidates, Conjunction facts) {
    if (candidates.isEmpty()) {
      return this;
    }
    List<Inequality> premises = new ArrayList<>(facts.inequalities);
    for (Inequality inequality : inequalities) {
      if (!candidates.contains(inequality)) {
        premises.add(inequality);
      }
    }
    List<Inequality> result = new ArrayList<>(inequalities);
    result.removeAll(Prover.redundant(premises, candidates));
    return new Conjunction(result);
  }

  /**
   * Eliminates the inner variables by Fourier and Motzkin's method. Wherever the facts hold, the
   * result holds for every point that has values for them, and perhaps for a few more.
   */
  public Conjunction shadow(Conjunction facts) {
    Conjunction rest = this;
    for (Atom next = cheapestVariable(); next != null; next = rest.cheapestVariable()) {
      if (rest.inequalities.size() > CROWDED) {
        rest = rest.given(facts);
      }
      rest = rest.eliminate(next);
    }
    return rest;
  }

  /** Eliminates inner variables for as long as that loses nothing over the integers. */
  public Conjunction exactShadow() {
    Atom next = inequalities.size() > CROWDED ? null : cheapestVariable();
    boolean isExact =
        next != null && (haveUnit(bounds(next, 1), next) || haveUnit(bounds(next, -1), next));
    return next != null && isExact ? eliminate(next).exactShadow() : this;
  }

  /** Prefers a variable whose elimination is exact, and then one that adds few inequalities. */
  private @Nullable Atom cheapestVariable() {
    Atom cheapest = null;
    long least = Long.MAX_VALUE;
    for (Atom variable : innerVariables()) {
      List<Inequality> lowers = bounds(variable, 1);
      List<Inequality> uppers = bounds(variable, -1);
      boolean isExact = haveUnit(lowers, variable) || haveUnit(uppers, variable);
      long cost = (long) lowers.size() * uppers.size() + (isExact ? 0 : Integer.MAX_VALUE);
      if (cost <= least) {
        cheapest = variable;
        least = cost;
      }
    }
    return cheapest;
  }

  private static boolean haveUnit(List<Inequality> bounds, Atom variable) {
    for (Inequality bound : bounds) {
      if (!bound.coefficient(variable).abs().equals(BigInteger.ONE)) {
        return false;
      }
    }
    return true;
  }

  private Conjunction eliminate(Atom variable) {
    List<Inequality> lowers = bounds(variable, 1);
    List<Inequality> uppers = bounds(variable, -1);
    long pairs = (long) lowers.size() * uppers.size();
    Meter.current().spend(pairs * (pairs + inequalities.size()));
    List<Inequality> combined = new ArrayList<>();
    for (Inequality lower : lowers) {
      for (Inequality upper : uppers) {
        Affine scaledLower = lower.expression().times(upper.coefficient(variable).negate());
        Affine scaledUpper = upper.expression().times(lower.coefficient(variable));
        combined.add(Inequality.of(scaledLower.plus(scaledUpper)));
      }
    }
    return new Conjunction(bounds(variable, 0)).and(combined);
  }

  @Override
  public String toString() {
    return inequalities.toString();
  }
}
