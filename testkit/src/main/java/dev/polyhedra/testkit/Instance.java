package dev.polyhedra.testkit;

import java.util.Arrays;
import java.util.List;

/** One run of a statement, at some values of the counters around it. */
record Instance(String statement, List<Long> counters) {
  static Instance of(String statement, long[] counters) {
    return new Instance(statement, Arrays.stream(counters).boxed().toList());
  }

  /** Returns the values of {@code n} and the counters. */
  long[] variables(long n) {
    return Samples.prepend(n, counters.stream().mapToLong(Long::longValue).toArray());
  }

  @Override
  public String toString() {
    return statement + counters;
  }
}
