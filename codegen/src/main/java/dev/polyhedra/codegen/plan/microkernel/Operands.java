package dev.polyhedra.codegen.plan.microkernel;

import dev.polyhedra.codegen.plan.microkernel.Accumulation.Accumulator;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Accumulation} taken apart along two of its dimensions, the row and the column. Its
 * largest parts that follow only one of them are <em>operands</em>, which a whole row or column
 * shares. In {@code c' = c + alpha * a[i][k] * b[k][j]} they are {@code alpha * a[i][k]} and {@code
 * b[k][j]}, and {@code c' = c + x * y} is left.
 *
 * <p>Operands are computed once, as written. What is left runs in vectors, with both sides of each
 * choice and in spare lanes too, so it must be harmless on any values.
 */
public final class Operands {
  /** The vectors that make up a row of a register tile. */
  public static final int VECTORS = 2;

  /** More rows than these would run out of registers for their addresses. */
  private static final int MOST_ROWS = 12;

  /** A part of the update, and the variable that takes its place. */
  public record Operand(Variable variable, Expr value) {}

  private final Accumulation update;
  private final int row;
  private final int column;
  private final List<Operand> ofRows = new ArrayList<>();
  private final List<Operand> ofColumns = new ArrayList<>();
  private final List<Expr> results = new ArrayList<>();
  private Type widest = Type.U8;
  private int operations;
  private boolean suitable = true;

  private Operands(Accumulation update, int row, int column) {
    this.update = update;
    this.row = row;
    this.column = column;
  }

  /** Returns the parts, or null unless each read follows one side at most, and each has some. */
  public static @Nullable Operands of(Accumulation update, int row, int column) {
    Operands operands = new Operands(update, row, column);
    for (Accumulator accumulator : update.accumulators()) {
      operands.widen(accumulator.old().type());
      operands.suitable &= accumulator.old().type() != Type.BOOL;
      operands.results.add(operands.split(update.next(accumulator), false));
    }
    return operands.suitable && operands.rowsFollow(row) && !operands.ofColumns.isEmpty()
        ? operands
        : null;
  }

  /** Returns what is left of a value, which the original may skip if it is {@code optional}. */
  private Expr split(Expr value, boolean optional) {
    boolean alongColumns = update.varies(value, column);
    boolean isOneSided = !holdsAnAccumulator(value) && !(alongColumns && update.varies(value, row));
    widen(value.type());
    if (value instanceof Expr.Int
        || value instanceof Expr.Real
        || (value instanceof Expr.Read && !isCounter(value))) {
      return value;
    }
    if (isOneSided && value.type() != Type.BOOL) {
      for (Expr node : optional ? Nodes.expressions(value) : List.<Expr>of()) {
        suitable &=
            node instanceof Expr.Load load
                ? update.isAlwaysThere(reads(load).get(0))
                : isHarmless(node);
      }
      return new Expr.Read(operand(alongColumns ? ofColumns : ofRows, value));
    }
    suitable &= isHarmless(value) && !(value instanceof Expr.Load || value instanceof Expr.Read);
    operations++;
    boolean chooses = Nodes.isLazy(value);
    List<Expr> parts = new ArrayList<>();
    for (Expr part : value.operands()) {
      parts.add(suitable ? split(part, optional || (chooses && !parts.isEmpty())) : part);
    }
    return value.withOperands(parts);
  }

  private static boolean isHarmless(Expr node) {
    return node instanceof Expr.Call call
        ? MathLibrary.runsInVectors(call)
        : !Nodes.isPartial(node);
  }

  private boolean isCounter(Expr value) {
    return update.statement().counters().containsKey(((Expr.Read) value).variable());
  }

  private boolean holdsAnAccumulator(Expr value) {
    Set<Variable> used = Nodes.used(Nodes.expressions(value));
    for (Accumulator accumulator : update.accumulators()) {
      if (used.contains(accumulator.old())) {
        return true;
      }
    }
    return false;
  }

  private Variable operand(List<Operand> side, Expr value) {
    for (Operand known : side) {
      if (known.value().equals(value)) {
        return known.variable();
      }
    }
    List<Access> reads = reads(value);
    String name = reads.isEmpty() ? "operand" : reads.get(0).array().variable().name();
    side.add(new Operand(Variable.local(name, value.type()), value));
    return side.get(side.size() - 1).variable();
  }

  private void widen(Type type) {
    suitable &= type.bytes() <= Long.BYTES;
    widest = type.bytes() > widest.bytes() ? type : widest;
  }

  /** Returns the update. */
  public Accumulation update() {
    return update;
  }

  /** Returns the dimension that the rows of a register tile go along. */
  public int row() {
    return row;
  }

  /** Returns the dimension that its vectors go along. */
  public int column() {
    return column;
  }

  /** Returns whether some operand of the rows follows a dimension. */
  public boolean rowsFollow(int dimension) {
    return follow(ofRows, dimension);
  }

  /** Returns whether some operand of the columns follows a dimension. */
  public boolean columnsFollow(int dimension) {
    return follow(ofColumns, dimension);
  }

  private boolean follow(List<Operand> side, int dimension) {
    for (Operand operand : side) {
      if (update.varies(operand.value(), dimension)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the widest type in the vectors, which decides how many lanes they have. */
  public Type widest() {
    return widest;
  }

  /** Returns the operations that are left for each instance. */
  public int operations() {
    return operations;
  }

  /** Returns the bytes that are packed for one step of one column. */
  public int columnBytes() {
    return bytes(ofColumns);
  }

  /** Returns the bytes of one value of each operand. */
  private static int bytes(List<Operand> side) {
    int bytes = 0;
    for (Operand operand : side) {
      bytes += operand.variable().type().bytes();
    }
    return bytes;
  }

  /** Returns the rows of the highest tile that leaves room for the operands and one result. */
  public int rows(int registers) {
    int left = registers - VECTORS * ofColumns.size() - ofRows.size() - 1;
    return Math.max(1, Math.min(MOST_ROWS, left / (VECTORS * results.size())));
  }

  /** Returns the operands that are the same all along a row. */
  public List<Operand> ofRows() {
    return ofRows;
  }

  /** Returns those that are the same all down a column. */
  public List<Operand> ofColumns() {
    return ofColumns;
  }

  /** Returns the new value of each accumulator, from the old ones and the operands. */
  public List<Expr> results() {
    return results;
  }

  /** Returns whether a step along a dimension keeps all reads of an operand within their rows. */
  public boolean staysInRows(Operand operand, int dimension) {
    for (Access read : reads(operand.value())) {
      if (!read.staysInItsRow(dimension)) {
        return false;
      }
    }
    return true;
  }

  /** Returns those reads of an operand whose addresses can be computed for every instance. */
  public List<Access> sureReads(Operand operand) {
    List<Access> sure = new ArrayList<>();
    for (Access read : reads(operand.value())) {
      if (update.isAlwaysThere(read)) {
        sure.add(read);
      }
    }
    return sure;
  }

  private List<Access> reads(Expr value) {
    List<Access> reads = new ArrayList<>();
    for (Variable variable : Nodes.used(Nodes.expressions(value))) {
      Access read = update.readAt(variable);
      if (read != null) {
        reads.add(read);
      }
    }
    return reads;
  }
}
