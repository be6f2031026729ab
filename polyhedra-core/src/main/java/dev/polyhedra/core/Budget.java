package dev.polyhedra.core;

import dev.polyhedra.core.meter.Meter;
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
  private Budget() {}

  /**
   * Runs {@code work} with at most {@code steps} steps, and with none if that is negative.
   *
   * @throws BudgetExceededException if the work needs more, or the enclosing budget runs out
   */
  public static <T> T within(long steps, Supplier<T> work) {
    return Meter.current().limit(steps, work, BudgetExceededException::new);
  }
}
