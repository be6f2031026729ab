package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The value of an integer or a pointer: a polynomial, with what its making tells of an array's
 * shape. No term has more than one factor that varies.
 *
 * @param value of a pointer, in bytes from its base
 * @param strides what varying values were multiplied by, in the order of the source. They tell
 *     {@code i * (n + 1)} from {@code i * n + i}.
 * @param base where a pointer starts from; null for an integer
 * @param rows the subscripts as they were written, if the value steps through declared rows
 */
public record Sum(
    Polynomial value, List<Polynomial> strides, @Nullable Base base, @Nullable Rows rows) {
  private static final int MAX_DEGREE = 10;
  private static final int MAX_TERMS = 1024;
  private static final int MAX_STRIDES = 32;

  /**
   * An array or a structure, or the value that a pointer has when the SCoP starts.
   *
   * @param member the sum of the offsets of the members that the address has selected
   * @param path their names, each after a dot
   * @param entry if the variable stands for all rows of a table, the entry that picks one
   */
  public record Base(Variable variable, long member, String path, @Nullable Entry entry) {
    boolean isSame(Base other) {
      return variable.equals(other.variable)
          && (entry == null || entry.address.isSame(Objects.requireNonNull(other.entry).address));
    }

    Base substitute(List<Affine> values) {
      return entry == null
          ? this
          : new Base(
              variable, member, path, new Entry(entry.address.substitute(values), entry.certain));
    }

    /** Returns the value of a base that has no entry. */
    public Expr address() {
      return variable.type() == Type.POINTER
          ? new Expr.Read(variable)
          : new Expr.AddressOf(variable);
    }
  }

  /**
   * The place in a table that a pointer was loaded from.
   *
   * @param certain whether it was read whatever the data
   */
  public record Entry(Sum address, boolean certain) {}

  public static Sum of(Affine value) {
    return of(Polynomial.of(value));
  }

  public static Sum of(Polynomial value) {
    return new Sum(value, List.of(), null, null);
  }

  /** Returns the address of an array, or the value of a pointer. */
  public static Sum start(Variable variable) {
    return new Sum(Polynomial.ZERO, List.of(), new Base(variable, 0, "", null), Rows.NONE);
  }

  /** Returns whether this is an integer without products. */
  public boolean isAffine() {
    return base == null && value.isAffine();
  }

  /** Returns whether this points into a row of a table. */
  public boolean isInRow() {
    return base != null && base.entry != null;
  }

  public boolean hasBaseOf(Sum other) {
    return (base == null || other.base == null)
        ? (base == null && other.base == null)
        : base.isSame(other.base);
  }

  public boolean isSame(Sum other) {
    return hasBaseOf(other) && value.equals(other.value);
  }

  /** Returns a pointer's distance from its base. */
  public Sum offset() {
    return new Sum(value, strides, null, null);
  }

  public Sum with(@Nullable Rows declared) {
    return new Sum(value, strides, base, declared);
  }

  /** Adds an integer. */
  public Sum plus(Sum other) {
    return new Sum(value.plus(other.value), union(strides, other.strides), base, null);
  }

  public Sum times(long factor) {
    return new Sum(value.times(BigInteger.valueOf(factor)), strides, null, null);
  }

  /** Returns the product of two integers, or null if both vary or it would be huge. */
  public @Nullable Sum times(Sum other) {
    if (other.value.varies()) {
      return value.varies() ? null : other.times(this);
    }
    Polynomial factor = other.value;
    if (value.degree() + factor.degree() > MAX_DEGREE
        || value.terms().size() * factor.terms().size() > MAX_TERMS) {
      return null;
    }
    Polynomial product = value.times(factor);
    for (Polynomial.Term term : product.terms()) {
      if (term.coefficient().bitLength() > Products.MAX_COEFFICIENT_BITS) {
        return null;
      }
    }
    if (factor.isConstant()) {
      return new Sum(product, strides, null, null);
    }
    BigInteger content = factor.content();
    boolean falls = factor.terms().get(0).coefficient().signum() < 0;
    Polynomial stride = factor.over(falls ? content.negate() : content);
    List<Polynomial> scaled = new ArrayList<>();
    for (Polynomial inner : strides) {
      scaled.add(inner.times(stride));
    }
    return new Sum(product, value.varies() ? union(scaled, List.of(stride)) : scaled, null, null);
  }

  /** Replaces dimension {@code k} by {@code values.get(k)}. */
  Sum substitute(List<Affine> values) {
    return new Sum(
        value.substitute(values), strides, base == null ? null : base.substitute(values), null);
  }

  private static List<Polynomial> union(List<Polynomial> first, List<Polynomial> second) {
    List<Polynomial> all = new ArrayList<>(first);
    for (Polynomial stride : second) {
      if (!all.contains(stride) && all.size() < MAX_STRIDES) {
        all.add(stride);
      }
    }
    return all;
  }
}
