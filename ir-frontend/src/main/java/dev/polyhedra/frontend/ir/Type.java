package dev.polyhedra.frontend.ir;

import java.math.BigInteger;

/** The type of a value. Integers are two's complement, and pointers have no pointee type. */
public enum Type {
  /** 0 or 1, in one byte. Conditions have this type. */
  BOOL(1, "bool"),
  I8(1, "i8"),
  U8(1, "u8"),
  I16(2, "i16"),
  U16(2, "u16"),
  I32(4, "i32"),
  U32(4, "u32"),
  I64(8, "i64"),
  U64(8, "u64"),
  I128(16, "i128"),
  U128(16, "u128"),
  F32(4, "f32"),
  F64(8, "f64"),
  /** C's {@code long double}: the x87's 80 bits, stored in 16 bytes. */
  F80(16, "f80"),
  POINTER(8, "ptr"),
  /** No value. */
  VOID(0, "void"),
  /** Anything else: an array or structure as a whole, a complex number, a vector. */
  OPAQUE(0, "opaque");

  private final int bytes;
  private final String text;

  Type(int bytes, String text) {
    this.bytes = bytes;
    this.text = text;
  }

  /** Returns the size in memory, or 0 if there is none. */
  public int bytes() {
    return bytes;
  }

  /** Returns whether this is an integer type, which {@link #BOOL} is. */
  public boolean isInteger() {
    return compareTo(U128) <= 0;
  }

  /** Returns whether this is an integer type of at most 64 bits, as subscripts and bounds have. */
  public boolean isIndex() {
    return compareTo(U64) <= 0;
  }

  /** Returns whether this is a signed integer type. */
  public boolean isSigned() {
    return this == I8 || this == I16 || this == I32 || this == I64 || this == I128;
  }

  /** Returns whether this is a floating type. */
  public boolean isFloating() {
    return this == F32 || this == F64 || this == F80;
  }

  /** Returns whether this is an integer or a floating type. */
  public boolean isArithmetic() {
    return isInteger() || isFloating();
  }

  /** Returns the number of bits in a value of an integer type. */
  public int bits() {
    return this == BOOL ? 1 : 8 * bytes;
  }

  /** Returns the least value of an integer type. */
  public BigInteger min() {
    return isSigned() ? BigInteger.ONE.shiftLeft(bits() - 1).negate() : BigInteger.ZERO;
  }

  /** Returns the greatest value of an integer type. */
  public BigInteger max() {
    return BigInteger.ONE.shiftLeft(isSigned() ? bits() - 1 : bits()).subtract(BigInteger.ONE);
  }

  /** Returns whether an integer type has this value. */
  public boolean holds(BigInteger value) {
    return isSigned()
        ? value.bitLength() < bits()
        : value.signum() >= 0 && value.bitLength() <= bits();
  }

  /** Returns the value of this integer type that has the same low bits. */
  public BigInteger wrap(BigInteger value) {
    if (holds(value)) {
      return value;
    }
    return value.subtract(min()).mod(BigInteger.ONE.shiftLeft(bits())).add(min());
  }

  @Override
  public String toString() {
    return text;
  }
}
