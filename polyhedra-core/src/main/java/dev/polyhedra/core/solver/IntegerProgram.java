package dev.polyhedra.core.solver;

import static dev.polyhedra.core.arith.Fractions.CONSTANT;
import static dev.polyhedra.core.arith.Fractions.DENOMINATOR;

import dev.polyhedra.core.arith.Fractions;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An incremental integer program over variables that are not negative, solved by the lexicographic
 * dual simplex method with Gomory's cuts. A row is {@code {constant, c1, ..., cn}}.
 */
public final class IntegerProgram {
  /** Cuts alone need not end if there is no solution, so after this many the question is put. */
  private static final int CUTS_BEFORE_DOUBT = 32;

  private final int variables;
  private final LexTableau tableau;
  private final List<Row> constraints;
  private boolean infeasible;

  /** Creates the program without constraints. */
  public IntegerProgram(int variables) {
    this.variables = variables;
    tableau = new LexTableau(variables);
    constraints = new ArrayList<>();
  }

  private IntegerProgram(IntegerProgram original) {
    variables = original.variables;
    tableau = new LexTableau(original.tableau);
    constraints = new ArrayList<>(original.constraints);
    infeasible = original.infeasible;
  }

  /** Returns an independent program, which keeps the work done so far. */
  public IntegerProgram copy() {
    return new IntegerProgram(this);
  }

  /** Requires a form not to be negative. */
  public void addInequality(long[] row) {
    Row inequality = Row.of(row);
    if (inequality.negatives() != 0 || inequality.sign(0) < 0) {
      constraints.add(inequality.tighten());
      tableau.append(tableau.express(inequality.tighten()));
    }
  }

  /** Returns the lexicographically least solution, if there is one. */
  public Optional<long[]> lexMin() {
    Meter meter = Meter.current();
    for (int cuts = 0; restoreFeasibility(meter); cuts++) {
      int variable = 1;
      while (variable <= variables && Fractions.isInteger(tableau.row(variable))) {
        variable++;
      }
      if (variable > variables) {
        return Optional.of(vertex());
      }
      Row row = tableau.row(variable);
      BigInteger shortfall = row.get(CONSTANT).negate().mod(row.get(DENOMINATOR));
      tableau.append(tableau.cutColumns(variable).with(CONSTANT, shortfall.negate()));
      infeasible = cuts == CUTS_BEFORE_DOUBT && polyhedron().isEmpty();
    }
    return Optional.empty();
  }

  private boolean restoreFeasibility(Meter meter) {
    for (int i = 1; i < tableau.count() && !infeasible; i++) {
      if (tableau.row(i).sign(CONSTANT) < 0) {
        infeasible = !tableau.canRaise(i);
        if (!infeasible) {
          tableau.raise(i, meter);
          i = 0;
        }
      }
    }
    return !infeasible;
  }

  private long[] vertex() {
    long[] values = new long[variables];
    for (int i = 0; i < variables; i++) {
      values[i] = Fractions.floor(tableau.row(i + 1)).longValueExact();
    }
    return values;
  }

  private Polyhedron polyhedron() {
    List<Row> rows = new ArrayList<>(constraints);
    for (int variable = 1; variable <= variables; variable++) {
      rows.add(Row.unit(variable));
    }
    return new Polyhedron(variables + 1, new ArrayList<>(), rows);
  }
}
