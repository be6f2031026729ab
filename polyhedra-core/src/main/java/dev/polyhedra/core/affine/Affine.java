package dev.polyhedra.core.affine;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A quasi-affine expression: an integer constant plus integer multiples of {@linkplain Atom atoms},
 * such as {@code n - 2i0 + floor((i1 + 1)/4)}. It belongs to no space: parameters go by name and
 * dimensions by position. Values are immutable, and equal when they have the same terms.
 */
public final class Affine implements Comparable<Affine> {
  /** The constant 0. */
  public static final Affine ZERO = new Affine(new Atom[0], new BigInteger[0], BigInteger.ZERO);

  private static final int MAX_DEPTH = 500;

  /** Floors share their parts, so a few of them can stand for a text of any length. */
  private static final int MAX_SIZE = 1_000_000;

  // Sorted by atom; no coefficient is zero.

  private final Atom[] atoms;
  private final BigInteger[] coefficients;
  private final BigInteger constant;
  private final int depth; // of floors in floors
  private final long size; // its atoms, with those in floors

  private Affine(Atom[] atoms, BigInteger[] coefficients, BigInteger constant) {
    this.atoms = atoms;
    this.coefficients = coefficients;
    this.constant = constant;
    this.depth = depthOf(atoms);
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("floors nest more than " + MAX_DEPTH + " deep");
    }
    this.size = sizeOf(atoms);
    if (size > MAX_SIZE) {
      throw new IllegalArgumentException(
          "written out, nested floors have more than " + MAX_SIZE + " terms");
    }
  }

  private static long sizeOf(Atom[] sorted) {
    long size = sorted.length;
    for (int i = sorted.length - 1; i >= 0 && sorted[i] instanceof Atom.Floor floor; i--) {
      size += floor.numerator().size;
    }
    return size;
  }

  private static int depthOf(Atom[] sorted) {
    int depth = 0;
    for (int i = sorted.length - 1; i >= 0 && sorted[i] instanceof Atom.Floor floor; i--) {
      depth = Math.max(depth, 1 + floor.numerator().depth);
    }
    return depth;
  }

  /** Returns a constant. */
  public static Affine constant(long value) {
    return constant(BigInteger.valueOf(value));
  }

  /** Returns a constant. */
  public static Affine constant(BigInteger value) {
    return new Affine(ZERO.atoms, ZERO.coefficients, value);
  }

  /** Returns the parameter of that name. */
  public static Affine parameter(String name) {
    return of(new Atom.Parameter(name));
  }

  /** Returns the dimension at that position. */
  public static Affine dimension(int position) {
    return of(new Atom.Dimension(position));
  }

  /** Returns a row of a matrix: the constant, plus dimension {@code k} times coefficient k. */
  public static Affine linear(long constant, long... coefficients) {
    Affine sum = constant(constant);
    for (int k = 0; k < coefficients.length; k++) {
      sum = sum.plus(dimension(k).times(coefficients[k]));
    }
    return sum;
  }

  /** Returns the atom, times 1. */
  public static Affine of(Atom atom) {
    return new Affine(new Atom[] {atom}, new BigInteger[] {BigInteger.ONE}, BigInteger.ZERO);
  }

  /** Returns the constant term. */
  public BigInteger constantTerm() {
    return constant;
  }

  /** Returns the atoms whose coefficient is not zero, in order. Floors are not looked into. */
  public List<Atom> atoms() {
    return List.of(atoms);
  }

  /** Returns the parameters that occur, here or inside a floor, each once, as they are printed. */
  public List<String> parameters() {
    List<String> names = new ArrayList<>();
    addParameters(names);
    return List.copyOf(names);
  }

  private void addParameters(List<String> names) {
    for (Atom atom : atoms) {
      if (atom instanceof Atom.Parameter parameter && !names.contains(parameter.name())) {
        names.add(parameter.name());
      } else if (atom instanceof Atom.Floor floor) {
        floor.numerator().addParameters(names);
      }
    }
  }

  /** Returns the coefficient of an atom, outside of floors. */
  public BigInteger coefficient(Atom atom) {
    int index = Arrays.binarySearch(atoms, atom);
    return index < 0 ? BigInteger.ZERO : coefficients[index];
  }

  /** Returns the coefficient of a dimension, outside of floors. */
  public BigInteger coefficient(int dimension) {
    return coefficient(new Atom.Dimension(dimension));
  }

  /** Returns whether there are no atoms. */
  public boolean isConstant() {
    return atoms.length == 0;
  }

  /** Returns whether any atom passes the test, here or inside a floor. */
  public boolean involves(Predicate<Atom> test) {
    for (Atom atom : atoms) {
      if (test.test(atom) || (atom instanceof Atom.Floor f && f.numerator().involves(test))) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a dimension occurs, here or inside a floor. */
  public boolean involves(int dimension) {
    return involves(atom -> atom instanceof Atom.Dimension d && d.position() == dimension);
  }

  /** Returns the sum. */
  public Affine plus(long value) {
    return new Affine(atoms, coefficients, constant.add(BigInteger.valueOf(value)));
  }

  /** Returns the sum. */
  public Affine plus(Affine other) {
    Atom[] merged = new Atom[atoms.length + other.atoms.length];
    BigInteger[] sums = new BigInteger[merged.length];
    int size = 0;
    int i = 0;
    int j = 0;
    while (i < atoms.length || j < other.atoms.length) {
      int order =
          i == atoms.length ? 1 : j == other.atoms.length ? -1 : atoms[i].compareTo(other.atoms[j]);
      merged[size] = order <= 0 ? atoms[i] : other.atoms[j];
      BigInteger left = order <= 0 ? coefficients[i++] : BigInteger.ZERO;
      sums[size] = order >= 0 ? left.add(other.coefficients[j++]) : left;
      size += Math.abs(sums[size].signum());
    }
    return new Affine(
        Arrays.copyOf(merged, size), Arrays.copyOf(sums, size), constant.add(other.constant));
  }

  /** Returns the difference. */
  public Affine minus(Affine other) {
    return plus(other.negate());
  }

  /** Returns the negation. */
  public Affine negate() {
    return times(-1);
  }

  /** Returns the product with a constant. */
  public Affine times(long factor) {
    return times(BigInteger.valueOf(factor));
  }

  /** Returns the product with a constant. */
  public Affine times(BigInteger factor) {
    if (factor.signum() == 0) {
      return ZERO;
    }
    BigInteger[] products = new BigInteger[atoms.length];
    for (int i = 0; i < products.length; i++) {
      products[i] = coefficients[i].multiply(factor);
    }
    return new Affine(atoms, products, constant.multiply(factor));
  }

  /** Returns the quotient by a positive constant, rounded down. */
  public Affine floorDivide(long divisor) {
    return floorDivide(BigInteger.valueOf(divisor));
  }

  /**
   * Returns the quotient by a positive constant, rounded down. Whole multiples and common factors
   * leave the floor: {@code (8i + 2j + 3) / 4} is {@code 2i + floor((j + 1)/2)}.
   */
  public Affine floorDivide(BigInteger divisor) {
    if (divisor.signum() <= 0) {
      throw new IllegalArgumentException("the divisor " + divisor + " is not positive");
    }
    Affine whole = ZERO;
    BigInteger common = divisor;
    for (int i = 0; i < atoms.length; i++) {
      if (coefficients[i].mod(divisor).signum() == 0) {
        whole = whole.plus(of(atoms[i]).times(coefficients[i].divide(divisor)));
      }
      common = common.gcd(coefficients[i]);
    }
    Affine rest = minus(whole.times(divisor)).divideTerms(common);
    return whole.plus(rest.isConstant() ? rest : of(new Atom.Floor(rest, divisor.divide(common))));
  }

  /** Returns the quotient by a positive constant, rounded up. */
  public Affine ceilDivide(long divisor) {
    return ceilDivide(BigInteger.valueOf(divisor));
  }

  /** Returns the quotient by a positive constant, rounded up. */
  public Affine ceilDivide(BigInteger divisor) {
    return plus(constant(divisor)).plus(-1).floorDivide(divisor);
  }

  /** Divides by a factor of every coefficient, and rounds the constant down. */
  private Affine divideTerms(BigInteger factor) {
    BigInteger[] quotients = new BigInteger[atoms.length];
    for (int i = 0; i < quotients.length; i++) {
      quotients[i] = coefficients[i].divide(factor);
    }
    return new Affine(atoms, quotients, constant.subtract(constant.mod(factor)).divide(factor));
  }

  /** Returns the remainder, from 0 to {@code divisor - 1}, by a positive constant. */
  public Affine modulo(long divisor) {
    return modulo(BigInteger.valueOf(divisor));
  }

  /** Returns the remainder, from 0 to {@code divisor - 1}, by a positive constant. */
  public Affine modulo(BigInteger divisor) {
    return minus(floorDivide(divisor).times(divisor));
  }

  /** Replaces each parameter and dimension, also inside floors, all at once. */
  public Affine substitute(Function<Atom, Affine> replacement) {
    Affine sum = constant(constant);
    for (int i = 0; i < atoms.length; i++) {
      Affine term =
          atoms[i] instanceof Atom.Floor floor
              ? floor.numerator().substitute(replacement).floorDivide(floor.denominator())
              : replacement.apply(atoms[i]);
      sum = sum.plus(term.times(coefficients[i]));
    }
    return sum;
  }

  /** Replaces dimension {@code k} by {@code values.get(k)}, for every {@code k}. */
  public Affine substitute(List<Affine> values) {
    return substitute(
        atom -> atom instanceof Atom.Dimension d ? values.get(d.position()) : of(atom));
  }

  /** Adds {@code offset} to the position of every dimension. */
  public Affine shiftDimensions(int offset) {
    return substitute(
        atom -> atom instanceof Atom.Dimension d ? dimension(d.position() + offset) : of(atom));
  }

  /** Returns the value, given those of the parameters and dimensions. */
  public BigInteger evaluate(Function<Atom, BigInteger> values) {
    return substitute(atom -> constant(values.apply(atom))).constant;
  }

  /** Returns the constraint {@code this >= other}. */
  public Constraint atLeast(Affine other) {
    return Constraint.nonNegative(minus(other));
  }

  /** Returns the constraint {@code this <= other}. */
  public Constraint atMost(Affine other) {
    return other.atLeast(this);
  }

  /** Returns the constraint {@code this < other}. */
  public Constraint lessThan(Affine other) {
    return plus(1).atMost(other);
  }

  /** Returns the constraint {@code this > other}. */
  public Constraint greaterThan(Affine other) {
    return other.lessThan(this);
  }

  /** Returns the constraint {@code this = other}. */
  public Constraint equalTo(Affine other) {
    return Constraint.zero(minus(other));
  }

  /** Orders expressions by their terms; it says nothing of their values. */
  @Override
  public int compareTo(Affine other) {
    int order = Arrays.compare(atoms, other.atoms);
    order = order != 0 ? order : Arrays.compare(coefficients, other.coefficients);
    return order != 0 ? order : constant.compareTo(other.constant);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Affine that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return (Arrays.hashCode(atoms) * 31 + Arrays.hashCode(coefficients)) * 31 + constant.hashCode();
  }

  /** Returns the expression in isl's notation, with dimension {@code k} under the given name. */
  public String toString(List<String> dimensionNames) {
    return print(dimensionNames::get);
  }

  /**
   * Returns the expression in isl's notation, with dimensions named {@code i0}, {@code i1}, ....
   */
  @Override
  public String toString() {
    return print(position -> "i" + position);
  }

  private String print(Function<Integer, String> names) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < atoms.length; i++) {
      appendSign(text, coefficients[i]);
      if (coefficients[i].abs().compareTo(BigInteger.ONE) != 0) {
        text.append(coefficients[i].abs()).append(atoms[i] instanceof Atom.Floor ? "*" : "");
      }
      if (atoms[i] instanceof Atom.Floor floor) {
        text.append("floor((").append(floor.numerator().print(names));
        text.append(")/").append(floor.denominator()).append(')');
      } else {
        text.append(atoms[i] instanceof Atom.Dimension d ? names.apply(d.position()) : atoms[i]);
      }
    }
    if (constant.signum() != 0 || isConstant()) {
      appendSign(text, constant);
      text.append(constant.abs());
    }
    return text.toString();
  }

  private static void appendSign(StringBuilder text, BigInteger value) {
    if (value.signum() < 0) {
      text.append(text.isEmpty() ? "-" : " - ");
    } else if (!text.isEmpty()) {
      text.append(" + ");
    }
  }
}
