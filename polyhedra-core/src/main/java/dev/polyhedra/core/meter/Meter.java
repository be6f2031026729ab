package dev.polyhedra.core.meter;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The steps that one thread has left. An operation fetches it once and keeps it while it runs. */
public final class Meter {
  private static final ThreadLocal<Meter> CURRENT = ThreadLocal.withInitial(Meter::new);
  private static final long STEPS_BETWEEN_CHECKS = 1024;

  private long remaining = Long.MAX_VALUE;
  private long nextCheck = Long.MAX_VALUE;

  /** What to throw when no steps are left; null while there is no limit. */
  private @Nullable Supplier<RuntimeException> failure;

  private Meter() {}

  /** Returns this thread's meter. */
  public static Meter current() {
    return CURRENT.get();
  }

  /** Runs work under a limit. What it spends, an enclosing limit loses too. */
  public <T> T limit(long steps, Supplier<T> work, Supplier<RuntimeException> onExhaustion) {
    Supplier<RuntimeException> enclosing = failure;
    long granted = Math.max(0, Math.min(steps, remaining));
    long withheld = remaining - granted;
    remaining = granted;
    nextCheck = granted;
    failure = onExhaustion;
    try {
      return work.get();
    } finally {
      failure = enclosing;
      remaining += withheld;
      nextCheck = remaining;
    }
  }

  /** Returns the steps that are left. */
  public long remaining() {
    return remaining;
  }

  /**
   * Takes steps, and throws the limit's exception if fewer are left.
   *
   * @throws CancellationException if the thread is found to be interrupted
   */
  public void spend(long steps) {
    remaining -= steps;
    if (remaining < nextCheck) {
      check();
    }
  }

  private void check() {
    if (failure == null) {
      remaining = Long.MAX_VALUE;
    } else if (remaining < 0) {
      remaining = 0;
      throw failure.get();
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the thread was interrupted");
    }
    nextCheck = Math.max(0, remaining - STEPS_BETWEEN_CHECKS);
  }
}
