package dev.polyhedra.codegen.lower.packing;

import static dev.polyhedra.frontend.ir.Build.atMost;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.plan.microkernel.Operands;
import dev.polyhedra.codegen.plan.microkernel.Operands.Operand;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.scop.Access;
import java.util.List;
import java.util.function.Consumer;

/**
 * The packed operands of a block's columns. They lie in <em>panels</em> as wide as a register tile,
 * each step by step. Past the edge a panel repeats the last column, so that spare lanes compute
 * nothing new.
 */
final class ColumnPanels {
  private static final int STEPS_AHEAD = 4;

  private final Frame frame;
  private final CodeWriter code;
  private final Operands operands;
  private final Span columns;

  /** Reserves room in the frame's buffer. */
  ColumnPanels(Frame frame) {
    this.frame = frame;
    this.code = frame.code;
    this.operands = frame.kernel.operands();
    this.columns = frame.box.side(operands.column());
    for (Operand operand : operands.ofColumns()) {
      frame.buffer.reserve(operand, columns.length().plus(frame.width), 0);
    }
  }

  /** Writes a loop over the panels that hold any of some columns. */
  void forEach(Range wanted, Consumer<Span> body) {
    Range present = wanted.and(columns);
    Expr start = code.value(columns.first());
    if (present.lower().size() > 1) {
      Expr before = minus(code.first(present), start);
      Expr width = code.value(frame.width);
      start = plus(start, times(new Expr.Binary(Operator.DIVIDE, before, width), width));
    }
    code.stride(
        "panel",
        start,
        code.last(present),
        frame.width,
        left -> body.accept(new Span(left, left.plus(frame.width).plus(-1))));
  }

  /** Packs them for a chunk of the outermost steps. The reads go along memory if they can. */
  void pack(Span chunk) {
    Range all = columns.range();
    for (Operand operand : operands.ofColumns()) {
      if (operands.staysInRows(operand, operands.column())) {
        forEachStep(chunk, step -> packAcross(operand, chunk, step));
      } else {
        forEach(all, panel -> forEachStep(chunk, step -> pack(operand, chunk, step, panel)));
      }
    }
  }

  /** Each step starts a new row in memory, which the processor would not fetch in time. */
  private void packAcross(Operand operand, Span chunk, Point step) {
    int outermost = frame.block.outermostStep();
    boolean looksAhead = frame.box.innerSteps().isEmpty() && frame.block.takes(step).isUniverse();
    Range upTo = chunk.range().below(step.get(outermost).plus(STEPS_AHEAD + 1));
    Point ahead = looksAhead ? step.with(outermost, code.let("ahead", code.last(upTo))) : step;
    forEach(
        columns.range(),
        panel -> {
          for (Access read : looksAhead ? operands.sureReads(operand) : List.<Access>of()) {
            frame.prefetch(read, ahead, panel);
          }
          pack(operand, chunk, step, panel);
        });
  }

  /** Writes loops over the steps that any row takes. */
  private void forEachStep(Span chunk, Consumer<Point> body) {
    frame.stepLoops(
        chunk,
        frame.origin,
        step -> frame.box.side(step).range(),
        point -> code.when(code.holds(frame.block.takes(point)), () -> body.accept(point)));
  }

  /** No tile takes a step for a panel that lies wholly beyond a diagonal. */
  private void pack(Operand operand, Span chunk, Point step, Span panel) {
    Range present = frame.block.columnsOfStep.at(step);
    Range wanted = present.and(panel);
    code.when(
        frame.block.columnsOfStep.follows(frame.block.outermostStep())
            ? atMost(code.first(wanted), code.last(wanted))
            : Expr.Int.TRUE,
        () ->
            frame.acrossPanel(
                panel,
                present,
                (x, column) ->
                    code.store(
                        frame.buffer.address(operand, index(chunk, step, panel, x)),
                        frame.value(operand.value(), step.with(operands.column(), column)))));
  }

  /** Returns an operand at a step, {@code x} columns into a panel. */
  Expr value(Operand operand, Span chunk, Point step, Span panel, Affine x) {
    return frame.buffer.load(operand, index(chunk, step, panel, x));
  }

  private Expr index(Span chunk, Point step, Span panel, Affine x) {
    Expr before =
        times(code.value(panel.first().minus(columns.first())), frame.box.depth(chunk.length()));
    Expr within = times(frame.box.position(chunk, step), code.value(frame.width));
    return plus(plus(before, within), code.value(x));
  }
}
