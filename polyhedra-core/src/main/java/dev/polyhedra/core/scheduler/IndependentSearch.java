package dev.polyhedra.core.scheduler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the best solution of a program in which some statements all move: each has a slope other
 * than zero along one of its directions.
 *
 * <p>That condition is not convex, so it is left out until a solution has a statement stand still.
 * The search then tries its directions in turn, each forwards and backwards (Verdoolaege and
 * Janssens, "Scheduling for PPCG", 2017). Only a better solution replaces an earlier one, so ties
 * go to the outermost loop of the original, run upwards. Dependences mostly make the other
 * statements follow the first; where they do not, the number of branches is limited, and the search
 * may miss a solution.
 */
final class IndependentSearch {
  private static final int BRANCHES_PER_DIRECTION = 16;

  /** For each statement that must move, the rows of its slopes. */
  private final List<List<long[]>> slopes = new ArrayList<>();

  private final Unknowns unknowns;
  private final int maxGoal;
  private int branchesLeft;
  private long @Nullable [] best;

  IndependentSearch(Unknowns unknowns, List<List<long[]>> slopes, int maxGoal) {
    this.unknowns = unknowns;
    this.maxGoal = maxGoal;
    for (List<long[]> rows : slopes) {
      if (isNew(rows)) {
        this.slopes.add(rows);
        branchesLeft += BRANCHES_PER_DIRECTION * rows.size();
      }
    }
  }

  /** Statements that share their coefficients have the same rows. */
  private boolean isNew(List<long[]> rows) {
    for (List<long[]> known : slopes) {
      if (Arrays.deepEquals(known.toArray(), rows.toArray())) {
        return false;
      }
    }
    return true;
  }

  /** Returns the solution with the least goal and then the least size, or null if none is found. */
  long @Nullable [] bestIn(RowProgram program) {
    explore(program.copy());
    return best;
  }

  private void explore(RowProgram program) {
    program.require(unknowns.atMost(Unknowns.GOAL + 1, best == null ? maxGoal : goal(best)));
    long[] solution = program.solve();
    if (solution == null) {
      return;
    }
    List<List<long[]>> still = standingStill(solution);
    // To set a statement moving takes, as a rule, one more coefficient.
    long size = solution[Unknowns.SIZE] + still.size();
    if (still.isEmpty()) {
      best = wouldImprove(goal(solution), size) ? solution : best;
      return;
    }
    for (long[] slope : still.get(0)) {
      for (boolean isForwards : new boolean[] {true, false}) {
        if (!wouldImprove(goal(solution), size) || branchesLeft-- <= 0) {
          return;
        }
        explore(branch(program, slope, isForwards));
      }
      program.require(slope);
      program.require(RowProgram.negated(slope));
    }
  }

  private RowProgram branch(RowProgram program, long[] slope, boolean isForwards) {
    long[] positive = isForwards ? slope.clone() : RowProgram.negated(slope);
    positive[0] = -1;
    RowProgram branch = program.copy();
    branch.require(positive);
    if (!isForwards && best != null) {
      // Running down through memory costs more than a somewhat shorter reach gains.
      branch.require(unknowns.atMost(Unknowns.GOAL + 1, 0));
    }
    return branch;
  }

  private boolean wouldImprove(long goal, long size) {
    return best == null || goal < goal(best) || (goal == goal(best) && size < best[Unknowns.SIZE]);
  }

  private static long goal(long[] solution) {
    return solution[Unknowns.GOAL];
  }

  private List<List<long[]>> standingStill(long[] solution) {
    List<List<long[]>> still = new ArrayList<>();
    for (List<long[]> rows : slopes) {
      boolean moves = false;
      for (long[] row : rows) {
        moves |= RowProgram.evaluate(row, solution) != 0;
      }
      if (!moves) {
        still.add(rows);
      }
    }
    return still;
  }
}
