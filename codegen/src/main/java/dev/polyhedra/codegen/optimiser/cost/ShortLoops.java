package dev.polyhedra.codegen.optimiser.cost;

import dev.polyhedra.codegen.optimiser.model.Cycles;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Polynomial;
import dev.polyhedra.codegen.plan.Work;
import java.util.List;

/**
 * The test that keeps a plan for long loops from shapes such as {@code n} by 3. It weighs what the
 * new code saves on each instance against what it spends on each run of a loop. Where a loop is
 * short, so are the rows along it, and so the original is taken to miss no cache.
 */
final class ShortLoops {
  /** What it costs to enter and leave a plain innermost loop. */
  static final double CYCLES_TO_START = 6;

  /** The steps of a chain of sums that a processor overlaps with those of the next chain. */
  private static final int OVERLAPPED_STEPS = 32;

  /** The share of its time that a statement is taken to save at the least. */
  private static final double LEAST_SAVING = 0.1;

  /** The model has found that the plan pays at typical sizes, so there the test must pass well. */
  private static final double MOST_SPENT_TYPICALLY = 0.25;

  private Polynomial saved = Polynomial.ZERO;
  private Polynomial spent = Polynomial.ZERO;

  /** Weighs a plan, which may count on its threads if it runs only with them. */
  ShortLoops(Variant variant, Estimate estimate, boolean onThreads) {
    for (Workload statement : variant.statements()) {
      if (statement.depth() > 0) {
        double near = variant.cyclesInCache(statement);
        double gain = onThreads && estimate.of(statement).isShared ? Cycles.THREADS_GAIN : 1;
        add(statement, near, estimate.of(statement).cyclesOnOneThread(near) / gain, estimate);
      }
    }
  }

  /** Returns the cycles that the new code saves, before what it spends. */
  Polynomial saved() {
    return saved;
  }

  /** Returns the test, unless no length of a loop could fail it. */
  List<Work.Threshold> tests() {
    double typical = spent.at(Workload.TYPICAL);
    double scale = Math.min(1, MOST_SPENT_TYPICALLY * saved.at(Workload.TYPICAL) / typical);
    return typical > 0 && scale > 0
        ? List.of(new Work.Threshold(saved, spent.times(scale)))
        : List.of();
  }

  private void add(Workload statement, double before, double after, Estimate estimate) {
    Trips trips = new Trips(statement);
    int last = statement.depth() - 1;
    Trips full = trips;
    for (int dimension : estimate.of(statement).jammed) {
      full = full.shorter(dimension, Cycles.UNROLLING - 1);
      if (!statement.extent(dimension).isConstant()) {
        spent = spent.plus(trips.without(List.of(dimension), before / 2)); // the partial jam
      }
    }
    double unchained = Math.min(before, Cycles.unchained(statement));
    saved = saved.plus(full.all(Math.max(unchained - after, LEAST_SAVING * unchained)));
    double chain = before - Math.max(unchained, after);
    if (chain > 0) {
      saved = saved.plus(full.shorter(last, OVERLAPPED_STEPS).all(chain));
    }
    List<Estimate.PerRun> overheads = estimate.of(statement).overheads;
    for (Estimate.PerRun overhead : overheads) {
      spent = spent.plus(trips.without(overhead.loops(), overhead.amount()));
    }
    for (Estimate.PerRun start : estimate.of(statement).starts) {
      spent = spent.plus(trips.without(start.loops(), start.amount()));
    }
    boolean isCharged = !overheads.isEmpty() || !estimate.of(statement).starts.isEmpty();
    if (isCharged && !statement.extent(last).isConstant()) {
      saved = saved.plus(trips.without(List.of(last), CYCLES_TO_START));
    }
  }
}
