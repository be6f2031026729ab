package dev.polyhedra.codegen.optimiser.cost;

import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Polynomial;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns a plan's estimate, which is for typical sizes, into tests of the real ones. */
public final class Thresholds {
  /** The operations below which the guard and the tiles' bounds cost more than new loops save. */
  private static final double LEAST_OPERATIONS = 20_000;

  /** The same for a reduction in vectors, which has no tiles, and ends a chain of waits. */
  private static final double LEAST_IN_LANES = 600;

  /** The cycles of work that repay a thread for one meeting, and for fetching others' data. */
  private static final double CYCLES_PER_MEETING = 8_000;

  private static final double MEETINGS_PER_FORK = 2;

  private static final double FOR_TWO_THREADS = 2 * (MEETINGS_PER_FORK + 1) * CYCLES_PER_MEETING;

  /** The cycles below which a nest's data is taken to fit in the second cache. */
  private static final double BEYOND_THE_CACHE = 100_000;

  /** Short loops lose more to their bounds and remainders than the estimate shows. */
  private static final double WORTHWHILE_IN_CACHE = 0.75;

  /** What one thread takes to stream an array from memory. */
  private static final double CYCLES_PER_BYTE = 0.2;

  /** The inner loops that a rewrite works on. Those around them may be as short as they like. */
  private static final int MAIN_LOOPS = 3;

  private final Variant variant;
  private final Estimate estimate;
  private Polynomial cycles = Polynomial.ZERO;
  private Polynomial shared = Polynomial.ZERO;
  private Polynomial perThread = Polynomial.of(MEETINGS_PER_FORK * CYCLES_PER_MEETING);
  private final Map<String, Polynomial> streams = new LinkedHashMap<>();

  /** At typical sizes, on one thread: as planned, and without what tiles or the cache explain. */
  private double typicalCycles;

  private double newInCache;
  private double oldInCache;

  private Thresholds(Variant variant, Estimate estimate) {
    this.variant = variant;
    this.estimate = estimate;
  }

  /** Returns the tests for the plan that an estimate describes. */
  public static Work of(Variant variant, Estimate estimate) {
    Thresholds thresholds = new Thresholds(variant, estimate);
    for (Workload statement : variant.statements()) {
      thresholds.add(statement);
    }
    return thresholds.work();
  }

  private void add(Workload statement) {
    Trips trips = new Trips(statement);
    double asWritten = variant.cyclesAsWritten(statement);
    double alone = estimate.of(statement).cyclesOnOneThread(asWritten);
    Polynomial own = trips.all(alone * statement.typicalTrips());
    for (Estimate.PerRun overhead : estimate.of(statement).overheads) {
      own = own.plus(trips.without(overhead.loops(), overhead.amount()));
    }
    cycles = cycles.plus(own);
    shared = estimate.of(statement).isShared ? shared.plus(own) : shared;
    for (Estimate.PerRun meetings : estimate.of(statement).meetings) {
      double each = meetings.amount() * CYCLES_PER_MEETING;
      perThread = perThread.plus(trips.without(meetings.loops(), each));
    }
    addStreams(statement, trips);
    double near = variant.cyclesInCache(statement);
    typicalCycles += statement.instances() * alone;
    newInCache += statement.instances() * estimate.of(statement).cyclesOfInnerLoop(near);
    oldInCache += statement.instances() * near;
  }

  /** Keeps the cycles for one pass over the most that any access touches of each array. */
  private void addStreams(Workload statement, Trips trips) {
    for (Access access : statement.accesses()) {
      List<Integer> repeating = new ArrayList<>();
      for (int d = 0; d < statement.depth(); d++) {
        repeating.add(d);
      }
      for (Affine subscript : access.subscripts()) {
        int d = 0;
        while (d < repeating.size() && !subscript.involves(repeating.get(d))) {
          d++;
        }
        repeating.subList(d, Math.min(d + 1, repeating.size())).clear();
      }
      Polynomial pass =
          trips.without(repeating, access.array().element().bytes() * CYCLES_PER_BYTE);
      Polynomial most = streams.getOrDefault(access.array().name(), Polynomial.ZERO);
      if (!access.isTemporary() && pass.at(Workload.TYPICAL) > most.at(Workload.TYPICAL)) {
        streams.put(access.array().name(), pass);
      }
    }
  }

  /** Returns the tests of single loops that the heavy statements' plans ask for. */
  private List<Work.Threshold> lengths() {
    Map<Affine, Double> least = new LinkedHashMap<>();
    Workload original = Workload.heaviest(variant.asWritten());
    for (int d = Math.max(0, original.depth() - MAIN_LOOPS); d < original.depth(); d++) {
      least.put(original.extent(d), (double) variant.leastSteps());
    }
    double most = Workload.heaviest(variant.statements()).instances();
    for (Workload statement : variant.statements()) {
      if (statement.instances() >= most / 2) {
        for (Map.Entry<Integer, Integer> need : estimate.of(statement).leastSteps.entrySet()) {
          Affine extent = statement.extent(need.getKey());
          least.put(extent, Math.max(need.getValue(), least.getOrDefault(extent, 0.0)));
        }
      }
    }
    List<Work.Threshold> tests = new ArrayList<>();
    for (Map.Entry<Affine, Double> loop : least.entrySet()) {
      if (loop.getValue() > 0 && !loop.getKey().isConstant()) {
        tests.add(
            new Work.Threshold(
                Polynomial.of(1, List.of(loop.getKey())), Polynomial.of(loop.getValue())));
      }
    }
    return tests;
  }

  private Work work() {
    Polynomial operations = Polynomial.ZERO;
    for (Workload statement : variant.asWritten()) {
      double each = statement.effort() * statement.typicalTrips();
      operations = operations.plus(new Trips(statement).all(each));
    }
    List<Work.Threshold> tests = new ArrayList<>();
    boolean inLanes = estimate.startsCheaply();
    tests.add(
        new Work.Threshold(operations, Polynomial.of(inLanes ? LEAST_IN_LANES : LEAST_OPERATIONS)));
    tests.addAll(lengths());
    boolean gainsInCache = newInCache < WORTHWHILE_IN_CACHE * oldInCache;
    boolean forks = !shared.terms().isEmpty();
    if (forks && !Proposal.isClearlyLess(typicalCycles, variant.cyclesOfOriginal())) {
      tests.add(new Work.Threshold(shared, perThread.plus(perThread))); // only threads gain
    } else if (!gainsInCache) {
      double least = forks ? FOR_TWO_THREADS : BEYOND_THE_CACHE;
      tests.add(new Work.Threshold(cycles, Polynomial.of(least)));
    }
    boolean needsThreads = forks && !gainsInCache;
    ShortLoops balance = new ShortLoops(variant, estimate, needsThreads);
    tests.addAll(balance.tests());
    Work.WarmUp warmUp = new Work.WarmUp(balance.saved(), estimate.usesBuffers());
    Polynomial fromMemory = cycles;
    for (Polynomial stream : streams.values()) {
      fromMemory = fromMemory.plus(stream);
    }
    return new Work(
        tests,
        operations,
        fromMemory,
        shared,
        perThread,
        needsThreads,
        warmUp,
        Gates.of(variant.asWritten()));
  }
}
