package dev.polyhedra.core.loops.facts;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The condition {@code expression >= 0}, which is the only kind in loop generation: an equation is
 * two of them, and divisibility is {@code e mod d <= 0}.
 *
 * <p>What the generated code knows (parameters and the counters of enclosing loops) appears as
 * parameters. What it has yet to scan appears as dimensions, the <em>inner</em> variables, which
 * never stand inside a floor. An inequality without them is <em>direct</em>: code can test it.
 *
 * <p>Invariant: the coefficients share no factor, so parallel inequalities differ only in their
 * constant. {@code 32c + 31 >= 0} is stored as {@code c >= 0}.
 */
public final class Inequality {
  private final Affine expression;
  private final List<Atom> atoms;
  private final BigInteger[] coefficients;

  /** A hash of the coefficients that is linear in them, so that opposites have opposite hashes. */
  private final int direction;

  private Inequality(Affine expression, List<Atom> atoms) {
    this.expression = expression;
    this.atoms = atoms;
    coefficients = new BigInteger[atoms.size()];
    int sum = 0;
    for (int i = 0; i < coefficients.length; i++) {
      coefficients[i] = expression.coefficient(atoms.get(i));
      int mixed = (atoms.get(i).hashCode() + 1) * 0x9E3779B9;
      sum += (mixed ^ (mixed >>> 15)) * coefficients[i].intValue();
    }
    this.direction = sum;
  }

  /** Returns {@code expression >= 0}. */
  public static Inequality of(Affine expression) {
    List<Atom> atoms = expression.atoms();
    BigInteger factor = Affines.content(expression);
    boolean isReduced = factor.compareTo(BigInteger.ONE) <= 0;
    Inequality result =
        new Inequality(isReduced ? expression : expression.floorDivide(factor), atoms);
    return result.hasFloor() && result.isDirect() ? result.withoutLoneFloor() : result;
  }

  /** Returns one for each inequality, and two for each equation. */
  public static List<Inequality> of(List<Constraint> constraints) {
    List<Inequality> inequalities = new ArrayList<>();
    for (Constraint constraint : constraints) {
      inequalities.add(of(constraint.expression()));
      if (constraint.isEquality()) {
        inequalities.add(of(constraint.expression().negate()));
      }
    }
    return inequalities;
  }

  /** Returns {@code left <= right}. */
  public static Inequality atMost(Affine left, Affine right) {
    return of(right.minus(left));
  }

  /** Returns the condition that {@code divisor} divides {@code dividend}. */
  public static Inequality divisible(Affine dividend, BigInteger divisor) {
    Affine reduced = Affines.residue(dividend, divisor);
    if (!reduced.isConstant() && reduced.coefficient(reduced.atoms().get(0)).signum() < 0) {
      reduced = Affines.residue(reduced.negate(), divisor);
    }
    return of(reduced.modulo(divisor).negate());
  }

  /** Multiplies out a floor with the coefficient 1 or -1: {@code c <= floor(n/2)} is linear. */
  private Inequality withoutLoneFloor() {
    Atom.Floor floor = (Atom.Floor) atoms.get(atoms.size() - 1);
    BigInteger sign = coefficient(floor);
    boolean isLone = atoms.size() == 1 || !(atoms.get(atoms.size() - 2) instanceof Atom.Floor);
    if (!isLone || !sign.abs().equals(BigInteger.ONE)) {
      return this;
    }
    Affine rest = without(floor);
    return sign.signum() > 0
        ? of(rest.times(floor.denominator()).plus(floor.numerator()))
        : of(rest.plus(1).times(floor.denominator()).plus(-1).minus(floor.numerator()));
  }

  public Affine expression() {
    return expression;
  }

  public List<Atom> atoms() {
    return atoms;
  }

  public BigInteger coefficient(Atom atom) {
    int index = atoms.indexOf(atom);
    return index < 0 ? BigInteger.ZERO : coefficients[index];
  }

  /** Returns 1 for a lower bound on the atom, -1 for an upper bound, and else 0. */
  public int sign(Atom atom) {
    return coefficient(atom).signum();
  }

  /** Returns the expression less its term in the atom. */
  public Affine without(Atom atom) {
    return expression.minus(Affine.of(atom).times(coefficient(atom)));
  }

  public Inequality negate() {
    return new Inequality(expression.negate().plus(-1), atoms);
  }

  boolean isTrue() {
    return atoms.isEmpty() && expression.constantTerm().signum() >= 0;
  }

  boolean isFalse() {
    return atoms.isEmpty() && !isTrue();
  }

  public boolean isDirect() {
    for (Atom atom : atoms) {
      if (atom instanceof Atom.Dimension) {
        return false;
      }
    }
    return true;
  }

  boolean hasFloor() {
    return Affines.hasFloor(atoms);
  }

  /** If this says that a floor's denominator divides its numerator, returns that floor. */
  Atom.@Nullable Floor wholeFloor() {
    int last = atoms.size() - 1;
    return last >= 0
            && atoms.get(last) instanceof Atom.Floor floor
            && coefficients[last].equals(floor.denominator())
            && without(floor).equals(floor.numerator().negate())
        ? floor
        : null;
  }

  /** Returns whether the variable occurs, here or inside a floor. */
  public boolean involves(Atom variable) {
    return sign(variable) != 0 || hasInFloor(variable);
  }

  public boolean hasInFloor(Atom variable) {
    if (hasFloor()) {
      for (Atom atom : atoms) {
        if (atom instanceof Atom.Floor floor && floor.numerator().involves(variable::equals)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the inequality with a value in the place of a variable. */
  public Inequality substitute(Atom variable, Affine value) {
    return involves(variable) ? of(Affines.substitute(expression, variable, value)) : this;
  }

  public boolean isParallelTo(Inequality other) {
    return direction == other.direction && hasTermsOf(other, 1);
  }

  public boolean isOppositeTo(Inequality other) {
    return direction == -other.direction && hasTermsOf(other, -1);
  }

  private boolean hasTermsOf(Inequality other, int sign) {
    boolean same = coefficients.length == other.coefficients.length;
    for (int i = 0; same && i < coefficients.length; i++) {
      BigInteger wanted = sign > 0 ? other.coefficients[i] : other.coefficients[i].negate();
      same = atoms.get(i).equals(other.atoms.get(i)) && coefficients[i].equals(wanted);
    }
    return same;
  }

  /** Returns whether this is parallel to the other, and at least as tight. */
  public boolean plainlyImplies(Inequality other) {
    return isParallelTo(other) && constant().compareTo(other.constant()) <= 0;
  }

  /** Returns whether this is a true constant, or a looser form of one premise. */
  public boolean plainlyFollowsFrom(List<Inequality> premises) {
    for (Inequality premise : premises) {
      if (premise.plainlyImplies(this)) {
        return true;
      }
    }
    return isTrue();
  }

  /** Returns whether this is opposite to the other, and leaves no room between them. */
  boolean plainlyContradicts(Inequality other) {
    return isOppositeTo(other) && constant().add(other.constant()).signum() < 0;
  }

  private BigInteger constant() {
    return expression.constantTerm();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Inequality that
        && direction == that.direction
        && expression.equals(that.expression);
  }

  @Override
  public int hashCode() {
    return direction;
  }

  @Override
  public String toString() {
    return expression + " >= 0";
  }
}
