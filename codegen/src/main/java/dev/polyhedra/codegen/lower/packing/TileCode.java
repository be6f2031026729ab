package dev.polyhedra.codegen.lower.packing;

import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.declare;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.or;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;
import static dev.polyhedra.frontend.ir.Build.unequal;

import dev.polyhedra.codegen.plan.microkernel.Accumulation.Accumulator;
import dev.polyhedra.codegen.plan.microkernel.Operands;
import dev.polyhedra.codegen.plan.microkernel.Operands.Operand;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the innermost code: a few rows of one panel load their accumulators into vectors, take
 * some steps in the original order, and store them.
 *
 * <p>A tile that reaches past an edge works on a <em>spare</em> copy on the stack, from which only
 * the elements that exist go back. So does every tile of an update that may leave elements
 * unwritten; then only those that have changed go back.
 */
final class TileCode {
  private static final int WIDEST_VECTOR_BYTES = 64;

  private final Frame frame;
  private final CodeWriter code;
  private final ColumnPanels panels;
  private final Operands operands;
  private final List<Accumulator> accumulators;
  private final List<Expr> spares = new ArrayList<>();
  private final RowOperands strip;
  private final RowGroup group;
  private final Span rows;
  private final Span panel;

  TileCode(Frame frame, ColumnPanels panels, RowOperands strip, RowGroup group, Span panel) {
    this.frame = frame;
    this.code = frame.code;
    this.panels = panels;
    this.operands = frame.kernel.operands();
    this.accumulators = operands.update().accumulators();
    this.strip = strip;
    this.group = group;
    this.rows = group.rows();
    this.panel = panel;
  }

  /** Writes the code for some of the outermost steps. All rows have the {@code shared} columns. */
  void write(Span steps, Span shared) {
    Expr isWhole = and(frame.isFull(group), code.within(panel, shared));
    long elements =
        (long) operands.rows(Frame.MANY_REGISTERS)
            * Operands.VECTORS
            * WIDEST_VECTOR_BYTES
            / operands.widest().bytes();
    for (Accumulator accumulator : accumulators) {
      Variable spare = Variable.local("spare", Type.OPAQUE);
      long bytes = accumulator.old().type().bytes();
      code.add(new Stmt.Declare(spare, List.of(number(elements)), bytes, Origin.NONE));
      spares.add(new Expr.AddressOf(spare));
      isWhole = accumulator.conditional() ? Expr.Int.FALSE : isWhole;
    }
    Expr inPlace =
        isWhole instanceof Expr.Int ? isWhole : new Expr.Read(code.variable("whole", isWhole));
    code.when(CodeWriter.not(inPlace), this::fillSpares);
    prefetchTheTileBelow();
    code.choose(
        Frame.hasManyRegisters(),
        () -> inLanes(true, steps, inPlace),
        () -> inLanes(false, steps, inPlace));
    code.when(CodeWriter.not(inPlace), this::emptySpares);
  }

  private void prefetchTheTileBelow() {
    Affine below = rows.last().plus(1);
    Range next = new Span(below, group.lastOfAll()).range().below(below.plus(frame.height));
    for (Accumulator accumulator : accumulators) {
      if (accumulator.access().staysInItsRow(operands.column())) {
        code.loop(
            "below", next, i -> frame.prefetch(accumulator.access(), frame.row(group, i), panel));
      }
    }
  }

  private void fillSpares() {
    code.count(
        "y",
        frame.height,
        Stmt.For.Mode.SERIAL,
        y -> {
          Point row = frame.row(group, frame.nearestRow(group, y));
          frame.acrossPanel(panel, frame.block.columnsOfRow.at(row), (x, j) -> fill(y, x, row, j));
        });
  }

  private void fill(Affine y, Affine x, Point row, Affine column) {
    for (int a = 0; a < accumulators.size(); a++) {
      code.store(spare(a, y, x), load(a, element(a, row.with(operands.column(), column))));
    }
  }

  private void emptySpares() {
    frame.loops(
        List.of(operands.row(), operands.column()),
        group.outside(),
        loop -> loop == operands.row() ? rows.range() : frame.block.columnsOfRow.and(panel),
        this::empty);
  }

  private void empty(Point point) {
    Affine y = point.get(operands.row()).minus(rows.first());
    Affine x = point.get(operands.column()).minus(panel.first());
    for (int a = 0; a < accumulators.size(); a++) {
      Expr address = element(a, point);
      Expr value = load(a, spare(a, y, x));
      Expr due =
          accumulators.get(a).conditional() ? differ(value, load(a, address)) : Expr.Int.TRUE;
      code.when(due, () -> code.store(address, value));
    }
  }

  /** Tells 0 from -0, and takes all NaNs to be the same. */
  private static Expr differ(Expr a, Expr b) {
    Expr unequal = unequal(a, b);
    if (!a.type().isFloating()) {
      return unequal;
    }
    Expr hasNumber = or(equal(a, a), equal(b, b));
    Expr signs = unequal(sign(a), sign(b));
    return and(or(unequal, signs), hasNumber);
  }

