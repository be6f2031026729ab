package dev.polyhedra.frontend.detect.evaluate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** C's integer operators on affine operands. */
final class Arithmetic {
  /** Larger factors belong to hashes, not to subscripts. */
  private static final int MAX_FACTOR_BITS = 31;

  private Arithmetic() {}

  /** Returns whether the bits of the result follow from the bits of the operands. */
  static boolean isModular(Expr.Binary binary) {
    return switch (binary.operator()) {
      case ADD, SUBTRACT, MULTIPLY -> binary.wraps();
      // GNU C lets a signed shift overflow.
      case SHIFT_LEFT, BIT_AND, BIT_XOR -> true;
      default -> false;
    };
  }

  /**
   * Returns the result, or no pieces if it is not affine. The operands are exact unless the
   * operation {@link #isModular}.
   */
  static List<Piece> apply(Expr.Binary binary, Affine left, Affine right) {
    boolean exact = !isModular(binary);
    Affine a = exact ? left : nearZero(left, binary.type());
    Affine b = exact || binary.operator().isShift() ? right : nearZero(right, binary.type());
    return switch (binary.operator()) {
      case ADD -> whole(a.plus(b), exact);
      case SUBTRACT -> whole(a.minus(b), exact);
      case MULTIPLY -> a.isConstant() ? product(b, a, exact) : product(a, b, exact);
      case MIN -> choice(Condition.compare(Operator.LESS, a, b), a, b);
      case MAX -> choice(Condition.compare(Operator.LESS, a, b), b, a);
      case BIT_AND -> a.isConstant() ? masked(b, a) : masked(a, b);
      case BIT_XOR -> a.isConstant() && !b.isConstant() ? flipped(b, a) : flipped(a, b);
      case SHIFT_LEFT, SHIFT_RIGHT -> shifted(binary, a, b);
      case DIVIDE, REMAINDER, FLOOR_DIVIDE, CEIL_DIVIDE, FLOOR_MODULO -> divided(binary, a, b);
      default -> List.of();
    };
  }

  /** Returns the result on operands that may have products, or null if it is no polynomial. */
  static @Nullable Sum expand(Expr.Binary binary, Sum left, Sum right) {
    boolean exact = !isModular(binary);
    Sum a = exact ? left : nearZero(left, binary.type());
    Sum b = exact || binary.operator().isShift() ? right : nearZero(right, binary.type());
    return switch (binary.operator()) {
      case ADD -> a.plus(b);
      case SUBTRACT -> a.plus(b.times(-1));
      case MULTIPLY -> a.times(b);
      default -> {
        List<Piece> power =
            b.isAffine() ? shifted(binary, Affine.constant(1), b.value().linear()) : List.of();
        yield power.isEmpty() ? null : a.times(power.get(0).sum());
      }
    };
  }

  /**
   * Divides the step out of a counter that goes by it, as {@code (i - lo) / step} does. Returns no
   * pieces unless that leaves nothing over. The operands are exact.
   */
  static List<Piece> cancel(List<Piece> dividend, List<Piece> divisor) {
    List<Piece> quotients = new ArrayList<>();
    for (Piece piece : dividend) {
      // A steady product is known only in 64 bits, which will not do for a division.
      for (Polynomial.Term term : piece.sum().value().terms()) {
        if (term.steady().size() > 1) {
          return List.of();
        }
      }
      boolean plain = divisor.size() == 1 && divisor.get(0).sum().isAffine();
      Polynomial by = plain ? divisor.get(0).sum().value() : Polynomial.ZERO;
      Polynomial quotient = by.varies() ? null : piece.sum().value().over(by);
      if (quotient == null || !quotient.isAffine()) {
        return List.of();
      }
      quotients.add(new Piece(piece.guard(), quotient.linear(), true));
    }
    return quotients;
  }

  /** Returns whether {@link #expand} takes the operation. */
  static boolean isPolynomial(Expr.Binary binary) {
    return switch (binary.operator()) {
      case ADD, SUBTRACT, MULTIPLY, SHIFT_LEFT -> true;
      default -> false;
    };
  }

  static Sum nearZero(Sum sum, Type type) {
    return sum.value().isConstant()
        ? Sum.of(nearZero(sum.value().linear(), type)).with(sum.rows())
        : sum;
  }

