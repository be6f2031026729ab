package dev.polyhedra.core.solver;

import static dev.polyhedra.core.arith.Fractions.CONSTANT;
import static dev.polyhedra.core.arith.Fractions.DENOMINATOR;
import static dev.polyhedra.core.solver.LexTableau.FIRST_COLUMN;

import dev.polyhedra.core.arith.Fractions;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The lexicographically least integer point of a polyhedron, as a function of symbols: Feautrier's
 * method (Parametric integer programming, 1988).
 *
 * <p>It is the dual simplex method with symbolic constants. Where the sign of a constant depends on
 * the symbols, the context splits in two; a cut with a symbolic constant adds a floor to the
 * context. Variables may be negative: each is {@code y - M} with {@code y >= 0}, where the symbol
 * {@code M} is larger than any number, and a multiple of every one.
 */
public final class ParametricProgram {
  /** A variable's value: a form in the symbols, and a divisor that divides it exactly. */
  public record Value(Row numerator, BigInteger divisor) {}

  /**
   * The least point, wherever the symbols lie in a region. The values stop before the first
   * variable that has no least value.
   */
  public record Solution(Region where, List<Value> values) {}

  private final Meter meter = Meter.current();
  private final Region problem;
  private final int symbols;
  private final int variables;
  private final int hugeColumn; // that of M; symbol k follows it at a distance of k
  private final Deque<Branch> open = new ArrayDeque<>();
  private final List<Solution> solutions = new ArrayList<>();

  private ParametricProgram(Region problem) {
    this.problem = problem;
    symbols = problem.floorsEnd();
    variables = problem.conditions().width() - symbols;
    hugeColumn = FIRST_COLUMN + variables;
  }

  /**
   * Minimises the existentially quantified columns of a region, in their order. The solutions'
   * regions are explicit, disjoint and not empty, and together they are the given region.
   */
  public static List<Solution> solve(Region problem) {
    ParametricProgram program = new ParametricProgram(problem);
    Polyhedron conditions = problem.conditions();
    Polyhedron normal = Eliminator.simplify(conditions, conditions.width());
    if (normal != null && !problem.polyhedron().isEmpty()) {
      program.open.push(program.start(normal));
    }
    while (!program.open.isEmpty()) {
      program.open.pop().run();
    }
    return program.solutions;
  }

  /** Builds the first tableau. A variable that ends an equality gets no column of its own. */
  private Branch start(Polyhedron normal) {
    Row[] rows = new Row[normal.width()];
    for (int column = 0; column < rows.length; column++) {
      rows[column] =
          column < symbols
              ? Fractions.owner(column == 0 ? CONSTANT : hugeColumn + column)
              : Fractions.owner(FIRST_COLUMN + column - symbols)
                  .with(hugeColumn, BigInteger.ONE.negate());
    }
    LexTableau tableau = new LexTableau(variables);
    List<Row> equalities = new ArrayList<>();
    List<Row> inequalities = new ArrayList<>();
    for (Row equality : normal.equalities()) {
      int column = equality.last();
      if (column < symbols) {
        equalities.add(equality);
      } else {
        Row sum = Fractions.combine(equality.with(column, BigInteger.ZERO).negate(), rows);
        rows[column] = sum.with(DENOMINATOR, equality.get(column));
      }
    }
    for (int column = symbols; column < rows.length; column++) {
      tableau.set(1 + column - symbols, rows[column]);
      if (rows[column].sign(FIRST_COLUMN + column - symbols) != 0) {
        tableau.append(Fractions.owner(FIRST_COLUMN + column - symbols));
      }
    }
    for (Row inequality : normal.inequalities()) {
      if (inequality.last() < symbols) {
        inequalities.add(inequality);
      } else {
        tableau.append(Fractions.combine(inequality, rows));
      }
    }
    Region region = problem.with(new Polyhedron(symbols, equalities, inequalities));
    return new Branch(tableau, new SymbolRange(region), new HashSet<>());
  }

  /** Returns the numerator of a row's value, less its multiple of M, as a form in the symbols. */
  private Row constantOf(Row row) {
    int[] columns = new int[Math.max(row.last(), hugeColumn) + 1];
    for (int column = 0; column < columns.length; column++) {
      columns[column] = column > hugeColumn ? column - hugeColumn : column == CONSTANT ? 0 : -1;
    }
    return row.move(columns);
  }

  private Row asConstant(Row form) {
    int[] columns = new int[form.last() + 1];
    for (int column = 0; column < columns.length; column++) {
      columns[column] = column == 0 ? CONSTANT : hugeColumn + column;
    }
    return form.move(columns);
  }

  /** One leaf of the tree of contexts. */
  private final class Branch {
    private final LexTableau tableau;
    private final Set<Row> nonNegative; // forms in the symbols, known to be so
    private SymbolRange context;
    private int cuts;

    Branch(LexTableau tableau, SymbolRange context, Set<Row> nonNegative) {
      this.tableau = tableau;
      this.context = context;
      this.nonNegative = nonNegative;
    }

