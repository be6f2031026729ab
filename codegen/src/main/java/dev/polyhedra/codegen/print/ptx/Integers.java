package dev.polyhedra.codegen.print.ptx;

import static dev.polyhedra.codegen.print.ptx.Operand.suffix;

import dev.polyhedra.frontend.ir.Folding;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * C's integer arithmetic on {@link Linear} values, in 32 bits wherever their ranges allow: the GPU
 * has no wider arithmetic, and builds that of 64 bits from two to four instructions.
 */
final class Integers {
  private final Code code;

  Integers(Code code) {
    this.code = code;
  }

  /** Returns the low bits of a value, as many as a register for that type has. */
  Operand bits(Linear value, Type type) {
    Type kind = Operand.kindOf(type);
    if (value.isConstant()) {
      return Operand.integer(kind, value.constant());
    }
    if (kind == Type.I64 && value.range().isNarrow()) {
      return widen(bits(value, Type.I32), value.range());
    }
    Operand sum = null;
    for (Linear.Term term : value.terms()) {
      sum = accumulate(sum, term, kind);
    }
    Objects.requireNonNull(sum);
    return value.constant().signum() == 0
        ? sum
        : code.cheap(kind, "add" + suffix(kind), sum, Operand.integer(kind, value.constant()));
  }

  private Operand accumulate(@Nullable Operand sum, Linear.Term term, Type kind) {
    BigInteger coefficient = term.coefficient();
    boolean isUnit = coefficient.abs().equals(BigInteger.ONE);
    boolean widens = kind == Type.I64 && term.register().kind == Type.I32;
    if (widens && !isUnit && term.range().fits(Type.I32) && Type.I32.holds(coefficient)) {
      Operand factor = Operand.integer(Type.I32, coefficient);
      return sum == null
          ? code.cheap(kind, "mul.wide.s32", term.register(), factor)
          : code.cheap(kind, "mad.wide.s32", term.register(), factor, sum);
    }
    Operand register = term.register();
    if (register.kind != kind) {
      register = widens ? widen(register, term.range()) : code.cheap(kind, "cvt.u32.u64", register);
    }
    if (!isUnit) {
      Operand factor = Operand.integer(kind, coefficient);
      return sum == null
          ? code.cheap(kind, "mul.lo" + suffix(kind), register, factor)
          : code.cheap(kind, "mad.lo" + suffix(kind), register, factor, sum);
    }
    if (sum == null) {
      return coefficient.signum() > 0 ? register : code.cheap(kind, "neg" + suffix(kind), register);
    }
    return code.cheap(
        kind, (coefficient.signum() > 0 ? "add" : "sub") + suffix(kind), sum, register);
  }

  private Operand widen(Operand register, ValueRange range) {
    return code.cheap(Type.I64, range.isNonNegative() ? "cvt.u64.u32" : "cvt.s64.s32", register);
  }

  /** Returns the value of that type which has the same low bits. */
  Linear wrap(Linear value, Type type) {
    if (value.range().fits(type)) {
      return value;
    } else if (value.isConstant()) {
      return Linear.of(type.wrap(value.constant()));
    }
    Operand register = bits(value, type);
    if (type.bytes() < 4) {
      register =
          type.isSigned()
              ? code.cheap(type, "cvt.s32" + suffix(type), register)
              : code.cheap(type, "and.b32", register, Operand.integer(type, type.max()));
    }
    return Linear.of(register, ValueRange.of(type));
  }

  /** Returns the cheapest of I32, U32, I64 and U64 for values of a type that lie in a range. */
  static Type narrowest(Type type, ValueRange range) {
    if (range.isNarrow()) {
      return range.fits(Type.I32) ? Type.I32 : Type.U32;
    }
    return type == Type.U64 ? Type.U64 : Type.I64;
  }

  /** Returns the result of an instruction on two values of that type, which lies in a range. */
  Linear apply(String opcode, Type type, Linear a, Linear b, ValueRange range) {
    return Linear.of(code.cheap(type, opcode, bits(a, type), bits(b, type)), range.within(type));
  }

  /** Returns the product, or a number with the low bits that a register for the type has of it. */
  Linear multiply(Linear a, Linear b, Type type) {
    if (a.isConstant() || b.isConstant()) {
      return a.isConstant() ? b.times(a.constant()) : a.times(b.constant());
    }
    ValueRange range = a.range().times(b.range());
    Type kind = narrowest(type, range);
    if (type.bytes() < 8 && kind.bytes() == 8) {
      kind = Type.I32;
    }
    range = range.fits(kind) ? range : ValueRange.of(kind);
    Type factors = narrowest(type, a.range().hull(b.range()));
    if (factors.bytes() < kind.bytes()) {
      String opcode = "mul.wide" + suffix(factors);
      return Linear.of(code.cheap(kind, opcode, bits(a, factors), bits(b, factors)), range);
    }
    return apply("mul.lo" + suffix(kind), kind, a, b, range);
  }

