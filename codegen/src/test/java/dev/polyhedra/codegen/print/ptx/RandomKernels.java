package dev.polyhedra.codegen.print.ptx;

import static dev.polyhedra.codegen.print.ptx.Ir.assign;
import static dev.polyhedra.codegen.print.ptx.Ir.binary;
import static dev.polyhedra.codegen.print.ptx.Ir.constant;
import static dev.polyhedra.codegen.print.ptx.Ir.declare;
import static dev.polyhedra.codegen.print.ptx.Ir.kernel;
import static dev.polyhedra.codegen.print.ptx.Ir.load;
import static dev.polyhedra.codegen.print.ptx.Ir.loop;
import static dev.polyhedra.codegen.print.ptx.Ir.read;
import static dev.polyhedra.codegen.print.ptx.Ir.store;
import static dev.polyhedra.codegen.print.ptx.Ir.thread;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Random kernels on integers, made to mislead the printer's ranges, its unrolling, and its memory
 * of what it has computed. Each takes two longs and an array, of which a thread uses its own few
 * cells.
 */
final class RandomKernels {
  static final int THREADS = 8;
  static final int CELLS = 4;

  private static final List<Type> TYPES =
      List.of(
          Type.I8, Type.U8, Type.I16, Type.U16, Type.I32, Type.U32, Type.U64, Type.I64, Type.I64,
          Type.I64);

  private final Random random;
  private final Variable out = Variable.local("out", Type.POINTER);
  private final Variable sum = Variable.local("sum", Type.I64);
  private final Variable local = Variable.local("local", Type.OPAQUE);
  private final List<Variable> values = new ArrayList<>();
  private final List<Variable> counters = new ArrayList<>();

  RandomKernels(long seed) {
    random = new Random(seed);
  }

  GpuKernel next() {
    List<Variable> parameters =
        List.of(Variable.local("n", Type.I64), Variable.local("n", Type.I64), out);
    values.addAll(List.of(parameters.get(0), parameters.get(1), sum));
    List<Stmt> body = new ArrayList<>(List.of(declare(sum), assign(sum, constant(1))));
    body.add(declare(local, Type.I64, CELLS));
    for (int cell = 0; cell < CELLS; cell++) {
      body.add(store(local, constant(cell), constant(cell)));
    }
    body.addAll(statements(3));
    body.add(mix(load(out, Type.I64, own(constant(0)))));
    body.add(store(out, own(constant(0)), read(sum)));
    return kernel("polyhedra_random", THREADS, parameters, body);
  }

  private List<Stmt> statements(int depth) {
    int inScope = values.size();
    List<Stmt> body = new ArrayList<>();
    for (int count = 1 + random.nextInt(depth + 1); count > 0; count--) {
      switch (random.nextInt(depth == 0 ? 4 : 7)) {
        case 0 -> body.add(store(out, own(cell()), value(Type.I64, 2)));
        case 1 -> body.add(store(local, cell(), value(Type.I64, 2)));
        case 2 -> {
          Variable variable = Variable.local("v", pick(TYPES));
          body.addAll(List.of(declare(variable), assign(variable, value(variable.type(), 2))));
          values.add(variable);
        }
        case 3 -> body.add(mix(value(Type.I64, 4)));
        case 4 -> {
          List<Stmt> otherwise = random.nextBoolean() ? List.of() : statements(depth - 1);
          body.add(new Stmt.If(condition(2), statements(depth - 1), otherwise, Origin.NONE));
        }
        default -> body.add(counted(depth));
      }
    }
    body.add(mix(value(Type.I64, 3)));
    values.subList(inScope, values.size()).clear();
    return body;
  }

  private Stmt counted(int depth) {
    Variable counter = Variable.local("c", Type.I64);
    Expr lower = random.nextBoolean() ? constant(random.nextInt(3)) : index(2);
    int step = 1 + random.nextInt(3);
    Expr upper = binary(lower, Operator.ADD, constant(random.nextInt(depth == 1 ? 40 : 5) - 1));
    switch (random.nextInt(4)) {
      case 0 -> upper = binary(upper, Operator.MIN, index(2));
      case 1 -> lower = binary(index(2), Operator.MAX, lower);
      default -> {}
    }
    counters.add(counter);
    List<Stmt> body = statements(depth - 1);
    counters.remove(counter);
    if (random.nextInt(5) == 0) {
      Expr stride = binary(thread(0), Operator.ADD, constant(step));
      return new Stmt.StridedFor(counter, lower, upper, stride, body, Origin.NONE);
    }
    return loop(counter, lower, upper, step, body);
  }

