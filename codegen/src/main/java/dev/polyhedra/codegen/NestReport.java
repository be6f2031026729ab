package dev.polyhedra.codegen;

import dev.polyhedra.codegen.pipeline.file.Quotations;
import dev.polyhedra.codegen.pipeline.function.Outcome;
import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.plan.Cause;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;

/** What became of one outermost loop. Immutable. */
public final class NestReport {
  private final Outcome outcome;
  private final int column;
  private final List<Reason> reasons = new ArrayList<>();
  private final List<RegionReport> regions = new ArrayList<>();
  private final List<Version> versions = new ArrayList<>();
  private final List<WatchedValue> watched = new ArrayList<>();

  private NestReport(
      Outcome outcome, Quotations source, IdentityHashMap<Attempt, RegionReport> shared) {
    this.outcome = outcome;
    this.column = source.column(outcome.position());
    for (Cause cause : outcome.causes()) {
      reasons.add(new Reason(cause, source));
    }
    for (Attempt attempt : outcome.attempts()) {
      shared.putIfAbsent(attempt, new RegionReport(attempt));
      regions.add(shared.get(attempt));
    }
    for (Outcome.Version version : outcome.versions()) {
      versions.add(new Version(version));
    }
    for (Outcome.Watched value : new LinkedHashSet<>(outcome.watched())) {
      watched.add(new WatchedValue(value));
    }
  }

  static List<NestReport> of(List<Outcome> outcomes, Quotations source) {
    IdentityHashMap<Attempt, RegionReport> shared = new IdentityHashMap<>();
    List<NestReport> reports = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      reports.add(new NestReport(outcome, source, shared));
    }
    return List.copyOf(reports);
  }

  /** Returns the name of the function that holds the loop. */
  public String function() {
    return outcome.function();
  }

  /** Returns the file that holds the loop. */
  public String file() {
    return outcome.position().file();
  }

  /** Returns the loop's line, from 1. */
  public int line() {
    return outcome.position().line();
  }

  /** Returns the loop's column, from 1. Only {@link Optimiser#explain} makes it exact. */
  public int column() {
    return column;
  }

  /** Returns {@code static}, {@code dynamic}, {@code extended} or {@code none}. */
  public String nestClass() {
    return outcome.nestClass().name().toLowerCase(Locale.ROOT);
  }

  /** Returns whether the whole loop is replaced, and not just an inner part. */
  public boolean transformed() {
    return outcome.transformed();
  }

  /** Returns why it is not, and under {@link Backend#PTX} why it is not on the GPU. */
  public List<Reason> reasons() {
    return List.copyOf(reasons);
  }

  /** Returns the modelled region that holds the loop, or else those inside it. */
  public List<RegionReport> regions() {
    return List.copyOf(regions);
  }

  /** Returns what came of the {@linkplain Options#withAssumptions assumptions} that bear on it. */
  public List<Version> versions() {
    return List.copyOf(versions);
  }

  /** Returns the values that it waits for, under {@link Options#withJit}. */
  public List<WatchedValue> watched() {
    return List.copyOf(watched);
  }

  @Override
  public String toString() {
    return file() + ":" + line() + ": " + (reasons.isEmpty() ? regions : reasons);
  }
}
