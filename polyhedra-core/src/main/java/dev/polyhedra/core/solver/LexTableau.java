package dev.polyhedra.core.solver;

import static dev.polyhedra.core.arith.Fractions.CONSTANT;
import static dev.polyhedra.core.arith.Fractions.DENOMINATOR;

import dev.polyhedra.core.arith.Fractions;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * A tableau for the lexicographic dual simplex method.
 *
 * <p>Its {@linkplain Fractions rows} are the number 1, the variables, and then the constraints.
 * After the constant come the columns, one for each variable, whose owners are never negative. Any
 * further entries are coefficients of symbols, which pivots treat as part of the constant. Read
 * down the variables' rows, every column is lexicographically positive. So the vertex is the least
 * point that the owners allow, and it is the answer once no row is negative.
 */
final class LexTableau {
  static final int FIRST_COLUMN = 2;

  private final int variables;
  private Row[] rows;
  private int count;

  /** Creates the tableau of variables that are not negative, with no other constraint. */
  LexTableau(int variables) {
    this.variables = variables;
    rows = new Row[2 * variables + 8];
    for (count = 0; count <= variables; count++) {
      rows[count] = Fractions.owner(count + 1);
    }
  }

  LexTableau(LexTableau original) {
    variables = original.variables;
    rows = original.rows.clone();
    count = original.count;
  }

  int count() {
    return count;
  }

  Row row(int index) {
    return rows[index];
  }

  void set(int index, Row row) {
    rows[index] = row;
  }

  /** Adds a row, and returns its index. */
  int append(Row row) {
    rows = count < rows.length ? rows : Arrays.copyOf(rows, 2 * count);
    rows[count] = row;
    return count++;
  }

  /** Returns the row of a form in the variables. */
  Row express(Row form) {
    return Fractions.combine(form, rows);
  }

  /** Returns whether some column can raise a row. */
  boolean canRaise(int index) {
    for (int column = FIRST_COLUMN; column < FIRST_COLUMN + variables; column++) {
      if (rows[index].sign(column) > 0) {
        return true;
      }
    }
    return false;
  }

  /** Raises a row, which {@linkplain #canRaise can} be, to zero by the least move of the vertex. */
  void raise(int index, Meter meter) {
    Row row = rows[index];
    int best = -1;
    for (int column = FIRST_COLUMN; column < FIRST_COLUMN + variables; column++) {
      if (row.sign(column) > 0 && (best < 0 || movesLess(column, best, row))) {
        best = column;
      }
    }
    meter.spend(1 + count / 16 + Fractions.pivot(rows, count, index, best));
  }

  private boolean movesLess(int column, int other, Row raised) {
    for (int variable = 1; variable <= variables; variable++) {
      int order = rows[variable].crossSign(column, other, raised);
      if (order != 0) {
        return order < 0;
      }
    }
    return false;
  }

  /**
   * Returns Gomory's cut for a variable {@code (c + sum of a*y) / d}, less its constant. As the
   * variable is an integer, {@code (sum of (a mod d)*y - (-c mod d)) / d} is one too, and is above
   * -1.
   */
  Row cutColumns(int variable) {
    BigInteger denominator = rows[variable].get(DENOMINATOR);
    BigInteger[] cut = rows[variable].modulo(denominator).toArray(FIRST_COLUMN + variables);
    cut[DENOMINATOR] = denominator;
    cut[CONSTANT] = BigInteger.ZERO;
    return Row.of(cut);
  }
}