  private Stmt mix(Expr value) {
    Expr scaled = new Expr.Binary(Operator.MULTIPLY, read(sum), constant(1000003), true);
    return assign(sum, new Expr.Binary(Operator.ADD, scaled, value, true));
  }

  private Expr cell() {
    return random.nextInt(3) > 0
        ? constant(random.nextInt(CELLS))
        : binary(index(1), Operator.FLOOR_MODULO, constant(CELLS));
  }

  private static Expr own(Expr cell) {
    return binary(binary(thread(0), Operator.MULTIPLY, constant(CELLS)), Operator.ADD, cell);
  }

  /** Returns arithmetic as loop bounds have it, which does not overflow. */
  private Expr index(int depth) {
    Expr divisor = constant(1 + random.nextInt(9));
    return switch (random.nextInt(depth == 0 ? 4 : 10)) {
      case 0 -> thread(0);
      case 1 -> counters.isEmpty() ? thread(0) : read(pick(counters));
      case 2 -> constant(random.nextInt(-9, 20));
      case 3 -> read(values.get(0));
      case 4, 5 ->
          binary(
              index(depth - 1), pick(List.of(Operator.ADD, Operator.SUBTRACT)), index(depth - 1));
      case 6 ->
          random.nextInt(4) == 0
              ? binary(thread(0), Operator.MULTIPLY, constant(1L << 29))
              : binary(constant(pick(List.of(-3L, 2L, 4L, 6L))), Operator.MULTIPLY, index(0));
      case 7 ->
          binary(index(depth - 1), pick(List.of(Operator.MIN, Operator.MAX)), index(depth - 1));
      default ->
          binary(
              index(depth - 1),
              pick(
                  List.of(
                      Operator.FLOOR_DIVIDE,
                      Operator.CEIL_DIVIDE,
                      Operator.FLOOR_MODULO,
                      Operator.DIVIDE,
                      Operator.REMAINDER)),
              divisor);
    };
  }

  private Expr value(Type type, int depth) {
    return switch (random.nextInt(depth == 0 ? 5 : 14)) {
      case 0 -> Expr.convert(type, constant(pick(Samples.edges(type))));
      case 1 -> Expr.convert(type, read(pick(values)));
      case 2 -> Expr.convert(type, index(2));
      case 3 -> Expr.convert(type, load(out, Type.I64, own(cell())));
      case 4 -> Expr.convert(type, load(local, Type.I64, cell()));
      case 5, 6 -> Expr.convert(type, value(pick(TYPES), depth - 1));
      case 7 ->
          new Expr.Select(condition(depth - 1), value(type, depth - 1), value(type, depth - 1));
      case 8 -> Expr.convert(type, condition(depth - 1));
      default -> operation(type, depth - 1);
    };
  }

  private Expr operation(Type type, int depth) {
    Operator operator = Operator.values()[random.nextInt(Operator.FLOOR_MODULO.ordinal() + 1)];
    Expr right = value(type, depth);
    if (operator.isShift()) {
      right = binary(right, Operator.BIT_AND, Expr.integer(type, type.bits() - 1));
    } else if (operator == Operator.DIVIDE || operator == Operator.REMAINDER) {
      Expr harmless =
          binary(
              binary(right, Operator.BIT_AND, Expr.convert(type, constant(-2))),
              Operator.BIT_OR,
              Expr.integer(type, 2));
      right = right instanceof Expr.Int known && known.value().bitLength() > 0 ? right : harmless;
    } else if (operator.compareTo(Operator.FLOOR_DIVIDE) >= 0) {
      right = binary(right, Operator.MAX, Expr.integer(type, 1 + random.nextInt(12)));
    }
    return new Expr.Binary(operator, value(type, depth), right, true);
  }

  private Expr condition(int depth) {
    Operator comparison = Operator.values()[Operator.EQUAL.ordinal() + random.nextInt(6)];
    Type type = pick(TYPES);
    return switch (random.nextInt(depth == 0 ? 2 : 6)) {
      case 0 -> binary(index(1), comparison, index(1));
      case 1 -> binary(value(type, depth), comparison, value(type, depth));
      case 2 ->
          binary(
              condition(depth - 1), pick(List.of(Operator.AND, Operator.OR)), condition(depth - 1));
      case 3 -> new Expr.Not(condition(depth - 1));
      case 4 -> new Expr.Select(condition(depth - 1), condition(0), condition(0));
      default ->
          binary(
              condition(0),
              pick(List.of(Operator.BIT_XOR, Operator.BIT_OR, comparison)),
              condition(0));
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
