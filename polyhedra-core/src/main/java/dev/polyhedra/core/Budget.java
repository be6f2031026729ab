package dev.polyhedra.core;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/**
 * A limit on work, counted in solver steps so that a cut-off is the same on every machine.
 *
 * <p>A budget belongs to one thread. Budgets nest: what an inner one spends, the outer one loses
 * too. Outside of {@link #within} there is no limit. A step is roughly one operation on one row of
 * a matrix, and a warm JVM takes some tens of millions in a second.
 *
 * <p>With or without a limit, an operation whose thread is interrupted stops within about a
 * thousand steps with a {@link CancellationException}. The thread stays interrupted, and the
 * operands usable.
 */
public final class Budget {
  private static final ThreadLocal<Budget> CURRENT = ThreadLocal.withInitial(Budget::new);

  private static final long STEPS_BETWEEN_CHECKS = 1024;

  private long remaining = Long.MAX_VALUE;
  private long nextCheck = Long.MAX_VALUE;
  private int depth; // of the calls of within that are under way

  private Budget() {}

  /** Returns this thread's budget. An operation fetches it once and keeps it while it runs. */
  public static Budget current() {
    return CURRENT.get();
  }

  /**
   * Runs {@code work} with at most {@code steps} steps, and with none if that is negative.
   *
   * @throws BudgetExceededException if the work needs more, or the enclosing budget runs out
   */
  public static <T> T within(long steps, Supplier<T> work) {
    Budget budget = current();
    long granted = Math.max(0, Math.min(steps, budget.remaining));
    long withheld = budget.remaining - granted;
    budget.remaining = granted;
    budget.nextCheck = granted;
    budget.depth++;
    try {
      return work.get();
    } finally {
      budget.depth--;
      budget.remaining += withheld;
      budget.nextCheck = budget.remaining;
    }
  }

  /** Returns the steps that are left. */
  public long remaining() {
    return remaining;
  }

  /**
   * Takes steps from the budget.
   *
   * @throws BudgetExceededException if fewer are left
   * @throws CancellationException if the thread is found to be interrupted
   */
  public void spend(long steps) {
    remaining -= steps;
    if (remaining < nextCheck) {
      check();
    }
  }

  private void check() {
    if (depth == 0 && remaining < Long.MAX_VALUE / 2) {
      remaining = Long.MAX_VALUE; // without a limit, no charge may leave the thread short
    }
    if (remaining < 0) {
      remaining = 0;
      throw new BudgetExceededException();
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the thread was interrupted");
    }

    nextCheck = Math.max(0, remaining - STEPS_BETWEEN_CHECKS);
  }
}