  private static Expr sign(Expr value) {
    Type type = value.type();
    String copysign = type == Type.F32 ? "copysignf" : "copysign";
    return new Expr.Call(
        type, copysign, List.of(new Expr.Real(type, "1"), value), true, Position.NONE);
  }

  /** One vector of accumulators: its place in the tile, and its variable. */
  private record Register(int accumulator, int y, int vector, Variable variable) {}

  private void inLanes(boolean isHigh, Span steps, Expr inPlace) {
    int height = operands.rows(isHigh ? Frame.MANY_REGISTERS : Frame.FEW_REGISTERS);
    List<Affine> nearest = new ArrayList<>(List.of(rows.first()));
    List<Register> registers = new ArrayList<>();
    for (int y = 0; y < height; y++) {
      if (y > 0) {
        nearest.add(frame.nearestRow(group, Affine.constant(y)));
      }
      for (int a = 0; a < accumulators.size(); a++) {
        for (int vector = 0; vector < Operands.VECTORS; vector++) {
          Variable old = accumulators.get(a).old();
          registers.add(
              new Register(
                  a, y, vector, Variable.local(old.name() + y + "_" + vector, old.type())));
        }
      }
    }
    Variable counter = Variable.local("lane", Type.I64);
    Affine lane = code.parameter(counter);
    Runnable body =
        () -> {
          for (Register register : registers) {
            code.add(declare(register.variable()));
          }
          transfer(registers, lane, inPlace, true);
          frame.stepsOf(group, steps, point -> step(registers, nearest, point, lane, isHigh));
          transfer(registers, lane, inPlace, false);
        };
    code.add(Stmt.For.lanes(counter, operands.widest(), code.of(body)));
  }

  private void transfer(List<Register> registers, Affine lane, Expr inPlace, boolean loads) {
    code.choose(
        inPlace,
        () -> transfer(registers, lane, true, loads),
        () -> transfer(registers, lane, false, loads));
  }

  private void transfer(List<Register> registers, Affine lane, boolean inPlace, boolean loads) {
    for (Register register : registers) {
      int a = register.accumulator();
      Affine y = Affine.constant(register.y());
      Affine x = frame.lanes.times(register.vector()).plus(lane);
      Point point =
          frame.row(group, rows.first().plus(y)).with(operands.column(), panel.first().plus(x));
      Expr address = inPlace ? element(a, point) : spare(a, y, x);
      if (loads) {
        code.assign(register.variable(), load(a, address));
      } else {
        code.store(address, new Expr.Read(register.variable()));
      }
    }
  }

  private void step(
      List<Register> registers, List<Affine> nearest, Point point, Affine lane, boolean isHigh) {
    List<Map<Variable, Expr>> vectors = new ArrayList<>();
    for (int vector = 0; vector < Operands.VECTORS; vector++) {
      vectors.add(new HashMap<>());
      Affine x = frame.lanes.times(vector).plus(lane);
      for (Operand operand : operands.ofColumns()) {
        Expr value = panels.value(operand, group.chunk(), point, panel, x);
        Variable held = code.variable(operand.variable().name(), value);
        vectors
            .get(vector)
            .put(operand.variable(), new Expr.Read(held.mark(Variable.Trait.REGISTER)));
      }
    }
    int inRow = accumulators.size() * Operands.VECTORS;
    for (int y = 0; y < nearest.size(); y++) {
      for (Operand operand : operands.ofRows()) {
        Expr value =
            strip.value(operand, group, point.with(operands.row(), nearest.get(y)), y, isHigh);
        Expr scalar = named(operand.variable().name(), value);
        for (Map<Variable, Expr> vector : vectors) {
          vector.put(operand.variable(), scalar);
        }
      }
      update(registers.subList(y * inRow, (y + 1) * inRow), vectors, point);
    }
  }

  /** Updates one row. No accumulator changes before all have been read. */
  private void update(List<Register> row, List<Map<Variable, Expr>> vectors, Point point) {
    for (Register register : row) {
      Variable old = accumulators.get(register.accumulator()).old();
      vectors.get(register.vector()).put(old, new Expr.Read(register.variable()));
    }
    List<Expr> results = new ArrayList<>();
    for (Register register : row) {
      Expr result =
          frame.value(
              operands.results().get(register.accumulator()),
              point,
              vectors.get(register.vector()));
      results.add(accumulators.size() == 1 ? result : named("next", result));
    }
    for (int r = 0; r < row.size(); r++) {
      code.assign(row.get(r).variable(), results.get(r));
    }
  }

  private Expr named(String name, Expr value) {
    return new Expr.Read(code.variable(name, value));
  }

  private Expr load(int accumulator, Expr address) {
    return new Expr.Load(accumulators.get(accumulator).old().type(), address);
  }

  private Expr element(int accumulator, Point point) {
    return frame.value(new Expr.Read(accumulators.get(accumulator).access().address()), point);
  }

  private Expr spare(int accumulator, Affine y, Affine x) {
    Expr index = plus(times(code.value(y), code.value(frame.width)), code.value(x));
    return Build.element(
        spares.get(accumulator), index, accumulators.get(accumulator).old().type().bytes());
  }
}
