package dev.polyhedra.codegen.print.ptx;

import static dev.polyhedra.codegen.print.ptx.Operand.suffix;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;
import java.util.List;

/**
 * Makes the instructions for loops. A loop of few iterations is unrolled, which turns subscripts
 * into constants. One of boundedly many counts them from 0 in 32 bits, so that where it starts
 * cancels in the subscripts of a tile.
 */
final class Loops {
  private static final int UNROLLED_TRIPS = 32;
  private static final int UNROLLED_STATEMENTS = 2048;

  /** The most for a loop that needs a second version. A large body gains too little. */
  private static final int VERSIONED_STATEMENTS = 256;

  private final Code code;
  private final Integers integers;
  private final Memory memory;
  private final Expressions expressions;
  private final Statements statements;

  Loops(
      Code code, Integers integers, Memory memory, Expressions expressions, Statements statements) {
    this.code = code;
    this.integers = integers;
    this.memory = memory;
    this.expressions = expressions;
    this.statements = statements;
  }

  void general(Stmt.Loop loop) {
    statements.print(loop.setup());
    String start = code.label("loop");
    String end = code.label("end");
    code.open(Code.Nesting.LOOP);
    memory.forgetLoads();
    code.add(Instruction.label(start, ""));
    if (!loop.bodyFirst()) {
      leaveUnlessMet(loop, end);
    }
    statements.print(loop.body());
    statements.print(loop.step());
    if (loop.bodyFirst()) {
      leaveUnlessMet(loop, end);
    }
    code.add(Instruction.jump(start));
    code.add(Instruction.label(end, ""));
    code.addAll(code.close());
  }

  private void leaveUnlessMet(Stmt.Loop loop, String end) {
    statements.print(loop.test());
    Operand goesOn = code.inRegister(expressions.value(loop.condition()));
    code.add(Instruction.jump(end).when(goesOn, false));
  }

  void counted(Stmt.StridedFor loop) {
    Linear first = expressions.integer(loop.lower());
    Linear last = expressions.integer(loop.upper());
    Linear step = expressions.integer(loop.step());
    ValueRange span = span(loop.lower(), loop.upper());
    if (span.high().signum() < 0) {
      return;
    }
    if (!step.isConstant() || span.high().bitLength() > 30) {
      code.open(Code.Nesting.BRANCH);
      byValue(loop, first, last, step);
      onlyIf(code.close(), first, last, loop);
      return;
    }
    int trips = span.high().divide(step.constant()).intValue() + 1;
    int sure = span.isNonNegative() ? span.low().divide(step.constant()).intValue() + 1 : 0;
    long size = trips <= UNROLLED_TRIPS ? trips * size(loop.body()) : Long.MAX_VALUE;
    if (trips == 1 || (size <= UNROLLED_STATEMENTS && trips - sure <= 1)) {
      unrolled(loop, first, step, sure);
      if (sure < trips) {
        Linear extra = advance(first, step, sure);
        expressions.bind(loop.counter(), extra);
        onlyIf(statements.conditional(loop.body()), extra, last, loop);
      }
    } else if (size <= VERSIONED_STATEMENTS) {
      // Most tiles are full.
      Operand isFull = atMost(advance(first, step, trips - 1), last, loop);
      code.open(Code.Nesting.BRANCH);
      unrolled(loop, first, step, trips);
      List<Instruction> full = code.close();
      code.open(Code.Nesting.BRANCH);
      byTrip(loop, first, last, step, trips);
      code.branch(isFull, full, code.close());
    } else {
      byTrip(loop, first, last, step, trips);
    }
  }

  /** Returns the range of {@code upper - lower}, which any pair of their parts may limit. */
  private ValueRange span(Expr lower, Expr upper) {
    if (upper instanceof Expr.Binary least && least.operator() == Operator.MIN) {
      return span(lower, least.left()).min(span(lower, least.right()));
    } else if (lower instanceof Expr.Binary greatest && greatest.operator() == Operator.MAX) {
      return span(greatest.left(), upper).min(span(greatest.right(), upper));
    }
    return expressions.integer(upper).minus(expressions.integer(lower)).range();
  }

