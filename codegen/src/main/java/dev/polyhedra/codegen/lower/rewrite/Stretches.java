package dev.polyhedra.codegen.lower.rewrite;

import static dev.polyhedra.frontend.ir.Build.ONE;
import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.atLeast;
import static dev.polyhedra.frontend.ir.Build.atMost;
import static dev.polyhedra.frontend.ir.Build.block;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.less;
import static dev.polyhedra.frontend.ir.Build.let;
import static dev.polyhedra.frontend.ir.Build.min;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.plus;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Replacer;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts an innermost loop where a remainder such as {@code (x + shift) % n} wraps around. Within a
 * stretch the remainder rises with the counter, so there is no division left, and its accesses are
 * consecutive. The shift may be data, as the cuts are found at run time:
 *
 * <pre>
 * for (start = first; start &lt;= last; start += more + 1) {
 *   r = (start + shift) % n;
 *   more = min(last - start, n - 1 - r);
 *   for (k = 0; k &lt;= more; k++) b[start + k] = a[r + k];
 * }
 * </pre>
 *
 * <p>A conversion of a rising value is one more cut, at the limits of both types.
 */
public final class Stretches {
  /** Shorter stretches do not repay the work between them. */
  private static final long SHORTEST = 16;

  private static final long LONGEST = 1 << 30;

  private final Stmt.For loop;
  private final LoopBody body;
  private final Variable start = Variable.local("start", Type.I64);
  private final Variable offset = Variable.local("k", Type.I32);

  /** For each expression that may wrap, its value at the start of a stretch, and within it. */
  private final Map<Expr, Expr> atStart = new HashMap<>();

  private final Map<Expr, Expr> within = new HashMap<>();
  private final List<Stmt> preparation = new ArrayList<>();
  private final Set<Expr> divisors = new LinkedHashSet<>();

  /** How many more iterations each cut allows, unsigned. */
  private final Set<Expr> limits = new LinkedHashSet<>();

  private Stretches(Stmt.For loop) {
    this.loop = loop;
    this.body = new LoopBody(loop);
    Expr counter = new Expr.Read(loop.counter());
    atStart.put(counter, new Expr.Read(start));
    within.put(counter, risen(new Expr.Read(start)));
  }

  /** Returns an innermost loop in stretches, or as it is if nothing in it wraps around. */
  public static Stmt of(Stmt.For loop) {
    if (loop.step() != 1 || !divides(loop) || !loop.isInnermost()) {
      return loop;
    }
    Stretches stretches = new Stretches(loop);
    for (Stmt step : LoopBody.flattened(loop.body())) {
      for (Expr value : step.expressions()) {
        stretches.findCuts(value);
      }
    }
    return stretches.divisors.isEmpty() || stretches.isVectorisedAsItIs()
        ? loop
        : stretches.lower();
  }

  /** A compiler divides by constants in vectors, as long as all accesses are consecutive. */
  private boolean isVectorisedAsItIs() {
    boolean suits = loop.mode() == Stmt.For.Mode.VECTOR;
    for (Expr divisor : divisors) {
      suits &= divisor instanceof Expr.Int && divisor.type().bytes() <= Integer.BYTES;
    }
    for (Expr node : Nodes.expressions(loop.body())) {
      if (node instanceof Expr.Index element && !body.isSteady(element)) {
        suits &= body.isSteady(element.base()) && body.rises(element.index());
      }
    }
    return suits;
  }

