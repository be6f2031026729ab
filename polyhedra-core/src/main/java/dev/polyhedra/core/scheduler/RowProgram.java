package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.solver.IntegerProgram;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An integer program that shows the solver only the rows that matter. Farkas' lemma yields rows by
 * the hundred, of which a dozen shape the solution; so a row stays out of the tableau until a
 * solution breaks it.
 */
final class RowProgram {
  /** A row with the columns of its unknowns, which are few: those of an edge's two statements. */
  private static final class SparseRow {
    private final long[] entries;
    private final int[] columns;

    SparseRow(long[] entries) {
      this.entries = entries;
      int[] found = new int[entries.length];
      int count = 0;
      for (int column = 1; column < entries.length; column++) {
        if (entries[column] != 0) {
          found[count++] = column;
        }
      }
      columns = Arrays.copyOf(found, count);
    }

    long valueAt(long[] solution) {
      long sum = entries[0];
      for (int column : columns) {
        sum = Math.addExact(sum, Math.multiplyExact(entries[column], solution[column - 1]));
      }
      return sum;
    }
  }

  private final IntegerProgram program;
  private final List<SparseRow> waiting;
  private final long maxSteps;

  /** A buffer compares by content, which an array does not. */
  private final Set<LongBuffer> seen = new HashSet<>();

  /** Starts with no rows, over unknowns that are not negative. */
  RowProgram(int unknowns) {
    this(new IntegerProgram(unknowns), new ArrayList<>(), 10_000 + 20L * unknowns * unknowns);
  }

  private RowProgram(IntegerProgram program, List<SparseRow> waiting, long maxSteps) {
    this.maxSteps = maxSteps;
    this.program = program;
    this.waiting = waiting;
  }

  RowProgram copy() {
    return new RowProgram(program.copy(), new ArrayList<>(waiting), maxSteps);
  }

  /** Requires {@code row[0] + row[1]*x + row[2]*y + ... >= 0}. The row must not change later. */
  void require(long[] row) {
    for (long entry : row) {
      if (entry < 0) {
        if (seen.add(LongBuffer.wrap(row))) {
          waiting.add(new SparseRow(row));
        }
        return;
      }
    }
  }

  /**
   * Returns the lexicographically least solution, or null if there is none. It also gives up, with
   * null, after many times the usual work: the scheduler has other ways to go on.
   */
  long @Nullable [] solve() {
    try {
      return Budget.within(maxSteps, this::solveFully).orElse(null);
    } catch (BudgetExceededException exceeded) {
      if (Meter.current().remaining() == 0) {
        throw exceeded;
      }
      return null;
    }
  }

  private Optional<long[]> solveFully() {
    while (true) {
      Optional<long[]> solution = program.lexMin();
      if (solution.isEmpty() || !admitRowsBrokenBy(solution.get())) {
        return solution;
      }
    }
  }

  private boolean admitRowsBrokenBy(long[] solution) {
    Meter.current().spend(waiting.size());
    int kept = 0;
    for (int i = 0; i < waiting.size(); i++) {
      SparseRow row = waiting.get(i);
      if (row.valueAt(solution) < 0) {
        program.addInequality(row.entries);
      } else {
        waiting.set(kept++, row);
      }
    }
    boolean isAnyBroken = kept < waiting.size();
    waiting.subList(kept, waiting.size()).clear();
    return isAnyBroken;
  }

  static long evaluate(long[] row, long[] solution) {
    return new SparseRow(row).valueAt(solution);
  }

  static long[] negated(long[] row) {
    long[] negated = new long[row.length];
    for (int k = 0; k < row.length; k++) {
      negated[k] = Math.negateExact(row[k]);
    }
    return negated;
  }
}
