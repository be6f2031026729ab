package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** The integers from {@code low} to {@code high}, both included. */
record ValueRange(BigInteger low, BigInteger high) {
  private static final Map<Type, ValueRange> OF_TYPES = new EnumMap<>(Type.class);

  static {
    for (Type type : Type.values()) {
      if (type.isInteger()) {
        OF_TYPES.put(type, new ValueRange(type.min(), type.max()));
      }
    }
  }

  static ValueRange of(long low, long high) {
    return new ValueRange(BigInteger.valueOf(low), BigInteger.valueOf(high));
  }

  /** Returns the values of an integer type. */
  static ValueRange of(Type type) {
    return Objects.requireNonNull(OF_TYPES.get(type));
  }

  boolean fits(Type type) {
    return type.holds(low) && type.holds(high);
  }

  /** Returns whether 32 bits tell its values apart, as signed or as unsigned. */
  boolean isNarrow() {
    return fits(Type.I32) || fits(Type.U32);
  }

  boolean isNonNegative() {
    return low.signum() >= 0;
  }

  boolean isSameAs(ValueRange other) {
    return low.equals(other.low) && high.equals(other.high);
  }

  /** Returns the range of the absolute values. */
  ValueRange magnitude() {
    return new ValueRange(BigInteger.ZERO, low.abs().max(high.abs()));
  }

  ValueRange negate() {
    return new ValueRange(high.negate(), low.negate());
  }

  ValueRange times(ValueRange other) {
    BigInteger a = low.multiply(other.low);
    BigInteger b = low.multiply(other.high);
    BigInteger c = high.multiply(other.low);
    BigInteger d = high.multiply(other.high);
    return new ValueRange(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
  }

  ValueRange min(ValueRange other) {
    return new ValueRange(low.min(other.low), high.min(other.high));
  }

  ValueRange max(ValueRange other) {
    return new ValueRange(low.max(other.low), high.max(other.high));
  }

  ValueRange hull(ValueRange other) {
    return new ValueRange(low.min(other.low), high.max(other.high));
  }

  /** Returns what is left of the range for a value that is known to have that type. */
  ValueRange within(Type type) {
    ValueRange all = of(type);
    return new ValueRange(low.max(all.low).min(all.high), high.min(all.high).max(all.low));
  }
}
