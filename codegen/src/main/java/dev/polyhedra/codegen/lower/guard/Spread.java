package dev.polyhedra.codegen.lower.guard;

import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.greater;
import static dev.polyhedra.frontend.ir.Build.less;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.or;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.scop.Layout;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * How far a box of subscripts reaches under strides that may have any size, sign and order. Its
 * first test is made in 128 bits, and shows that the others, and the addresses, fit in 64.
 */
public final class Spread {
  private static final BigInteger FARTHEST = BigInteger.ONE.shiftLeft(60);

  private final Guard guard;
  private final String name;
  private final Expr offset;
  private final List<Side> sides = new ArrayList<>();

  /** The distance from 0 that no sum of terms exceeds, as a 128-bit integer. */
  private Expr reach;

  /** What that is known not to exceed. */
  private BigInteger bound;

  /** The subscripts from {@code low} to {@code high}, less their origin. There is at least one. */
  private record Side(Expr low, Expr high, Expr stride) {}

  /** Computes the corners and the strides, in variables whose names start with {@code name}. */
  public Spread(String name, Layout layout, Box box, Guard guard, Arithmetic arithmetic) {
    this.guard = guard;
    this.name = name;
    this.offset = arithmetic.of(layout.offset());
    this.reach = wide(absolute(offset));
    this.bound = arithmetic.magnitude(offset);
    for (int d = 0; d < layout.dimensions().size(); d++) {
      Layout.Dimension dimension = layout.dimensions().get(d);
      Expr shift = arithmetic.of(dimension.origin().negate());
      Expr low = plus(box.low(d, arithmetic), shift);
      Expr high = plus(box.high(d, 0, arithmetic), shift);
      Expr stride = number(dimension.bytes());
      for (Affine factor : dimension.factors()) {
        stride = times(arithmetic.of(factor), stride);
      }
      BigInteger far = arithmetic.magnitude(low).max(arithmetic.magnitude(high));
      bound = bound.add(far.multiply(arithmetic.magnitude(stride)));
      low = let("low" + d, low);
      Side side = new Side(low, let("high" + d, max(low, high)), let("stride" + d, stride));
      sides.add(side);
      boolean positive = low instanceof Expr.Int first && first.value().signum() >= 0;
      Expr farthest = positive ? side.high : max(negated(side.low), side.high);
      reach = plus(reach, times(wide(farthest), wide(absolute(side.stride))));
    }
    if (!Type.I128.holds(bound)) {
      throw new OverflowException();
    }
  }

  /** Returns the condition that the other values cannot be computed; perhaps the constant false. */
  public Expr isTooFar() {
    return bound.compareTo(FARTHEST) <= 0
        ? Expr.Int.FALSE
        : greater(reach, new Expr.Int(Type.I128, FARTHEST));
  }

  /** Returns the least place in the box. */
  public Expr least() {
    return corner(Operator.MIN);
  }

  /** Returns the greatest place in the box. */
  public Expr greatest() {
    return corner(Operator.MAX);
  }

  /** Returns the condition that some place in the box is not a value of a type. */
  public Expr leaves(Type type) {
    Expr outside = isTooFar();
    if (type.min().compareTo(FARTHEST.negate()) > 0) {
      outside = or(outside, less(least(), Arithmetic.constant(type.min())));
    }
    if (type.max().compareTo(FARTHEST) < 0) {
      Expr most = Arithmetic.constant(type.max());
      outside = or(outside, greater(greatest(), most));
    }
    return outside;
  }

  /**
   * Returns a condition that holds if two elements of the box may share a byte. They cannot if each
   * stride, of a side with several subscripts, clears all that the strides up to it cover.
   */
  public Expr mayCollide(long elementBytes) {
    List<Expr> steps = new ArrayList<>();
    List<Expr> covered = new ArrayList<>();
    for (int d = 0; d < sides.size(); d++) {
      Side side = sides.get(d);
      steps.add(let("step" + d, absolute(side.stride)));
      Expr count = plus(side.high, negated(side.low));
      covered.add(sides.size() == 1 ? ZERO : let("cover" + d, times(count, steps.get(d))));
    }
    Expr any = Expr.Int.FALSE;
    for (int d = 0; d < sides.size(); d++) {
      Expr needed = number(elementBytes);
      for (int other = 0; other < sides.size(); other++) {
        if (other != d) {
          Expr inner = compare(Operator.LESS_EQUAL, steps.get(other), steps.get(d));
          needed = plus(select(inner, covered.get(other)), needed);
        }
      }
      Expr several = compare(Operator.LESS, sides.get(d).low, sides.get(d).high);
      any = either(any, several, compare(Operator.LESS, steps.get(d), needed));
    }
    return any;
  }

  /** Returns a condition that holds unless places rise with the subscripts, as they do in rows. */
  public Expr mayDescend(long elementBytes) {
    Expr any = Expr.Int.FALSE;
    Expr needed = number(elementBytes);
    for (int d = sides.size() - 1; d >= 0; d--) {
      Side side = sides.get(d);
      Expr several =
          d == sides.size() - 1 ? Expr.Int.TRUE : compare(Operator.LESS, side.low, side.high);
      any = either(any, several, compare(Operator.LESS, side.stride, needed));
      Expr count = plus(side.high, negated(side.low));
      needed = plus(times(count, side.stride), needed);
    }
    return any;
  }

  /** Returns {@code known || (first && second)}. */
  private static Expr either(Expr known, Expr first, Expr second) {
    if (first.equals(Expr.Int.FALSE) || second.equals(Expr.Int.FALSE)) {
      return known;
    }
    return or(known, and(first, second));
  }

  private Expr corner(Operator extreme) {
    Expr sum = offset;
    for (Side side : sides) {
      Expr first = times(side.low, side.stride);
      Expr last = times(side.high, side.stride);
      if (side.stride instanceof Expr.Int stride) {
        boolean rises = stride.value().signum() > 0;
        sum = plus(sum, rises == (extreme == Operator.MAX) ? last : first);
      } else {
        sum = plus(sum, new Expr.Binary(extreme, first, last));
      }
    }
    return sum;
  }

  private Expr let(String role, Expr value) {
    return value instanceof Expr.Int || value instanceof Expr.Read
        ? value
        : guard.let(name + "_" + role, value);
  }

  /** Compares at once where a compiler would warn that the result is known. */
  private static Expr compare(Operator less, Expr left, Expr right) {
    int order;
    if (left instanceof Expr.Int a && right instanceof Expr.Int b) {
      order = a.value().compareTo(b.value());
    } else if (left.equals(right)) {
      order = 0;
    } else {
      return new Expr.Binary(less, left, right);
    }
    return order < (less == Operator.LESS ? 0 : 1) ? Expr.Int.TRUE : Expr.Int.FALSE;
  }

  private static Expr select(Expr condition, Expr value) {
    if (condition instanceof Expr.Int constant) {
      return constant.value().signum() == 0 ? ZERO : value;
    }
    return new Expr.Select(condition, value, ZERO);
  }

  private static Expr max(Expr left, Expr right) {
    return left instanceof Expr.Int a && right instanceof Expr.Int b
        ? new Expr.Int(Type.I64, a.value().max(b.value()))
        : new Expr.Binary(Operator.MAX, left, right);
  }

  private static Expr negated(Expr value) {
    return value instanceof Expr.Int constant
        ? new Expr.Int(Type.I64, constant.value().negate())
        : minus(ZERO, value);
  }

  private static Expr absolute(Expr value) {
    return max(value, negated(value));
  }

  private static Expr wide(Expr value) {
    return Expr.convert(Type.I128, value);
  }
}