  private static boolean divides(Stmt.For loop) {
    for (Expr node : Nodes.expressions(loop.body())) {
      if (node instanceof Expr.Binary division && isByLongPeriod(division)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isByLongPeriod(Expr.Binary division) {
    return (division.operator() == Operator.REMAINDER
            || division.operator() == Operator.FLOOR_DIVIDE)
        && !(division.right() instanceof Expr.Int period
            && period.value().compareTo(BigInteger.valueOf(SHORTEST)) < 0);
  }

  /** Looks only at what every iteration evaluates, as that cannot trap any sooner than it did. */
  private void findCuts(Expr value) {
    for (Expr operand : Nodes.eagerOperands(value)) {
      findCuts(operand);
    }
    boolean isIndex =
        value.type().isInteger() && (value.type().bytes() == 4 || value.type().bytes() == 8);
    if (!isIndex || within.containsKey(value)) {
      return;
    }
    if (value instanceof Expr.Convert conversion && rises(conversion.operand())) {
      Expr operand = operandAtStart(conversion.operand());
      Expr first = define(value, Expr.convert(value.type(), operand));
      limits.add(distance(first, new Expr.Int(value.type(), value.type().max())));
      within.put(value, risen(first));
    } else if (value instanceof Expr.Binary division
        && isByLongPeriod(division)
        && body.isSteady(division.right())
        && rises(division.left())) {
      cut(division);
    }
  }

  private void cut(Expr.Binary division) {
    Type type = division.type();
    Expr period = division.right();
    Expr dividend = operandAtStart(division.left());
    Expr first = define(division, division.withOperands(List.of(dividend, period)));
    Expr end = minus(period, Expr.integer(type, 1));
    divisors.add(period);
    if (division.operator() == Operator.FLOOR_DIVIDE) {
      limits.add(distance(new Expr.Binary(Operator.FLOOR_MODULO, dividend, period), end));
      within.put(division, first);
      return;
    }
    Expr zero = Expr.integer(type, 0);
    Expr isNegative = less(dividend, zero);
    limits.add(distance(first, type.isSigned() ? new Expr.Select(isNegative, zero, end) : end));
    within.put(division, risen(first));
  }

  private boolean rises(Expr value) {
    Expr term = body.movingTerm(value);
    return within.containsKey(term) && !within.get(term).equals(atStart.get(term));
  }

  /** Returns the first value of a rising operand, and ends the stretch before that wraps. */
  private Expr operandAtStart(Expr operand) {
    Expr first = new Replacer(atStart).expression(operand);
    if (!body.rises(operand)) {
      limits.add(distance(first, new Expr.Int(operand.type(), operand.type().max())));
    }
    return first;
  }

  private Expr define(Expr value, Expr first) {
    Expr known = let("first", first, preparation);
    atStart.put(value, known);
    return known;
  }

  private Expr risen(Expr first) {
    return new Expr.Binary(Operator.ADD, first, Expr.convert(first.type(), new Expr.Read(offset)));
  }

  private static Expr distance(Expr from, Expr to) {
    return minus(Expr.convert(Type.U64, to), Expr.convert(Type.U64, from));
  }

  private Stmt lower() {
    Expr position = new Expr.Read(start);
    List<Stmt> code = new ArrayList<>();
    Expr last = let("last", loop.upper(), code);
    Build.define(start, loop.lower(), code);
    List<Stmt> stretch = new ArrayList<>(preparation);
    Variable room = Variable.local("room", Type.U64);
    Expr fewest = new Expr.Read(room);
    Build.define(room, distance(position, last), stretch);
    limits.add(Expr.integer(Type.U64, LONGEST));
    for (Expr limit : limits) {
      stretch.add(assign(room, min(fewest, limit)));
    }
    Expr more = let("more", Expr.convert(Type.I32, fewest), stretch);
    List<Stmt> plain = new Replacer(within).statements(loop.body());
    stretch.add(
        new Stmt.For(
            offset, Expr.integer(Type.I32, 0), more, 1, loop.mode(), plain, loop.origin()));
    Expr length = plus(Expr.convert(Type.I64, more), ONE);
    stretch.add(assign(start, plus(position, length)));
    Expr goesOn = atMost(position, last);
    Expr pays = less(position, last);
    for (Expr divisor : divisors) {
      if (!(divisor instanceof Expr.Int)) {
        Expr isLong = atLeast(divisor, Expr.integer(divisor.type(), SHORTEST));
        pays = and(pays, isLong);
      }
    }
    Stmt stretches =
        new Stmt.Loop(List.of(), List.of(), goesOn, stretch, List.of(), false, Origin.NONE);
    code.add(choose(pays, List.of(stretches), List.of(loop)));
    return block(code);
  }
}
