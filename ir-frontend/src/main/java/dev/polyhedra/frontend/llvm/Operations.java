package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * LLVM's arithmetic, comparisons and casts on values of the IR. A flag that makes poison may always
 * be ignored, and is, unless it helps detection. So are the fast-math flags. A method returns null
 * for what the IR cannot express.
 */
final class Operations {
  private static final List<String> ORDERS = List.of("lt", "le", "gt", "ge");
  private static final List<Operator> ORDERINGS =
      List.of(Operator.LESS, Operator.LESS_EQUAL, Operator.GREATER, Operator.GREATER_EQUAL);

  private Operations() {}

  static Expr signed(Expr value) {
    return Identities.convert(Types.signed(value.type()), value);
  }

  static Expr unsigned(Expr value) {
    return Identities.convert(Types.unsigned(value.type()), value);
  }

  /** Returns the type in which to combine two values, if either sign will do. */
  static Type common(Expr left, Expr right) {
    return left instanceof Expr.Int ? right.type() : left.type();
  }

  /** Returns an operation on integers that wraps, or else has no meaning if it overflows. */
  static Expr integer(Operator operator, Expr left, Expr right, boolean wraps) {
    Type type = wraps ? common(left, right) : Types.signed(left.type());
    return Identities.apply(
        new Expr.Binary(
            operator, Identities.convert(type, left), Identities.convert(type, right), wraps));
  }

  /** {@code consumed} says that the program has no meaning if the result is poison. */
  static @Nullable Expr binary(Instruction operation, Expr left, Expr right, boolean consumed) {
    if (left.type() == Type.BOOL) {
      return logical(operation, left, right);
    }
    boolean wraps = !(consumed && operation.has("nsw"));
    return switch (operation.opcode()) {
      case "add" -> integer(Operator.ADD, left, right, wraps);
      case "sub" -> integer(Operator.SUBTRACT, left, right, wraps);
      case "mul" -> integer(Operator.MULTIPLY, left, right, wraps);
      case "sdiv" -> signedQuotient(operation, signed(left), signed(right));
      case "srem" -> new Expr.Binary(Operator.REMAINDER, signed(left), signed(right));
      case "udiv" -> new Expr.Binary(Operator.DIVIDE, unsigned(left), unsigned(right));
      case "urem" -> new Expr.Binary(Operator.REMAINDER, unsigned(left), unsigned(right));
      case "shl" -> shiftLeft(left, right, wraps);
      case "lshr" -> new Expr.Binary(Operator.SHIFT_RIGHT, unsigned(left), right);
      case "ashr" -> shiftRight(signed(left), right);
      case "and" -> masked(left, right);
      case "or" ->
          operation.has("disjoint")
              ? integer(Operator.ADD, left, right, !consumed)
              : bits(Operator.BIT_OR, left, right);
      case "xor" -> bits(Operator.BIT_XOR, left, right);
      case "fadd" -> new Expr.Binary(Operator.ADD, left, right);
      case "fsub" -> Build.minus(left, right);
      case "fmul" -> new Expr.Binary(Operator.MULTIPLY, left, right);
      case "fdiv" -> new Expr.Binary(Operator.DIVIDE, left, right);
      case "frem" -> Intrinsics.library("fmod", List.of(left, right), Position.NONE);
      default -> null;
    };
  }

  private static @Nullable Expr logical(Instruction operation, Expr left, Expr right) {
    return switch (operation.opcode()) {
      case "and", "mul" -> Identities.binary(Operator.AND, left, right);
      case "or" -> Identities.binary(Operator.OR, left, right);
      case "xor", "add", "sub" -> differ(left, right);
      default -> null;
    };
  }

  private static Expr differ(Expr left, Expr right) {
    return right instanceof Expr.Int
        ? Build.isConstant(right, 0) ? left : Identities.not(left)
        : Build.unequal(Expr.convert(Type.I32, left), Expr.convert(Type.I32, right));
  }

  private static Expr bits(Operator operator, Expr left, Expr right) {
    Type type = common(left, right);
    return Identities.binary(
        operator, Identities.convert(type, left), Identities.convert(type, right));
  }

  /** A mask of the low half is how LLVM narrows a value and widens it again. */
  private static Expr masked(Expr value, Expr mask) {
    return value.type().bits() == Long.SIZE && Build.isConstant(mask, 0xffffffffL)
        ? Identities.convert(Type.I64, Identities.convert(Type.U32, value))
        : bits(Operator.BIT_AND, value, mask);
  }

  /** A division that leaves nothing over may as well round down, which needs no cases. */
  private static Expr signedQuotient(Instruction division, Expr left, Expr right) {
    return division.has("exact")
            && right instanceof Expr.Int by
            && by.value().signum() > 0
            && by.value().bitCount() == 1
        ? new Expr.Binary(
            Operator.SHIFT_RIGHT, left, Expr.integer(Type.I32, by.value().getLowestSetBit()))
        : new Expr.Binary(Operator.DIVIDE, left, right);
  }

  private static Expr shiftLeft(Expr value, Expr count, boolean wraps) {
    Type type = value.type();
    if (count instanceof Expr.Int places
        && places.value().signum() >= 0
        && places.value().compareTo(BigInteger.valueOf(type.bits() - 1L)) < 0) {
      return integer(
          Operator.MULTIPLY,
          value,
          new Expr.Int(type, BigInteger.ONE.shiftLeft(places.value().intValue())),
          wraps);
    }
    return new Expr.Binary(Operator.SHIFT_LEFT, unsigned(value), count);
  }

