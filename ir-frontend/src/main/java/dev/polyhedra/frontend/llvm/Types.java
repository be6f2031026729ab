package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.llvm.syntax.LlvmType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The IR's types for LLVM's. An integer has no sign in LLVM; here it is signed until it matters.
 */
final class Types {
  /** Larger aggregates are not taken apart. */
  static final int MAX_SCALARS = 64;

  /**
   * A scalar that lies {@code offset} bytes into an aggregate.
   *
   * @param member how many of those bytes are the offsets of members, and not of elements
   */
  record Scalar(long offset, long member, Type type) {}

  private Types() {}

  static Type of(LlvmType type) {
    return switch (type.kind()) {
      case VOID -> Type.VOID;
      case POINTER -> Type.POINTER;
      case INTEGER -> integer(type.count());
      case FLOATING ->
          type.count() == 32
              ? Type.F32
              : type.count() == 64 ? Type.F64 : type.count() == 80 ? Type.F80 : Type.OPAQUE;
      default -> Type.OPAQUE;
    };
  }

  static Type integer(long bits) {
    return switch ((int) bits) {
      case 1 -> Type.BOOL;
      case 8 -> Type.I8;
      case 16 -> Type.I16;
      case 32 -> Type.I32;
      case 64 -> Type.I64;
      case 128 -> Type.I128;
      default -> Type.OPAQUE;
    };
  }

  static Type signed(Type type) {
    return type.isInteger() ? integer(type.bits()) : type;
  }

  static Type unsigned(Type type) {
    return switch (type) {
      case I8 -> Type.U8;
      case I16 -> Type.U16;
      case I32 -> Type.U32;
      case I64 -> Type.U64;
      case I128 -> Type.U128;
      default -> type;
    };
  }

  static boolean isAggregate(LlvmType type) {
    return type.kind() == LlvmType.Kind.STRUCT || type.kind() == LlvmType.Kind.ARRAY;
  }

  /** Returns whether a type has an array of no elements: one whose length is declared elsewhere. */
  static boolean holdsEmptyArray(LlvmType type) {
    boolean found = type.kind() == LlvmType.Kind.ARRAY && type.count() == 0;
    for (LlvmType member : isAggregate(type) ? type.elements() : List.<LlvmType>of()) {
      found |= holdsEmptyArray(member);
    }
    return found;
  }

  /** Returns the scalars of a type in order, or null if it has many or one that the IR lacks. */
  static @Nullable List<Scalar> scalars(LlvmType type) {
    List<Scalar> scalars = new ArrayList<>();
    return type.bytes() >= 0 && collect(type, 0, 0, scalars) ? scalars : null;
  }

  private static boolean collect(LlvmType type, long offset, long member, List<Scalar> scalars) {
    if (!isAggregate(type)) {
      scalars.add(new Scalar(offset, member, of(type)));
      return of(type) != Type.OPAQUE && scalars.size() <= MAX_SCALARS;
    }
    boolean small = type.count() <= MAX_SCALARS;
    for (int at = 0; small && type.bytes() > 0 && at < type.count(); at++) {
      long step = offset(type, at);
      small =
          collect(
              element(type, at),
              offset + step,
              type.kind() == LlvmType.Kind.STRUCT ? member + step : member,
              scalars);
    }
    return small;
  }

  /** Returns the type of a member or an element. */
  static LlvmType element(LlvmType aggregate, long index) {
    return aggregate.elements().get(aggregate.kind() == LlvmType.Kind.ARRAY ? 0 : (int) index);
  }

  /** Returns where a member or an element starts. */
  static long offset(LlvmType aggregate, long index) {
    return aggregate.kind() == LlvmType.Kind.ARRAY
        ? index * element(aggregate, 0).bytes()
        : aggregate.offset((int) index);
  }
}
