package dev.polyhedra.codegen.lower.packing;

import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.atLeast;
import static dev.polyhedra.frontend.ir.Build.atMost;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.min;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.unequal;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.plan.microkernel.MicroKernel;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Writes the code of one {@link Block}, in the order of Goto and van de Geijn's matrix product: the
 * packed columns stay in the second cache, and the rows of a tile in the first.
 *
 * <pre>
 * for each chunk of steps
 *   pack the columns
 *   for each group of rows
 *     run the steps that only some rows start with
 *     for each panel: a register tile takes the steps that all rows have
 *     run the steps that only some rows end with
 * </pre>
 */
public final class BlockCode {
  /** A block with fewer rows, steps or instances than these does not repay its packing. */
  private static final int FEWEST_ROWS = 4;

  private static final int FEWEST_STEPS = 4;
  private static final int FEWEST_INSTANCES = 1024;

  private final Frame frame;
  private final CodeWriter code;
  private final Block block;
  private final MicroKernel kernel;
  private final BlockBox box;
  private final ColumnPanels panels;
  private final RowOperands strip;
  private final int row;
  private final int column;
  private final int step;

  private BlockCode(Frame frame) {
    this.frame = frame;
    this.code = frame.code;
    this.block = frame.block;
    this.kernel = frame.kernel;
    this.box = frame.box;
    this.panels = new ColumnPanels(frame);
    this.strip = new RowOperands(frame);
    this.row = kernel.operands().row();
    this.column = kernel.operands().column();
    this.step = block.outermostStep();
  }

  /**
   * Returns code that runs some instances by register tiles if it can, and else by plain loops.
   *
   * @param points the instances, in terms of the variables around
   * @param fixed has the values of those dimensions that have no role in the kernel
   * @param magnitude bounds the coordinates
   */
  public static List<Stmt> write(
      MicroKernel kernel,
      IntegerSet points,
      List<Affine> fixed,
      Enclosure enclosure,
      List<Stmt> plain,
      Arithmetic arithmetic,
      BigInteger magnitude) {
    Block block = Block.of(kernel, points);
    if (block == null) {
      return plain;
    }
    CodeWriter code =
        new CodeWriter(arithmetic, magnitude.add(BigInteger.valueOf(PackedOperands.MOST_BYTES)));
    Point origin = new Point(fixed);
    return code.of(
        () -> new BlockCode(new Frame(kernel, block, code, origin, enclosure)).orElse(plain));
  }

  private void orElse(List<Stmt> plain) {
    Variable memory = code.variable("buffer", Expr.integer(Type.POINTER, 0));
    Variable atOnce = code.variable("steps", number(0));
    Affine steps = code.parameter(atOnce);
    code.when(
        and(code.holds(block.presence()), isWorthPacking()),
        () -> {
          // Only the running program knows how many of the outermost fit beside the inner ones.
          Expr fit =
              new Expr.Binary(
                  Operator.CEIL_DIVIDE, number(deepest()), box.depth(Affine.constant(1)));
          code.assign(atOnce, min(code.value(box.side(step).length()), fit));
          code.add(new Stmt.Allocate(memory, frame.buffer.bytes(box.depth(steps)), Origin.NONE));
        });
    code.choose(
        unequal(new Expr.Read(memory), Expr.integer(Type.POINTER, 0)),
        () -> {
          frame.buffer.place(memory, code.let("depth", box.depth(steps)));
          Span all = box.side(step);
          code.stride(
              "chunk",
              code.value(all.first()),
              code.value(all.last()),
              steps,
              first ->
                  chunk(
                      new Span(
                          first,
                          code.let(
                              "chunk_last", code.last(all.range().below(first.plus(steps)))))));
          code.add(new Stmt.Free(new Expr.Read(memory), Origin.NONE));
        },
        () -> code.addAll(plain));
  }

  /** Returns about the most steps in a chunk. A single loop of them is cut by the plan's tiles. */
  private long deepest() {
    return box.innerSteps().isEmpty() ? MicroKernel.MOST_STEPS : kernel.depth();
  }

  private Expr isWorthPacking() {
    Expr depth = new Expr.Binary(Operator.ADD, box.volume(box.innerSteps()), real(deepest()));
    Expr worthwhile = atMost(frame.buffer.bytes(depth), real(PackedOperands.MOST_BYTES));
    if (!kernel.always()) {
      List<Integer> rows = kernel.loops().subList(0, kernel.outer().size() + 1);
      worthwhile = and(worthwhile, reaches(rows, FEWEST_ROWS));
      worthwhile = and(worthwhile, reaches(kernel.steps(), FEWEST_STEPS));
      worthwhile = and(worthwhile, reaches(kernel.loops(), FEWEST_INSTANCES));
    }
    return worthwhile;
  }

