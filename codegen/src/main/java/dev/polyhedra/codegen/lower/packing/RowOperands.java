package dev.polyhedra.codegen.lower.packing;

import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.plan.microkernel.MicroKernel;
import dev.polyhedra.codegen.plan.microkernel.Operands;
import dev.polyhedra.codegen.plan.microkernel.Operands.Operand;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The operands of the rows of one register tile, which serve all panels. Those that are packed
 * repeat the last row to fill the tile.
 */
final class RowOperands {
  /** Rows this far apart hold any chunk, and fall into different sets of the cache. */
  private static final long PITCH = MicroKernel.MOST_STEPS + 16;

  /** Where the register tile finds an operand. */
  private enum Layout {
    /** It is computed from the user's memory at each step. */
    DIRECT,
    /** The same for a low tile. A high one would run out of registers, and of ways of the cache. */
    DIRECT_IF_LOW,
    /** It is packed row by row, as it is in memory. */
    BY_ROWS,
    /** It is packed step by step. */
    BY_STEPS
  }

  private final Frame frame;
  private final CodeWriter code;
  private final Operands operands;

  /** Reserves room in the frame's buffer. */
  RowOperands(Frame frame) {
    this.frame = frame;
    this.code = frame.code;
    this.operands = frame.kernel.operands();
    for (Operand operand : operands.ofRows()) {
      if (layout(operand) != Layout.DIRECT) {
        frame.buffer.reserve(operand, frame.height, layout(operand) == Layout.BY_STEPS ? 0 : PITCH);
      }
    }
  }

  /** With several loops of steps, the rows are mostly windows, which a copy would multiply. */
  private Layout layout(Operand operand) {
    List<Integer> steps = frame.kernel.steps();
    int innermost = steps.get(steps.size() - 1);
    boolean isLoad = operand.value() instanceof Expr.Load;
    if (!operands.update().varies(operand.value(), innermost) || (isLoad && steps.size() > 1)) {
      return Layout.DIRECT;
    }
    if (steps.size() > 1 || !operands.staysInRows(operand, innermost)) {
      return Layout.BY_STEPS;
    }
    return isLoad ? Layout.DIRECT_IF_LOW : Layout.BY_ROWS;
  }

  /** Packs a group of rows for some of the outermost steps, which they all take. */
  void pack(RowGroup group, Span steps) {
    for (Operand operand : operands.ofRows()) {
      switch (layout(operand)) {
        case DIRECT -> {}
        case DIRECT_IF_LOW ->
            code.when(Frame.hasManyRegisters(), () -> byRows(operand, group, steps));
        case BY_ROWS -> byRows(operand, group, steps);
        case BY_STEPS ->
            code.choose(
                frame.isFull(group),
                () -> bySteps(operand, group, steps, group.rows().first()::plus),
                () -> bySteps(operand, group, steps, y -> frame.nearestRow(group, y)));
      }
    }
  }

  private void byRows(Operand operand, RowGroup group, Span steps) {
    int step = frame.block.outermostStep();
    code.count(
        "y",
        frame.height,
        Stmt.For.Mode.SERIAL,
        y -> {
          Point row = frame.row(group, frame.nearestRow(group, y));
          code.loop(
              frame.name(step),
              steps.range(),
              Stmt.For.Mode.VECTOR,
              k -> copy(operand, group, row.with(step, k), y));
        });
  }

  private void bySteps(Operand operand, RowGroup group, Span steps, UnaryOperator<Affine> rowAt) {
    frame.stepsOf(
        group,
        steps,
        step ->
            code.count(
                "y",
                frame.height,
                Stmt.For.Mode.VECTOR,
                y -> copy(operand, group, step.with(operands.row(), rowAt.apply(y)), y)));
  }

  private void copy(Operand operand, RowGroup group, Point point, Affine y) {
    Expr address = frame.buffer.address(operand, index(operand, group, point, y));
    code.store(address, frame.value(operand.value(), point));
  }

  /** Returns an operand at a point, which is {@code y} rows into a tile that is high or low. */
  Expr value(Operand operand, RowGroup group, Point point, int y, boolean isHigh) {
    Layout layout = layout(operand);
    return layout == Layout.DIRECT || (layout == Layout.DIRECT_IF_LOW && !isHigh)
        ? frame.value(operand.value(), point)
        : frame.buffer.load(operand, index(operand, group, point, Affine.constant(y)));
  }

  private Expr index(Operand operand, RowGroup group, Point point, Affine y) {
    Expr position = frame.box.position(group.chunk(), point);
    return layout(operand) == Layout.BY_STEPS
        ? plus(times(position, code.value(frame.height)), code.value(y))
        : plus(position, code.value(y.times(PITCH)));
  }
}
