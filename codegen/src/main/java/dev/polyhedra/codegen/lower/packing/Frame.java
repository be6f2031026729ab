package dev.polyhedra.codegen.lower.packing;

import static dev.polyhedra.frontend.ir.Build.atLeast;
import static dev.polyhedra.frontend.ir.Build.number;

import dev.polyhedra.codegen.lower.storage.Storage;
import dev.polyhedra.codegen.plan.microkernel.MicroKernel;
import dev.polyhedra.codegen.plan.microkernel.Operands;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Prefetch;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** What all parts of the code for one {@link Block} share. */
final class Frame {
  /** The vector registers of SSE2 and AVX, and those of AVX-512 and NEON. */
  static final int FEW_REGISTERS = 16;

  static final int MANY_REGISTERS = 32;

  final MicroKernel kernel;
  final Block block;
  final CodeWriter code;
  final BlockBox box;
  final PackedOperands buffer;

  /** Has the values of the dimensions that are fixed. */
  final Point origin;

  /** The elements in a vector, and the sides of a register tile. The C compiler knows all three. */
  final Affine lanes;

  final Affine width;
  final Affine height;

  private final Enclosure enclosure;
  private final List<Stmt> shape;

  /** Names the shape of the register tile, and the box. */
  Frame(MicroKernel kernel, Block block, CodeWriter code, Point origin, Enclosure enclosure) {
    this.kernel = kernel;
    this.block = block;
    this.code = code;
    this.origin = origin;
    this.enclosure = enclosure;
    Operands operands = kernel.operands();
    lanes = code.let("lanes", Expr.Target.lanes(operands.widest()));
    width = lanes.times(Operands.VECTORS);
    Expr high = number(operands.rows(MANY_REGISTERS));
    Expr low = number(operands.rows(FEW_REGISTERS));
    height = code.let("height", new Expr.Select(hasManyRegisters(), high, low));
    shape = code.soFar();
    box = new BlockBox(kernel, block, code);
    buffer = new PackedOperands(code);
  }

  static Expr hasManyRegisters() {
    Expr registers = new Expr.Target(Expr.Target.Kind.VECTOR_REGISTERS);
    return atLeast(registers, number(MANY_REGISTERS));
  }

  /**
   * Writes a part as a function of its own. The compiler then gives it all the registers, and it
   * names the shape again so that this is still constant.
   */
  void apart(Runnable part) {
    List<Stmt> body = new ArrayList<>(shape);
    body.addAll(code.of(part));
    code.add(enclosure.outline(body));
  }

  /** Returns the condition that a group has all the rows of a tile. */
  Expr isFull(RowGroup group) {
    return code.atMost(height, group.rows().length());
  }

  /** Returns the point of one of a group's rows. */
  Point row(RowGroup group, Affine row) {
    return group.outside().with(kernel.operands().row(), row);
  }

  /** Names the row that is {@code y} into a group, or the last if there are fewer. */
  Affine nearestRow(RowGroup group, Affine y) {
    Range upTo = group.rows().range().below(group.rows().first().plus(y).plus(1));
    return code.let(name(kernel.operands().row()), code.last(upTo));
  }

  /** Writes a loop that gives each place in a panel, with the nearest column that is present. */
  void acrossPanel(Span panel, Range columns, BiConsumer<Affine, Affine> body) {
    Span present = code.let("present", columns);
    UnaryOperator<Affine> nearest =
        x -> code.let("nearest", code.clamp(panel.first().plus(x), present.range()));
    code.choose(
        code.within(panel, present),
        () ->
            code.count(
                "x", width, Stmt.For.Mode.VECTOR, x -> body.accept(x, panel.first().plus(x))),
        () -> code.count("x", width, Stmt.For.Mode.VECTOR, x -> body.accept(x, nearest.apply(x))));
  }

  /** Asks for the lines that an access touches in one row or step of a panel. */
  void prefetch(Access access, Point row, Span panel) {
    Expr address = new Expr.Read(access.address());
    int column = kernel.operands().column();
    code.add(Prefetch.of(value(address, row.with(column, panel.last()))));
    Affine bytes = width.times(access.array().element().bytes());
    Expr middle = value(address, row.with(column, panel.last().minus(lanes)));
    code.when(
        code.atMost(Affine.constant(Storage.LINE + 1), bytes), () -> code.add(Prefetch.of(middle)));
  }

  /** Writes the loops over a group's steps, with the outermost limited to a span. */
  void stepsOf(RowGroup group, Span outermost, Consumer<Point> body) {
    stepLoops(outermost, row(group, group.rows().first()), block::nested, body);
  }

  /** Writes loops over the steps, given the ranges of the inner ones. */
  void stepLoops(Span outermost, Point start, IntFunction<Range> inner, Consumer<Point> body) {
    int first = block.outermostStep();
    code.loop(
        name(first),
        outermost.range(),
        k -> loops(box.innerSteps(), start.with(first, k), inner, body));
  }

  /** Writes a loop for each of some dimensions. Their ranges are taken at the point so far. */
  void loops(
      List<Integer> dimensions, Point point, IntFunction<Range> ranges, Consumer<Point> body) {
    if (dimensions.isEmpty()) {
      body.accept(point);
      return;
    }
    int first = dimensions.get(0);
    List<Integer> rest = dimensions.subList(1, dimensions.size());
    Stmt.For.Mode mode =
        first == kernel.operands().column() ? Stmt.For.Mode.VECTOR : Stmt.For.Mode.SERIAL;
    code.loop(
        name(first),
        ranges.apply(first).at(point),
        mode,
        value -> loops(rest, point.with(first, value), ranges, body));
  }

  /** Returns the user's name for a dimension. */
  String name(int dimension) {
    return kernel.statement().dimensionNames().get(dimension);
  }

  /** Returns the value of an expression from the statement at a point. */
  Expr value(Expr expression, Point point) {
    return value(expression, point, Map.of());
  }

  /** Does the same for an expression that has operands and accumulators in it. */
  Expr value(Expr expression, Point point, Map<Variable, Expr> others) {
    return enclosure.instance(coordinates(point), others).expression(expression);
  }

  /** Writes the statement itself for a point. */
  void run(Point point) {
    code.addAll(
        enclosure.instance(coordinates(point), Map.of()).statements(kernel.statement().body()));
  }

  private List<Affine> coordinates(Point point) {
    List<Affine> coordinates = new ArrayList<>();
    for (Affine value : point.values()) {
      coordinates.add(kernel.counted(coordinates.size(), value));
    }
    return coordinates;
  }
}
