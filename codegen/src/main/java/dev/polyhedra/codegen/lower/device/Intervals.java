package dev.polyhedra.codegen.lower.device;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.HashMap;
import java.util.Map;

/** Bounds small integer expressions, from the bounds of their variables. */
final class Intervals {
  /** Stands for any bound of at least this magnitude. */
  private static final long FAR = 1L << 30;

  private static final Interval ANY = new Interval(-FAR, FAR);

  private record Interval(long low, long high) {
    Interval {
      low = Math.max(-FAR, Math.min(low, FAR - 1));
      high = Math.min(FAR, Math.max(high, 1 - FAR));
    }

    boolean isFinite() {
      return low > -FAR && high < FAR;
    }
  }

  private final Map<Variable, Interval> known = new HashMap<>();

  /** Learns that a variable is between two values, from now on. */
  void limit(Variable variable, Expr low, Expr high) {
    known.put(variable, new Interval(of(low).low, of(high).high));
  }

  /** Returns whether a value is surely from {@code low} to {@code high}. */
  boolean isWithin(Expr value, long low, long high) {
    Interval interval = of(value);
    return interval.isFinite() && interval.low >= low && interval.high <= high;
  }

  private Interval of(Expr value) {
    if (value instanceof Expr.Int constant && Type.I32.holds(constant.value())) {
      return new Interval(constant.value().longValue(), constant.value().longValue());
    }
    if (value instanceof Expr.Read read) {
      return known.getOrDefault(read.variable(), ANY);
    }
    if (!(value instanceof Expr.Binary binary)) {
      return ANY;
    }
    Interval a = of(binary.left());
    Interval b = of(binary.right());
    boolean isFinite = a.isFinite() && b.isFinite();
    return switch (binary.operator()) {
      case MIN -> new Interval(Math.min(a.low, b.low), Math.min(a.high, b.high));
      case MAX -> new Interval(Math.max(a.low, b.low), Math.max(a.high, b.high));
      case ADD -> isFinite ? new Interval(a.low + b.low, a.high + b.high) : ANY;
      case SUBTRACT -> isFinite ? new Interval(a.low - b.high, a.high - b.low) : ANY;
      case MULTIPLY ->
          isFinite && a.low >= 0 && b.low >= 0 ? new Interval(a.low * b.low, a.high * b.high) : ANY;
      default -> ANY;
    };
  }
}
