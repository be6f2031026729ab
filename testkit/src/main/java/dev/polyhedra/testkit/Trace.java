package dev.polyhedra.testkit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Records the instances that an {@link Execution} runs. It is for one thread: a parallel loop is
 * declared with {@link #parallel}, so that a race is found every time, and not by luck.
 */
public final class Trace {
  private static final int MAX_INSTANCES = 100_000;

  private final List<Instance> forwards = new ArrayList<>();

  /**
   * The order when every parallel loop runs backwards. Two instances may run at the same time
   * exactly if the two orders disagree on them.
   */
  private final List<Instance> backwards = new ArrayList<>();

  /** Ends an execution that would not stop. */
  static final class Runaway extends RuntimeException {
    private static final long serialVersionUID = 1;

    Runaway() {
      super("more than " + MAX_INSTANCES + " instances run");
    }
  }

  Trace() {}

  /**
   * Records that an instance runs.
   *
   * @param statement its statement, such as {@code "S0"}
   * @param counters the values of the counters around it in the original, outermost first
   */
  public void run(String statement, long... counters) {
    add(Instance.of(statement, counters));
  }

  /**
   * Runs a loop whose iterations may happen in any order, or at once. All end before what follows.
   *
   * @param iterations how many there are; none if this is not positive
   * @param body is called with 0, 1, ... and records one iteration in this trace
   */
  public void parallel(long iterations, LongConsumer body) {
    int start = backwards.size();
    for (long iteration = 0; iteration < iterations; iteration++) {
      int first = backwards.size();
      body.accept(iteration);
      // Reversed again below, which keeps the order within an iteration.
      Collections.reverse(backwards.subList(first, backwards.size()));
    }
    Collections.reverse(backwards.subList(start, backwards.size()));
  }

  void add(Instance instance) {
    if (forwards.size() == MAX_INSTANCES) {
      throw new Runaway();
    }
    forwards.add(instance);
    backwards.add(instance);
  }

  List<Instance> forwards() {
    return forwards;
  }

  List<Instance> backwards() {
    return backwards;
  }
}
