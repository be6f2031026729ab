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
 * @param warmUp what the first run of the new code costs, and how calls repay that
 * @param gate what lets the original skip most of the work on some data, if anything does
 */
public record Work(
    List<Threshold> thresholds,
    Polynomial operations,
    Polynomial cycles,
    Polynomial shared,
    Polynomial perThread,
    boolean needsThreads,
    WarmUp warmUp,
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
          WarmUp.NONE,
          null);

  /** The condition that one estimate is at least as large as another. */
  public record Threshold(Polynomial value, Polynomial least) {
    /** Returns whether it holds if all parameters have one value. */
    public boolean isMetAt(long size) {
      return value.at(size) >= least.at(size);
    }
  }

  /**
   * The original runs until the cycles that the new code would have saved add up to the cost of its
   * first run: the page faults of its buffers, or else the fetching of the code itself.
   */
  public record WarmUp(Polynomial saved, boolean usesBuffers) {
    /** The new code runs from the first call on. */
    public static final WarmUp NONE = new WarmUp(Polynomial.ZERO, false);

    /** Returns whether no call has to wait. */
    public boolean isFree() {
      return saved.terms().isEmpty();
    }

    /** Returns the function of {@link StartUp} that keeps the account. */
    public String account() {
      return usesBuffers ? StartUp.BUFFERS : StartUp.CODE;
    }

    private double cycles() {
      return (double) (usesBuffers ? FirstUse.BUFFER_CYCLES : FirstUse.CODE_CYCLES);
    }
  }

  /** Returns the condition that the work repays two threads that are there already. */
  public Threshold forTwoThreads() {
    return new Threshold(shared, perThread.times(2));
  }

  /** Returns the condition that one call also repays starting them: they save half of it. */
  public Threshold forAFirstFork() {
    return new Threshold(cycles, Polynomial.of(2 * FirstUse.THREAD_CYCLES));
  }

  /** Returns the condition that one call repays the first run of the new code. */
  public Threshold forAFirstCall() {
    return new Threshold(warmUp.saved(), Polynomial.of(warmUp.isFree() ? 0 : warmUp.cycles()));
  }

  /** Returns whether there are estimates. */
  public boolean isKnown() {
    return !thresholds.isEmpty();
  }

  /** Returns these estimates for code whose results differ from the original's: sizes decide. */
  public Work withSteadyChoice() {
    return new Work(thresholds, operations, cycles, shared, perThread, false, WarmUp.NONE, gate);
  }

  /** Returns these estimates for a program that times its calls, whose threads must not vary. */
  public Work withSteadyThreads() {
    return new Work(
        thresholds, operations, Polynomial.ZERO, shared, perThread, false, WarmUp.NONE, gate);
  }
}
