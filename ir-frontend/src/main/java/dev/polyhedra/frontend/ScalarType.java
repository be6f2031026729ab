package dev.polyhedra.frontend;

import dev.polyhedra.frontend.ir.Type;

/**
 * The type of an {@link Expression}. Arithmetic is C's: unsigned types wrap, and signed ones must
 * not. Later versions may add types.
 */
public enum ScalarType {
  /** The type of conditions. */
  BOOLEAN(Type.BOOL),
  /** C's {@code int8_t}. */
  INT8(Type.I8),
  /** C's {@code uint8_t}. */
  UINT8(Type.U8),
  /** C's {@code int16_t}. */
  INT16(Type.I16),
  /** C's {@code uint16_t}. */
  UINT16(Type.U16),
  /** C's {@code int32_t}. */
  INT32(Type.I32),
  /** C's {@code uint32_t}. */
  UINT32(Type.U32),
  /** C's {@code int64_t}. */
  INT64(Type.I64),
  /** C's {@code uint64_t}. */
  UINT64(Type.U64),
  /** C's {@code float}. */
  FLOAT32(Type.F32),
  /** C's {@code double}. */
  FLOAT64(Type.F64);

  private final Type type;

  ScalarType(Type type) {
    this.type = type;
  }

  Type ir() {
    return type;
  }

  static ScalarType of(Type type) {
    for (ScalarType candidate : values()) {
      if (candidate.type == type) {
        return candidate;
      }
    }
    throw new IllegalArgumentException(type + " is not a type of the builder");
  }
}