  /** Returns the lesser or the greater value. */
  Linear extreme(boolean least, Linear a, Linear b, Type type) {
    ValueRange difference = a.minus(b).range();
    if (difference.isNonNegative() || difference.high().signum() <= 0) {
      return difference.isNonNegative() == least ? b : a;
    }
    Type kind = narrowest(type, a.range().hull(b.range()));
    ValueRange range = least ? a.range().min(b.range()) : a.range().max(b.range());
    return apply((least ? "min" : "max") + suffix(kind), kind, a, b, range);
  }

  /** Returns the absolute value, which may be one more than the type has. */
  Linear magnitude(Linear value, Type type) {
    ValueRange range = value.range();
    if (range.isNonNegative() || range.high().signum() <= 0) {
      return range.isNonNegative() ? value : value.negate();
    }
    Type kind = narrowest(type, range);
    Operand result = code.cheap(kind, "abs" + suffix(kind), bits(value, kind));
    return Linear.of(result, range.within(kind).magnitude());
  }

  /** Returns the result of {@code and}, {@code or} or {@code xor}. */
  Linear bitwise(String operation, Linear a, Linear b, Type type) {
    if (a.isConstant() && b.isConstant()) {
      BigInteger x = a.constant();
      BigInteger y = b.constant();
      return Linear.of(
          operation.equals("and") ? x.and(y) : operation.equals("or") ? x.or(y) : x.xor(y));
    }
    ValueRange both = a.range().hull(b.range());
    BigInteger power =
        BigInteger.ONE.shiftLeft(Math.max(both.low().bitLength(), both.high().bitLength()));
    ValueRange range =
        new ValueRange(
            both.isNonNegative() ? BigInteger.ZERO : power.negate(),
            power.subtract(BigInteger.ONE));
    if (operation.equals("and") && b.range().isNonNegative()) {
      range = new ValueRange(BigInteger.ZERO, b.range().high());
    }
    Type kind = narrowest(type, range);
    return apply(operation + Operand.registerSuffix(kind), kind, a, b, range);
  }

  /** Shifts by a count that is less than the type's width. The result has yet to be wrapped. */
  Linear shift(boolean left, Linear value, Linear count, Type type) {
    Type kind = type.bytes() < 4 ? Type.I32 : type;
    String opcode = left ? "shl" + Operand.registerSuffix(kind) : "shr" + suffix(kind);
    Operand result = code.cheap(kind, opcode, bits(value, kind), bits(count, Type.U32));
    return Linear.of(
        result, left ? ValueRange.of(kind) : value.range().hull(ValueRange.of(0, 0)).within(kind));
  }

  /** Returns a predicate, which is a constant if the ranges decide it. */
  Operand compare(Operator operator, Linear a, Linear b, Type type) {
    Linear difference = a.minus(b);
    ValueRange range = difference.range();
    boolean first = Folding.holds(operator, range.low().signum());
    boolean spansZero = range.low().signum() < 0 && range.high().signum() > 0;
    if (!spansZero && first == Folding.holds(operator, range.high().signum())) {
      return first ? Operand.TRUE : Operand.FALSE;
    }
    Linear variable = difference.withoutConstant();
    Linear limit = Linear.of(difference.constant().negate());
    ValueRange compared = variable.range().hull(limit.range());
    boolean moveAll = compared.isNarrow() && (b.isConstant() || type.bytes() == 8);
    Type kind = narrowest(type, moveAll ? compared : a.range().hull(b.range()));
    Operand left = bits(moveAll ? variable : a, kind);
    Operand right = bits(moveAll ? limit : b, kind);
    return code.cheap(Type.BOOL, "setp" + relation(operator) + suffix(kind), left, right);
  }

  /** Returns PTX's name for a comparison. */
  static String relation(Operator comparison) {
    return switch (comparison) {
      case EQUAL -> ".eq";
      case NOT_EQUAL -> ".ne";
      case LESS -> ".lt";
      case LESS_EQUAL -> ".le";
      case GREATER -> ".gt";
      default -> ".ge";
    };
  }

  /** Returns 1 if a predicate holds, and else 0. */
  Linear truth(Operand predicate) {
    if (!predicate.isRegister()) {
      return Linear.of(predicate == Operand.TRUE ? 1 : 0);
    }
    Operand one = Operand.integer(Type.I32, 1);
    Operand zero = Operand.integer(Type.I32, 0);
    return Linear.of(
        code.cheap(Type.I32, "selp.b32", one, zero, predicate), ValueRange.of(Type.BOOL));
  }

  /** Returns the predicate for a {@code _Bool} that has been loaded. */
  Operand isSet(Operand register) {
    return code.cheap(Type.BOOL, "setp.ne.u32", register, Operand.integer(Type.U32, 0));
  }

  /** Returns the value that an operand has as that type. */
  Linear read(Operand value, Type type) {
    return type == Type.BOOL
        ? truth(value)
        : Linear.of(code.snapshot(code.inRegister(value)), ValueRange.of(type));
  }
}
