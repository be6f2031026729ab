package dev.polyhedra.codegen.lower.guard;

import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.greater;
import static dev.polyhedra.frontend.ir.Build.less;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.or;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.returning;
import static dev.polyhedra.frontend.ir.Build.times;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.plan.Polynomial;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.StartUp;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Location;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.ScopArray;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the tests that come before a region's new code. None can overflow or fault: the first
 * limit the parameters, all others are proved to fit within those limits. A test that fails returns
 * the number of its outcome.
 */
public final class Guard {
  /** The outcome of a call whose sizes do not repay the new code. */
  public static final String SMALL = "small";

  /**
   * The addresses from {@code begin} up to {@code end}, as 128-bit integers.
   *
   * @param bytes how many those are, if that is a small constant; and else 0
   */
  public record Span(Expr begin, Expr end, long bytes) {
    /** Makes a span whose length is not known. */
    public Span(Expr begin, Expr end) {
      this(begin, end, 0);
    }
  }

  private final Arithmetic arithmetic;
  private final List<Stmt> code;
  private final List<String> outcomes = new ArrayList<>(List.of("optimised"));
  private final List<String> assumptions = new ArrayList<>();
  private final IntegerSet context;
  private final Map<String, List<Constraint>> limits = new HashMap<>();

  private Work work = Work.ALWAYS_PAYS;

  /** Makes a guard that appends to {@code code}, and may rely on a set of parameters. */
  public Guard(IntegerSet context, Arithmetic arithmetic, List<Stmt> code) {
    this.context = context.dropUnusedParameters();
    this.arithmetic = arithmetic;
    this.code = code;
  }

  /** Returns what the trace says for each result, starting with success. */
  public List<String> outcomes() {
    return outcomes;
  }

  /** Returns what is tested, apart from the size. */
  public List<String> assumptions() {
    return assumptions;
  }

  /**
   * Defines a parameter, whose value is in a 64-bit variable, as within {@code 2^bits} of 0. Each
   * value that the variable gets must pass {@link #requireLimit} before it is used.
   */
  public void limit(Parameter parameter, Variable variable, int bits) {
    Type type = parameter.value().type();
    BigInteger limit = BigInteger.ONE.shiftLeft(bits);
    BigInteger low = type.min().max(limit.negate());
    BigInteger high = type.max().min(limit);
    arithmetic.define(parameter.name(), variable, high.max(low.negate()));
    Affine name = Affine.parameter(parameter.name());
    limits.put(
        parameter.name(),
        List.of(name.atLeast(Affine.constant(low)), name.atMost(Affine.constant(high))));
  }

  /**
   * Tests a limit, unless the type sets it. An unsigned value too large for 64 bits is negative.
   */
  public void requireLimit(Parameter parameter, int bits) {
    Type type = parameter.value().type();
    BigInteger high = BigInteger.ONE.shiftLeft(bits);
    BigInteger low = type.min().max(high.negate());
    if (high.compareTo(type.max()) < 0) {
      Expr value = new Expr.Read(arithmetic.variable(parameter.name()));
      Expr below = less(value, Arithmetic.constant(low));
      Expr above = greater(value, Arithmetic.constant(high));
      String description = "the magnitude of " + parameter.text() + " is at most 2^" + bits;
      refuseIf(or(below, above), description, List.of());
    }
  }

  /** Requires enough work to repay the new code. */
  public void requireWork(Work estimate) {
    work = estimate;
    for (Work.Threshold threshold : work.thresholds()) {
      requireAtLeast(threshold.value(), arithmetic.estimate(threshold.least()));
    }
    if (work.needsThreads()) {
      requireRepaid(StartUp.THREADS, work.cycles());
    }
    if (!work.warmUp().isFree()) {
      requireRepaid(work.warmUp().account(), work.warmUp().saved());
    }
  }

  private void requireRepaid(String function, Polynomial cycles) {
    Expr answer = call(Type.I32, function, List.of(arithmetic.estimate(cycles)));
    exitIf(equal(answer, Expr.integer(Type.I32, 0)), SMALL, List.of());
  }

  /**
   * Requires so many operations, as a {@code double}, unless the new code is to run at any size.
   */
  public void requireOperations(Expr least) {
    requireAtLeast(work.operations(), least);
  }

  private void requireAtLeast(Polynomial value, Expr least) {
    if (work.isKnown()) {
      exitIf(less(arithmetic.estimate(value), least), SMALL, List.of());
    }
  }

  /** Requires the parameters to be outside of a set, unless they always are. */
  public void requireOutside(IntegerSet violations, String description) {
    if (!violations.intersect(known(violations)).isEmpty()) {
      refuseIf(contains(violations), description, List.of());
    }
  }

  /** Returns a short condition for the parameters being in a set, given their limits. */
  public Expr contains(IntegerSet parameters) {
    IntegerSet set = parameters.dropUnusedParameters();
    return arithmetic.contains(set.gist(known(set)).coalesce());
  }

  /**
   * Returns what is known of a set's parameters. Those of all descriptors would slow the solver.
   */
  private IntegerSet known(IntegerSet set) {
    List<Constraint> relevant = new ArrayList<>();
    for (String name : set.parameters()) {
      relevant.addAll(limits.getOrDefault(name, List.of()));
    }
    return context.where(relevant);
  }