    void run() {
      while (restoreFeasibility()) {
        if (!cut()) {
          solutions.add(new Solution(context.region(), values()));
          return;
        }
        if (Integer.bitCount(++cuts) == 1 && isHopeless()) {
          return;
        }
      }
    }

    /** Pivots and splits until no row is negative. Returns false if there is no solution. */
    private boolean restoreFeasibility() {
      while (true) {
        int row = plainlyNegativeRow();
        if (row < 0) {
          row = doubtfulRow();
          if (row < 0) {
            return true;
          }
          if (!mustRaise(row)) {
            continue;
          }
        }
        if (!tableau.canRaise(row)) {
          return false;
        }
        tableau.raise(row, meter);
      }
    }

    private int plainlyNegativeRow() {
      for (int i = variables + 1; i < tableau.count(); i++) {
        Row row = tableau.row(i);
        if (row.sign(hugeColumn) < 0 || (row.last() < hugeColumn && row.sign(CONSTANT) < 0)) {
          return i;
        }
      }
      return -1;
    }

    /**
     * Returns a row that is negative for some symbols, or -1. First come those that only narrow the
     * context, then those that are never positive, and last those that split it.
     */
    private int doubtfulRow() {
      List<Integer> doubtful = new ArrayList<>();
      for (int i = variables + 1; i < tableau.count(); i++) {
        Row row = tableau.row(i);
        if (row.last() > hugeColumn
            && row.sign(hugeColumn) == 0
            && canBeNegative(constantOf(row))) {
          if (!tableau.canRaise(i)) {
            return i;
          }
          doubtful.add(i);
        }
      }
      for (int i : doubtful) {
        if (!context.allows(constantOf(tableau.row(i)).plus(-1))) {
          return i;
        }
      }
      return doubtful.isEmpty() ? -1 : doubtful.get(0);
    }

    private boolean canBeNegative(Row form) {
      if (!nonNegative.contains(form) && context.allows(form.complement())) {
        return true;
      }
      nonNegative.add(form);
      return false;
    }

    /**
     * Narrows the context until a doubtful row has one sign, and returns whether it is negative.
     */
    private boolean mustRaise(int row) {
      Row form = constantOf(tableau.row(row));
      boolean canRaise = tableau.canRaise(row);
      if (!context.allows(canRaise ? form.plus(-1) : form)) {
        return true;
      }
      if (canRaise) {
        SymbolRange negative = context.and(form.complement());
        open.push(new Branch(new LexTableau(tableau), negative, new HashSet<>(nonNegative)));
      }
      context = context.and(form);
      nonNegative.add(form);
      return false;
    }

    /** Cuts off the vertex for the first variable that may not be an integer, if there is one. */
    private boolean cut() {
      for (int variable = 1; variable <= variables; variable++) {
        Row row = tableau.row(variable);
        Row shortfall = row.isUnit(DENOMINATOR) ? Row.ZERO : shortfall(row);
        if (!shortfall.equals(Row.ZERO)) {
          tableau.append(Row.combine(1, tableau.cutColumns(variable), -1, asConstant(shortfall)));
          return true;
        }
      }
      return false;
    }

    /** Returns what a row's numerator lacks to a multiple of its denominator. */
    private Row shortfall(Row row) {
      BigInteger denominator = row.get(DENOMINATOR);
      Row form = constantOf(row).negate().modulo(denominator);
      if (form.isConstant()) {
        return form;
      }
      // The same floor, in lowest terms and with small coefficients.
      int scratch = form.last() + 1;
      Row scaled = form.with(scratch, denominator);
      scaled = scaled.plusMultiple(scratch, scaled.shear(scratch)).with(0, form.get(0));
      Row lowest = scaled.tighten();
      Row numerator = lowest.with(scratch, BigInteger.ZERO);
      SymbolRange extended = context.withFloor(numerator, lowest.get(scratch));
      int floor = extended.region().columnOf(numerator, lowest.get(scratch));
      Row remainder = scaled.with(scratch, BigInteger.ZERO).with(floor, denominator.negate());
      if (!extended.allows(remainder.plus(-1))) {
        return Row.ZERO;
      }
      context = extended;
      return remainder;
    }

    /** Returns whether there is no integer solution here, which cuts alone may never find out. */
    private boolean isHopeless() {
      Polyhedron known = context.region().polyhedron();
      int[] columns = new int[symbols + variables];
      for (int column = 0; column < columns.length; column++) {
        columns[column] = column < symbols ? column : column - symbols + known.width();
      }
      return cuts > 2
          && problem.conditions().move(columns, known.width() + variables).and(known).isEmpty();
    }

    private List<Value> values() {
      List<Value> values = new ArrayList<>();
      for (int i = 1; i <= variables && tableau.row(i).sign(hugeColumn) == 0; i++) {
        values.add(new Value(constantOf(tableau.row(i)), tableau.row(i).get(DENOMINATOR)));
      }
      return values;
    }
  }
}
