package dev.polyhedra.stress.fuzz;

import static java.util.Objects.requireNonNull;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs work on a thread of its own, and gives it up if that takes too much processor time. */
final class Watchdog {
  private static final long STACK_BYTES = 8 << 20; // as the launcher gives
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final Duration patience;
  private final ExecutorService executor = Executors.newSingleThreadExecutor(this::newWorker);
  private Thread worker = Thread.currentThread();
  private boolean isStuck;

  Watchdog(Duration patience) {
    this.patience = patience;
  }

  private Thread newWorker(Runnable work) {
    worker = new Thread(null, work, "reader", STACK_BYTES);
    worker.setDaemon(true);
    return worker;
  }

  /** Returns whether work was given up. Java cannot stop it, so nothing more can be run. */
  boolean isStuck() {
    return isStuck;
  }

  /** Returns the outcome of the work, which is a fault if it throws or hangs. */
  @SuppressWarnings("deprecation") // Java 17 has only getId
  Outcome run(Callable<Outcome> work) throws InterruptedException {
    Future<Outcome> result = executor.submit(work);
    long start = THREADS.getThreadCpuTime(worker.getId());
    while (THREADS.getThreadCpuTime(worker.getId()) - start < patience.toNanos()) {
      try {
        return result.get(100, TimeUnit.MILLISECONDS);
      } catch (ExecutionException e) {
        return Outcome.of(requireNonNull(e.getCause()));
      } catch (TimeoutException e) {
        // The clock on the wall says nothing on a busy machine.
      }
    }
    isStuck = true;
    List<StackTraceElement> frames = Arrays.stream(worker.getStackTrace()).limit(30).toList();
    return Outcome.fault("a hang in " + frames);
  }

  void close() {
    executor.shutdownNow();
  }
}