  /** Returns the number of statements after unrolling, or too many if a loop would remain. */
  private static long size(List<Stmt> body) {
    long size = 0;
    for (Stmt statement : body) {
      long copies = statement.isLoop() ? UNROLLED_STATEMENTS + 1 : 1;
      if (statement instanceof Stmt.For loop
          && loop.lower() instanceof Expr.Int lower
          && loop.upper() instanceof Expr.Int upper) {
        double steps = upper.value().subtract(lower.value()).doubleValue() / (double) loop.step();
        copies = steps < UNROLLED_TRIPS ? (long) Math.max(steps, 0) + 1 : copies;
      }
      long inside = statement instanceof Stmt.Declare ? 0 : 1;
      for (List<Stmt> part : statement.bodies()) {
        inside += size(part);
      }
      size += copies * inside;
    }
    return Math.min(size, UNROLLED_STATEMENTS + 1);
  }

  private void unrolled(Stmt.StridedFor loop, Linear first, Linear step, int trips) {
    for (int trip = 0; trip < trips; trip++) {
      expressions.bind(loop.counter(), advance(first, step, trip));
      statements.print(loop.body());
    }
  }

  private static Linear advance(Linear first, Linear step, int trips) {
    return first.plus(step.times(BigInteger.valueOf(trips)));
  }

  /** Counts the distance from the first value in steps, of which there are fewer than 2^30. */
  private void byTrip(Stmt.StridedFor loop, Linear first, Linear last, Linear step, int trips) {
    code.open(Code.Nesting.BRANCH);
    Operand span = integers.bits(last.minus(first), Type.I32);
    Operand lastTrip =
        step.constant().equals(BigInteger.ONE)
            ? span
            : code.cheap(Type.I32, "div.u32", span, Operand.integer(Type.I32, step.constant()));
    code.open(Code.Nesting.LOOP);
    Operand trip = code.register(Type.I32);
    Linear distance = Linear.of(trip, ValueRange.of(0, trips - 1)).times(step.constant());
    expressions.bind(loop.counter(), first.plus(distance));
    repeat(
        loop, trip, Operand.integer(Type.I32, 0), lastTrip, Operand.integer(Type.I32, 1), Type.I32);
    onlyIf(code.close(), first, last, loop);
  }

  private void byValue(Stmt.StridedFor loop, Linear first, Linear last, Linear step) {
    Type type = loop.counter().type();
    ValueRange passed = first.range().hull(last.range()).hull(last.plus(step).range());
    Type kind = Integers.narrowest(type, passed.within(type));
    Operand from = integers.bits(first, kind);
    Operand to = integers.bits(last, kind);
    Operand by = integers.bits(step, kind);
    code.open(Code.Nesting.LOOP);
    Operand counter = code.register(kind);
    ValueRange range = new ValueRange(first.range().low(), last.range().high());
    expressions.bind(loop.counter(), Linear.of(counter, range.within(type)));
    repeat(loop, counter, from, to, by, kind);
  }

  /** Fills and closes the scope of a loop that runs at least once. */
  private void repeat(
      Stmt.StridedFor loop, Operand counter, Operand from, Operand to, Operand by, Type kind) {
    String start = code.label("loop");
    memory.forgetLoads();
    code.add(Instruction.move(counter, from));
    code.add(Instruction.label(start, Symbols.escape(loop.counter().name())));
    statements.print(loop.body());
    Operand again = code.register(Type.BOOL);
    code.add(Instruction.of("add" + suffix(kind), counter, counter, by));
    code.add(Instruction.of("setp.le" + suffix(kind), again, counter, to));
    code.add(Instruction.jump(start).when(again, true));
    code.addAll(code.close());
  }

  /** Adds instructions that run only if a value of the counter is not past the last. */
  private void onlyIf(List<Instruction> body, Linear value, Linear last, Stmt.StridedFor loop) {
    code.branch(atMost(value, last, loop), body, List.of());
  }

  private Operand atMost(Linear value, Linear last, Stmt.StridedFor loop) {
    return integers.compare(Operator.LESS_EQUAL, value, last, loop.counter().type());
  }
}