  /** Takes a constant as signed, so that adding {@code (unsigned) -1} subtracts 1. */
  private static Affine nearZero(Affine value, Type type) {
    if (!value.isConstant() || type == Type.BOOL) {
      return value;
    }
    BigInteger modulus = BigInteger.ONE.shiftLeft(type.bits());
    BigInteger low = value.constantTerm().mod(modulus);
    return Affine.constant(low.testBit(type.bits() - 1) ? low.subtract(modulus) : low);
  }

  private static List<Piece> product(Affine value, Affine factor, boolean exact) {
    BigInteger constant = factor.constantTerm();
    return factor.isConstant() && (value.isConstant() || constant.bitLength() <= MAX_FACTOR_BITS)
        ? whole(value.times(constant), exact)
        : List.of();
  }

  /**
   * A mask of low bits is a remainder, and its complement rounds down. A mask of other neighbouring
   * bits does both; but a steady {@code flags & 4} is simpler as a parameter of its own.
   */
  private static List<Piece> masked(Affine value, Affine mask) {
    BigInteger bits = mask.constantTerm();
    BigInteger unit = Polynomial.varies(value) ? bits.and(bits.negate()) : BigInteger.ONE;
    BigInteger modulus = bits.signum() < 0 ? bits.negate() : bits.add(unit.max(BigInteger.ONE));
    if (!mask.isConstant() || modulus.bitCount() != 1 || modulus.bitLength() > MAX_FACTOR_BITS) {
      return List.of();
    }
    Affine low = value.modulo(modulus);
    if (bits.signum() < 0) {
      return whole(value.minus(low), false);
    }
    return whole(unit.bitLength() > 1 ? low.minus(value.modulo(unit)) : low, true);
  }

  /** Flipping all bits subtracts from -1, and flipping the last adds 1 to an even number. */
  private static List<Piece> flipped(Affine value, Affine mask) {
    if (mask.equals(Affine.constant(1))) {
      return whole(value.plus(1).minus(value.modulo(2).times(2)), false);
    }
    return mask.equals(Affine.constant(-1)) ? whole(mask.minus(value), false) : List.of();
  }

  private static List<Piece> shifted(Expr.Binary shift, Affine value, Affine count) {
    BigInteger places = count.constantTerm();
    int limit = Math.min(shift.type().bits(), MAX_FACTOR_BITS);
    if (!count.isConstant()
        || places.signum() < 0
        || places.compareTo(BigInteger.valueOf(limit)) >= 0) {
      return List.of();
    }
    BigInteger power = BigInteger.ONE.shiftLeft(places.intValue());
    return shift.operator() == Operator.SHIFT_LEFT
        ? whole(value.times(power), false)
        : whole(value.floorDivide(power), true);
  }

  private static List<Piece> divided(Expr.Binary division, Affine value, Affine divisor) {
    BigInteger by = divisor.constantTerm();
    if (!divisor.isConstant() || by.signum() == 0 || by.bitLength() > MAX_FACTOR_BITS) {
      return List.of();
    }
    Affine down = value.floorDivide(by.abs());
    Affine up = value.negate().floorDivide(by.abs()).negate();
    Operator operator = division.operator();
    boolean remainder = operator == Operator.REMAINDER || operator == Operator.FLOOR_MODULO;
    Affine ifDown = remainder ? value.minus(down.times(by.abs())) : down.times(by.signum());
    Affine ifUp = remainder ? value.minus(up.times(by.abs())) : up.times(by.signum());
    if (operator == Operator.CEIL_DIVIDE) {
      return whole(ifUp, true);
    }
    boolean truncates = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
    if (!truncates || !division.type().isSigned() || down.equals(up)) {
      // The least value over -1 does not fit.
      return whole(ifDown, by.signum() > 0 || !division.wraps());
    }
    return choice(Condition.compare(Operator.LESS, value, Affine.ZERO), ifUp, ifDown);
  }

  private static List<Piece> choice(Condition condition, Affine whenTrue, Affine whenFalse) {
    return List.of(
        new Piece(condition.holds(), whenTrue, true),
        new Piece(condition.fails(), whenFalse, true));
  }

  private static List<Piece> whole(Affine value, boolean exact) {
    return List.of(new Piece(Formula.TRUE, value, exact));
  }
}
