package dev.polyhedra.codegen.plan;

import dev.polyhedra.frontend.ir.StartUp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The estimates by which the running program chooses among the original loops, the new ones on the
 * calling thread, and a team.
 *
 * @param thresholds the original runs unless all are met
 * @param operations the arithmetic operations of the whole region
 * @param cycles those of the new code on one thread, with the data in memory
 * @param shared the part of these that threads can divide
 * @param perThread how much of that part it takes to repay one thread
 * @param needsThreads whether the original is as fast as one thread, while the data is in the cache
 * @param warmUp if the new code uses buffers, the cycles that it saves, which must add up to the
 *     cost of their first use before it runs; else zero
 * @param gate what lets the original skip most of the work on some data, if anything does
 */
public record Work(
    List<Threshold> thresholds,
    Polynomial operations,
    Polynomial cycles,
    Polynomial shared,
    Polynomial perThread,
    boolean needsThreads,
    Polynomial warmUp,
    @Nullable Gate gate) {

  /** No estimate: the new code runs at every size, on all threads. */
  public static final Work ALWAYS_PAYS =
      new Work(
          List.of(),
          Polynomial.ZERO,
          Polynomial.ZERO,
          Polynomial.ZERO,
          Polynomial.ZERO,
          false,
          Polynomial.ZERO,
          null);

  /** The condition that one estimate is at least as large as another. */
  public record Threshold(Polynomial value, Polynomial least) {
    /** Returns whether it holds if all parameters have one value. */
    public boolean isMetAt(long size) {
      return value.at(size) >= least.at(size);
    }
  }

  /** Returns the condition that the work repays two threads that are there already. */
  public Threshold forTwoThreads() {
    return new Threshold(shared, perThread.times(2));
  }

  /** Returns the condition that one call also repays starting them: they save half of it. */
  public Threshold forAFirstFork() {
    return new Threshold(cycles, Polynomial.of(2 * StartUp.THREAD_CYCLES));
  }

  /** Returns the condition that one call repays the buffers' page faults. */
  public Threshold forAFirstCall() {
    return new Threshold(
        warmUp, Polynomial.of(warmUp.terms().isEmpty() ? 0 : (double) StartUp.BUFFER_CYCLES));
  }

  /** Returns whether there are estimates. */
  public boolean isKnown() {
    return !thresholds.isEmpty();
  }

  /** Returns these estimates for code whose results differ from the original's: sizes decide. */
  public Work withSteadyChoice() {
    return new Work(
        thresholds, operations, cycles, shared, perThread, false, Polynomial.ZERO, gate);
  }

  /** Returns these estimates for a program that times its calls, whose threads must not vary. */
  public Work withSteadyThreads() {
    return new Work(
        thresholds, operations, Polynomial.ZERO, shared, perThread, false, Polynomial.ZERO, gate);
  }
}