  private Expr reaches(List<Integer> dimensions, long least) {
    return atLeast(box.volume(dimensions), real(least));
  }

  private static Expr real(long value) {
    return new Expr.Real(Type.F64, Long.toString(value));
  }

  private void chunk(Span chunk) {
    panels.pack(chunk);
    frame.loops(kernel.outer(), frame.origin, block::nested, outside -> groups(outside, chunk));
  }

  private void groups(Point outside, Span chunk) {
    Span all = code.let("rows", block.nested(row).at(outside));
    Variable next = code.variable("top", code.value(all.first()));
    Affine top = code.parameter(next);
    code.repeatWhile(
        code.atMost(top, all.last()),
        () -> {
          Affine bottom = bottom(outside, top, all.range().below(top.plus(frame.height)));
          group(new RowGroup(outside, chunk, new Span(top, bottom), all.last()));
          code.assign(next, code.value(bottom.plus(1)));
        });
  }

  /** Returns the last of the allowed rows up to which all take the inner steps of the first. */
  private Affine bottom(Point outside, Affine top, Range allowed) {
    Affine limit = code.let("bottom", code.last(allowed));
    if (block.innerStepsFollowingRows().isEmpty()) {
      return limit;
    }
    Variable alike = code.variable("alike", code.value(top));
    Affine next = code.parameter(alike).plus(1);
    Expr goesOn = code.atMost(next, limit);
    for (int inner : block.innerStepsFollowingRows()) {
      Range a = block.nested(inner).at(outside.with(row, top));
      Range b = block.nested(inner).at(outside.with(row, next));
      goesOn = and(goesOn, equal(code.first(a), code.first(b)));
      goesOn = and(goesOn, equal(code.last(a), code.last(b)));
    }
    code.repeatWhile(goesOn, () -> code.assign(alike, code.value(next)));
    return next.plus(-1);
  }

  private void group(RowGroup group) {
    Span shared = code.let("shared", inEveryRow(block.columnsOfRow, group));
    Span steps = code.let("common", inEveryRow(block.nested(step), group).and(group.chunk()));
    Range columns = block.columnsOfRow.sometime(row, group.rows()).at(group.outside());
    strip.pack(group, steps);
    BiConsumer<Span, Span> tile =
        (panel, common) -> new TileCode(frame, panels, strip, group, panel).write(common, shared);
    if (block.stepsOfElement.follows(column)) {
      Consumer<Span> ragged =
          panel -> {
            Span common = commonSteps(group, panel, shared, steps);
            between(group, panel, common, () -> tile.accept(panel, common));
          };
      frame.apart(() -> panels.forEach(columns, ragged));
    } else {
      Runnable tiles = () -> panels.forEach(columns, panel -> tile.accept(panel, steps));
      between(group, box.side(column), steps, () -> frame.apart(tiles));
    }
  }

  private Range inEveryRow(Range range, RowGroup group) {
    return range.throughout(row, group.rows()).at(group.outside());
  }

  /** Returns the steps that all elements of a tile take, or none if some row lacks a column. */
  private Span commonSteps(RowGroup group, Span panel, Span shared, Span ofRows) {
    Span columns = code.let("tile", box.side(column).range().and(panel));
    Range range = inEveryRow(block.stepsOfElement.throughout(column, columns), group).and(ofRows);
    Affine first = code.let("all_first", code.first(range));
    Expr last =
        new Expr.Select(code.within(columns, shared), code.last(range), code.value(first.plus(-1)));
    return new Span(first, code.let("all_last", last));
  }

  /** Writes register tiles for some steps, between plain loops for the earlier and later ones. */
  private void between(RowGroup group, Span columns, Span common, Runnable tiles) {
    boolean isRagged = block.nested(step).follows(row) || block.stepsOfElement.follows(column);
    Range steps = block.nested(step).and(group.chunk());
    if (block.stepsOfElement.follows(column)) {
      // Else each tile would pass through all the steps that only other panels take.
      steps = steps.and(block.stepsOfElement.sometime(column, columns));
    }
    if (isRagged) {
      plainLoops(group, steps.below(common.first()), columns);
    }
    code.when(code.atMost(common.first(), common.last()), tiles);
    if (isRagged) {
      plainLoops(group, steps.from(common.first()).from(common.last().plus(1)), columns);
    }
  }

  private void plainLoops(RowGroup group, Range steps, Span columns) {
    Map<Integer, Range> narrowed =
        Map.of(row, group.rows().range(), step, steps, column, block.nested(column).and(columns));
    List<Integer> loops = kernel.loops().subList(kernel.outer().size(), kernel.loops().size());
    frame.loops(
        loops,
        group.outside(),
        loop -> narrowed.getOrDefault(loop, block.nested(loop)),
        frame::run);
  }
}