  /** Computes the span of a scalar at an address. */
  public Span span(String name, Variable address, Type type) {
    return span(name, address, wide(0), wide(type.bytes()));
  }

  /** Computes the span of a location, whose base is in a variable. */
  public Span span(String name, Variable base, Location location) {
    Expr address = Expr.convert(Type.U64, new Expr.Read(base));
    Expr offset = Expr.convert(Type.U64, arithmetic.of(location.offset()));
    Expr begin = let(name + "_place", wide(plus(address, offset)));
    return new Span(begin, plus(begin, wide(location.bytes())));
  }

  /** Computes the span from the first corner of the box in declared rows to the last. */
  public Span span(ScopArray array, Variable base, Box box) {
    int rank = array.tuple().size();
    Expr first = wide(0);
    Expr end = wide(rank == 0 ? 1 : 0);
    for (int d = 0; d < rank; d++) {
      Expr extent = d == 0 ? wide(0) : wide(arithmetic.of(array.layout().rowExtents().get(d - 1)));
      Expr high = box.high(d, d == rank - 1 ? 1 : 0, arithmetic);
      first = plus(times(first, extent), wide(box.low(d, arithmetic)));
      end = plus(times(end, extent), wide(high));
    }
    Expr bytes = wide(array.element().bytes());
    Expr offset = wide(arithmetic.of(array.layout().offset()));
    return span(
        array.name(), base, plus(times(first, bytes), offset), plus(times(end, bytes), offset));
  }

  /** Computes the span of an array that is known not to be {@linkplain Spread#isTooFar too far}. */
  public Span span(ScopArray array, Variable base, Spread spread) {
    Expr end = plus(spread.greatest(), number(array.element().bytes()));
    return between(array.name(), base, wide(spread.least()), wide(end));
  }

  private Span span(String name, Variable base, Expr fromBytes, Expr toBytes) {
    arithmetic.checked(
        new Expr.Binary(
            Operator.ADD, plus(toBytes, fromBytes), new Expr.Int(Type.I128, Type.U64.max())));
    return between(name, base, fromBytes, toBytes);
  }

  /** Lets the first address wrap, as a base may be biased by a large lower bound. */
  private Span between(String name, Variable base, Expr fromBytes, Expr toBytes) {
    Expr address = wide(Expr.convert(Type.U64, new Expr.Read(base)));
    long bytes = 0;
    if (fromBytes instanceof Expr.Int first && toBytes instanceof Expr.Int last) {
      BigInteger size = last.value().subtract(first.value());
      bytes = size.signum() > 0 && Type.I32.holds(size) ? size.longValue() : 0;
    }
    if (fromBytes.equals(wide(0))) {
      return new Span(
          let(name + "_begin", address), let(name + "_end", plus(address, toBytes)), bytes);
    }
    Expr from = let(name + "_from", fromBytes);
    Expr begin = let(name + "_begin", wide(Expr.convert(Type.U64, plus(address, from))));
    Expr length = minus(toBytes, from);
    return new Span(begin, let(name + "_end", plus(begin, length)), bytes);
  }

  /** Returns the condition that two spans share a byte. Constant lengths need one comparison. */
  public static Expr overlap(Span first, Span second) {
    if (first.bytes() > 0 && second.bytes() > 0) {
      Expr last =
          plus(Expr.convert(Type.U64, first.begin()), Expr.integer(Type.U64, first.bytes() - 1));
      Expr lead = minus(last, Expr.convert(Type.U64, second.begin()));
      Expr reach = Expr.integer(Type.U64, first.bytes() + second.bytes() - 1);
      return less(lead, reach);
    }
    return both(less(first.begin(), second.end()), less(second.begin(), first.end()));
  }

  /**
   * Returns the condition that two hold, neither of which can fault. It takes no branch, as gcc
   * spends quadratic time on threading the jumps of hundreds of related tests.
   */
  public static Expr both(Expr first, Expr second) {
    return second.equals(Expr.Int.TRUE) ? first : new Expr.Binary(Operator.BIT_AND, first, second);
  }

  /** Requires that a condition fails, unless it plainly does. */
  public void refuseIf(Expr violated, String assumption) {
    if (!violated.equals(Expr.Int.FALSE)) {
      refuseIf(violated, assumption, List.of());
    }
  }

  /** Leaves the work to the original, after some cleaning up, if an assumption is violated. */
  public void refuseIf(Expr violated, String assumption, List<Stmt> cleanUp) {
    if (!assumptions.contains(assumption)) {
      assumptions.add(assumption);
    }
    exitIf(violated, "original: cannot assume that " + assumption, cleanUp);
  }

  private void exitIf(Expr condition, String outcome, List<Stmt> cleanUp) {
    if (!outcomes.contains(outcome)) {
      outcomes.add(outcome);
    }
    List<Stmt> exit = new ArrayList<>(cleanUp);
    exit.add(returning(Expr.integer(Type.I32, outcomes.indexOf(outcome))));
    code.add(when(condition, exit));
  }

  /** Computes a value into a new variable, and returns what reads it. */
  public Expr.Read let(String name, Expr value) {
    return Build.let(name, value, code);
  }

  private static Expr wide(long value) {
    return Expr.integer(Type.I128, value);
  }

  private static Expr wide(Expr value) {
    return Expr.convert(Type.I128, value);
  }
}
