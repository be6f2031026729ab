package dev.polyhedra.stress.programs.mixed;

import dev.polyhedra.stress.run.Dice;

/** A type of number, under its name in {@code harness.h}. */
enum Type {
  F64("double"),
  F32("float"),
  F80("long double"),
  I64("long"),
  U64("size_t"),
  I32("int"),
  U32("unsigned"),
  I16("short"),
  U16("unsigned short"),
  I8("signed char"),
  U8("unsigned char"),
  BOOL("_Bool");

  final String spelling;

  Type(String spelling) {
    this.spelling = spelling;
  }

  static Type real(Dice dice) {
    return dice.oneIn(30) ? F80 : dice.pick(F64, F32);
  }

  static Type whole(Dice dice) {
    return dice.pick(
        I32, I32, I32, I32, I32, U32, U32, U32, I64, I64, U64, I16, U16, I8, U8, U8, BOOL);
  }

  /** Returns a type that holds all of a range, with a few steps to spare. */
  static Type holding(long least, long most, Dice dice) {
    Type type = dice.pick(I32, I32, I64, I64, U64, U64, U64, U32, U32, I16, U16, I8, U8);
    long limit =
        type == I8 ? 120 : type == U8 ? 250 : type == I16 || type == U16 ? 32_000 : 1 << 30;
    return (least < 0 && type.isUnsigned()) || Math.max(most, -least) > limit ? I32 : type;
  }

  boolean isReal() {
    return this == F64 || this == F32 || this == F80;
  }

  boolean isUnsigned() {
    return wraps() || this == U16 || this == U8;
  }

  /** Whether arithmetic on it is unsigned. */
  boolean wraps() {
    return this == U64 || this == U32;
  }
}
