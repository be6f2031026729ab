package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.scop.Layout;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dimension of an array whose shape is being recovered.
 *
 * @param factor its stride is this times {@code bytes}
 * @param subscripts one for each reference
 */
public record Axis(Polynomial factor, long bytes, List<Affine> subscripts) {
  /** Makes an axis whose stride is a constant. */
  public Axis(long bytes, List<Affine> subscripts) {
    this(Polynomial.of(Affine.constant(1)), bytes, subscripts);
  }

  /** Returns the axis of a stride, whose subscripts share no divisor. */
  public static Axis of(Division.Stride stride, Symbols symbols) {
    BigInteger bytes = stride.content(false);
    List<Affine> subscripts = new ArrayList<>();
    for (Polynomial quotient : stride.quotients()) {
      subscripts.add(Products.hoist(quotient.over(bytes), symbols));
    }
    if (bytes.bitLength() >= Long.SIZE) {
      throw Products.tooLarge();
    }
    return new Axis(stride.value(), bytes.longValue(), subscripts);
  }

  public Layout.Dimension dimension(Affine origin, Symbols symbols) {
    return new Layout.Dimension(
        origin, factor.isConstant() ? List.of() : List.of(Products.hoist(factor, symbols)), bytes);
  }

  /** Returns how many steps along an inner axis make one along this, if that is affine. */
  public @Nullable Affine extentOf(Axis inner) {
    Polynomial step = inner.factor.times(BigInteger.valueOf(inner.bytes));
    Polynomial quotient = factor.times(BigInteger.valueOf(bytes)).over(step);
    return quotient != null && quotient.isAffine() ? quotient.linear() : null;
  }

  /** Adds to one reference's subscript. */
  public void move(int reference, Affine distance) {
    subscripts.set(reference, subscripts.get(reference).plus(distance));
  }
}
