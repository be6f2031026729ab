package dev.polyhedra.core.affine;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link Affine} expression multiplies by constants: a parameter, a dimension or a floor.
 * Atoms are ordered in that way, and then by name, position or content.
 */
public sealed interface Atom extends Comparable<Atom> {
  // The records spell out equals and hashCode: the generated ones are slow to link in a cold JVM.

  /** A symbolic constant. */
  record Parameter(String name) implements Atom {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Parameter that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** A coordinate of a point, counted from 0. In a map, the outputs follow the inputs. */
  record Dimension(int position) implements Atom {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Dimension that && position == that.position;
    }

    @Override
    public int hashCode() {
      return position;
    }

    @Override
    public String toString() {
      return "i" + position;
    }
  }

  /** A quotient by a constant above 1, rounded down. {@link Affine#floorDivide} makes them. */
  record Floor(Affine numerator, BigInteger denominator) implements Atom {
    /** Refuses a denominator below 2. */
    public Floor {
      if (denominator.compareTo(BigInteger.ONE) <= 0) {
        throw new IllegalArgumentException("the denominator " + denominator + " is not above 1");
      }
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Floor that
          && denominator.equals(that.denominator)
          && numerator.equals(that.numerator);
    }

    @Override
    public int hashCode() {
      return numerator.hashCode() * 31 + denominator.hashCode();
    }

    @Override
    public String toString() {
      return "floor((" + numerator + ")/" + denominator + ")";
    }
  }

  @Override
  default int compareTo(Atom other) {
    if (this instanceof Parameter a && other instanceof Parameter b) {
      return a.name().compareTo(b.name());
    }
    if (this instanceof Dimension a && other instanceof Dimension b) {
      return Integer.compare(a.position(), b.position());
    }
    if (this instanceof Floor a && other instanceof Floor b) {
      int order = a.denominator().compareTo(b.denominator());
      return order != 0 ? order : a.numerator().compareTo(b.numerator());
    }
    return this instanceof Parameter || other instanceof Floor ? -1 : 1;
  }
}
