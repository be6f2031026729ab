package dev.polyhedra.cli.history;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * A nest as it is tuned: on one machine, with one thread count, at one magnitude. The components
 * are the columns that docs/formats.md describes, and the measurements, oldest first.
 */
public record Problem(
    String fingerprint,
    String versions,
    String machine,
    int threads,
    int magnitude,
    String file,
    String function,
    int line,
    String best,
    String model,
    int round,
    boolean settled,
    long saved,
    List<Measurement> measurements) {
  /** Copies the list. */
  public Problem {
    measurements = List.copyOf(measurements);
  }

  /** Returns {@code FILE:LINE: FUNCTION}. */
  public String place() {
    return file + ":" + line + ": " + function;
  }

  /** Returns the measurements that count: those of the latest search that give a cost. */
  public List<Measurement> current() {
    return measurements.stream()
        .filter(m -> m.round() == round && m.cost() > 0 && Double.isFinite(m.cost()))
        .toList();
  }

  /** Returns the work of a typical call. */
  public double work() {
    return median(current().stream().mapToDouble(Measurement::work).toArray())
        .orElse(Math.pow(4, magnitude));
  }

  /** Returns the time of a typical call with the best sizes, if they have been timed. */
  public OptionalDouble seconds() {
    double[] warm = costs(best, false);
    OptionalDouble cost = median(warm.length > 0 ? warm : costs(best, true));
    return cost.isPresent() ? OptionalDouble.of(cost.getAsDouble() * work()) : cost;
  }

  /**
   * Compares the best sizes with the model's. A process's first call is compared only with its
   * like, and those count only if they make more pairs than the other calls do.
   */
  public Optional<Gain> gain() {
    boolean cold = pairs(true) > pairs(false);
    if (pairs(cold) == 0) {
      return Optional.empty();
    }
    double before = median(costs(model, cold)).orElseThrow();
    double after = median(costs(best, cold)).orElseThrow();
    return Optional.of(new Gain(before / after, pairs(cold) == 1 && !best.equals(model)));
  }

  private int pairs(boolean cold) {
    return Math.min(costs(model, cold).length, costs(best, cold).length);
  }

  private double[] costs(String sizes, boolean cold) {
    return current().stream()
        .filter(m -> m.sizes().equals(sizes) && m.cold() == cold)
        .mapToDouble(Measurement::cost)
        .toArray();
  }

  /** Of two in the middle it takes the lower, as noise only ever adds time. */
  private static OptionalDouble median(double[] values) {
    return DoubleStream.of(values).sorted().skip(Math.max(values.length - 1, 0) / 2).findFirst();
  }
}