  /** Shifting the low half up and down again is how LLVM extends its sign. */
  private static Expr shiftRight(Expr value, Expr count) {
    if (value.type() == Type.I64
        && Build.isConstant(count, 32)
        && value instanceof Expr.Binary up
        && up.operator() == Operator.MULTIPLY
        && Build.isConstant(up.right(), 1L << 32)) {
      return Identities.convert(Type.I64, Identities.convert(Type.I32, up.left()));
    }
    return new Expr.Binary(Operator.SHIFT_RIGHT, value, count);
  }

  static boolean isSignedComparison(Instruction test) {
    return test.is("icmp")
        && (test.has("slt") || test.has("sle") || test.has("sgt") || test.has("sge"));
  }

  static @Nullable Expr compareIntegers(Instruction test, Expr left, Expr right) {
    boolean isEquality = test.has("eq") || test.has("ne");
    if (left.type() == Type.BOOL) {
      return !isEquality
          ? null
          : test.has("ne") ? differ(left, right) : Identities.not(differ(left, right));
    }
    Type type = common(left, right);
    if (isSignedComparison(test)) {
      type = type == Type.POINTER ? Type.I64 : Types.signed(type);
    } else if (!isEquality) {
      type = test.has("samesign") ? Types.signed(type) : Types.unsigned(type);
    }
    Operator operator =
        test.has("eq") ? Operator.EQUAL : test.has("ne") ? Operator.NOT_EQUAL : null;
    for (int at = 0; at < ORDERS.size(); at++) {
      operator =
          test.has("s" + ORDERS.get(at)) || test.has("u" + ORDERS.get(at))
              ? ORDERINGS.get(at)
              : operator;
    }
    return operator == null
        ? null
        : Identities.binary(
            operator, Identities.convert(type, left), Identities.convert(type, right));
  }

  /** C's comparisons are the ordered ones, but for {@code !=}. */
  static @Nullable Expr compareReals(Instruction test, Expr left, Expr right) {
    for (int at = 0; at < ORDERS.size(); at++) {
      if (test.has("o" + ORDERS.get(at))) {
        return new Expr.Binary(ORDERINGS.get(at), left, right);
      } else if (test.has("u" + ORDERS.get(at))) {
        return new Expr.Not(new Expr.Binary(ORDERINGS.get(ORDERS.size() - 1 - at), left, right));
      }
    }
    if (test.has("oeq") || test.has("une")) {
      return new Expr.Binary(test.has("oeq") ? Operator.EQUAL : Operator.NOT_EQUAL, left, right);
    } else if (test.has("one") || test.has("ueq")) {
      Expr apart =
          new Expr.Binary(Operator.OR, Build.less(left, right), Build.greater(left, right));
      return test.has("one") ? apart : new Expr.Not(apart);
    } else if (test.has("uno") || test.has("ord")) {
      Expr unordered = Identities.binary(Operator.OR, isNan(left), isNan(right));
      return test.has("uno") ? unordered : Identities.not(unordered);
    }
    return test.has("true") ? Expr.Int.TRUE : test.has("false") ? Expr.Int.FALSE : null;
  }

  static Expr isNan(Expr value) {
    if (value instanceof Expr.Real real && !real.digits().equals("nan")) {
      return Expr.Int.FALSE;
    }
    Expr test = new Expr.Call(Type.I32, "isnan", List.of(value), true, Position.NONE);
    return Build.unequal(test, Expr.integer(Type.I32, 0));
  }

  static @Nullable Expr cast(Instruction cast, Expr value) {
    Type to = Types.of(cast.type());
    return switch (cast.opcode()) {
      case "trunc" -> to == Type.BOOL ? lowBit(cast, value) : Identities.convert(to, value);
      case "zext", "uitofp" ->
          Identities.convert(to, cast.has("nneg") ? signed(value) : unsigned(value));
      case "sext", "sitofp" ->
          Identities.convert(
              to,
              value.type() == Type.BOOL
                  ? Build.minus(Expr.integer(Type.I32, 0), Expr.convert(Type.I32, value))
                  : signed(value));
      case "fptrunc", "fpext" -> Expr.convert(to, value);
      case "fptosi", "fptoui" ->
          to == Type.BOOL ? null : Expr.convert(cast.is("fptoui") ? Types.unsigned(to) : to, value);
      case "ptrtoint", "ptrtoaddr" ->
          to.bits() > Long.SIZE || to == Type.BOOL
              ? null
              : Identities.convert(to, Expr.convert(Type.I64, value));
      case "inttoptr" -> Expr.convert(to, Identities.convert(Type.U64, unsigned(value)));
      case "bitcast" -> to == Types.signed(value.type()) ? value : null;
      default -> null;
    };
  }

  private static Expr lowBit(Instruction cast, Expr value) {
    Expr bit =
        cast.has("nuw") ? value : bits(Operator.BIT_AND, value, Expr.integer(value.type(), 1));
    return Identities.binary(Operator.NOT_EQUAL, bit, Expr.integer(bit.type(), 0));
  }
}
