package dev.polyhedra.frontend;

import dev.polyhedra.frontend.interpreter.Memory;
import dev.polyhedra.frontend.ir.Type;
import java.lang.reflect.Array;
import java.util.List;

/** Moves Java's primitive arrays into the interpreter's memory and back. */
final class JavaArrays {
  private static final List<Type> TYPES =
      List.of(Type.I8, Type.I16, Type.I32, Type.I64, Type.F32, Type.F64);

  private JavaArrays() {}

  /** Returns the class of the arrays that stand for arrays of this type. */
  static Class<?> classFor(Type element) {
    return switch (element) {
      case I16, U16 -> short[].class;
      case I32, U32 -> int[].class;
      case I64, U64 -> long[].class;
      case F32 -> float[].class;
      case F64 -> double[].class;
      default -> byte[].class;
    };
  }

  /** Returns the address of a copy of the array. */
  static long copyIn(Object array, Memory memory) {
    Type type = elementOf(array);
    long address = memory.allocate((long) Array.getLength(array) * type.bytes());
    for (int i = 0; i < Array.getLength(array); i++) {
      memory.store(type, address + (long) i * type.bytes(), (Number) Array.get(array, i));
    }
    return address;
  }

  static void copyOut(Memory memory, long address, Object array) {
    Type type = elementOf(array);
    for (int i = 0; i < Array.getLength(array); i++) {
      Number value = memory.load(type, address + (long) i * type.bytes());
      switch (type) {
        case I8 -> Array.setByte(array, i, value.byteValue());
        case I16 -> Array.setShort(array, i, value.shortValue());
        case I32 -> Array.setInt(array, i, value.intValue());
        case I64 -> Array.setLong(array, i, value.longValue());
        default -> Array.set(array, i, value);
      }
    }
  }

  private static Type elementOf(Object array) {
    for (Type type : TYPES) {
      if (classFor(type).isInstance(array)) {
        return type;
      }
    }
    throw new IllegalArgumentException(array.getClass() + " is not an array of numbers");
  }
}
