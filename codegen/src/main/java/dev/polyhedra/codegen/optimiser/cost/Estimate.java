package dev.polyhedra.codegen.optimiser.cost;

import dev.polyhedra.codegen.optimiser.model.Cycles;
import dev.polyhedra.codegen.optimiser.model.Motion;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/** The running account of a plan: what was done, and what it is expected to gain. */
public final class Estimate {
  /** What is expected of keeping data in the cache. */
  private static final double CACHE_GAIN = 1.25;

  /** The meetings that a wavefront counts for. It starts and ends on one thread. */
  private static final double MEETINGS_PER_WAVEFRONT = 30;

  /** Something that occurs once for each run of some of a statement's loops, given by dimension. */
  record PerRun(List<Integer> loops, double amount) {}

  /** What the new code does with one statement. */
  static final class Account {
    /** The cycles of an instance in its innermost loop, unless that is as it was written. */
    private OptionalDouble cycles = OptionalDouble.empty();

    /** How many times faster than that it runs on one thread, if its data is large. */
    private double gain = 1;

    /** Whether threads share it. */
    boolean isShared;

    /** The meetings of the parallel loop in which it is the heaviest, if any. */
    List<PerRun> meetings = List.of();

    /** The cycles to start its innermost loop, unless that is as it was written. */
    List<PerRun> starts = List.of();

    /** The dimensions along which it is unrolled and jammed. */
    List<Integer> jammed = List.of();

    final List<PerRun> overheads = new ArrayList<>();

    /** By dimension, the steps with fewer of which the new code loses. */
    final Map<Integer, Integer> leastSteps = new LinkedHashMap<>();

    double cyclesOfInnerLoop(double asWritten) {
      return cycles.orElse(asWritten);
    }

    double cyclesOnOneThread(double asWritten) {
      return cyclesOfInnerLoop(asWritten) / gain;
    }
  }

  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<String, Account> accounts = new HashMap<>();
  private boolean usesBuffers;
  private boolean startsCheaply;

  /** Tells the user of something that the plan does, in a short phrase. */
  public void note(String note) {
    notes.add(note);
  }

  /** Returns those phrases, each once. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Records that the new code takes buffers, which is slow on its first use. */
  public void buffers() {
    usesBuffers = true;
  }

  /** Records that the new code ends a chain of waits without any tile, and so pays very soon. */
  public void cheapStart() {
    startsCheaply = true;
  }

  /** Records the innermost loop of the statements at a site. */
  public void innermost(Site site, Member inner, List<Member> jammed, boolean vector) {
    List<Member> loops = new ArrayList<>(jammed);
    loops.add(inner);
    for (Workload statement : site.statements()) {
      Motion motion = site.motion(statement, inner, loops);
      List<Motion> copies = new ArrayList<>();
      for (Member member : jammed) {
        copies.add(site.motion(statement, member, loops));
      }
      if (motion.moves()) {
        boolean inVectors = vector || (copies.isEmpty() && motion.readsOnlyAhead());
        expect(statement, Cycles.perInstance(motion, inVectors, copies, site.tiled()));
        shape(statement, motion, copies, site.tiled());
      }
      if (motion.moves() && vector) {
        note("vector loop innermost");
      }
    }
  }

  /** A loop costs more to start than the original's if it has the bounds of a tile or a jam. */
  private void shape(Workload statement, Motion inner, List<Motion> copies, boolean tiled) {
    List<Integer> jammed = new ArrayList<>();
    for (Motion copy : copies) {
      jammed.addAll(changed(statement, copy));
    }
    of(statement).jammed = jammed;
    List<Integer> along = changed(statement, inner);
    boolean isAsWritten =
        !tiled && jammed.isEmpty() && along.equals(List.of(statement.depth() - 1));
    List<PerRun> costs = new ArrayList<>();
    for (int dimension : along) {
      if (!isAsWritten && !statement.extent(dimension).isConstant()) {
        costs.add(new PerRun(List.of(dimension), 2 * ShortLoops.CYCLES_TO_START));
      }
    }
    of(statement).starts = costs;
  }

  private static List<Integer> changed(Workload statement, Motion motion) {
    List<Integer> dimensions = new ArrayList<>();
    for (int d = 0; d < statement.depth(); d++) {
      if (motion.changes(d)) {
        dimensions.add(d);
      }
    }
    return dimensions;
  }

  /** Sets the cycles of one instance on one thread, in the place of those of its innermost loop. */
  public void expect(Workload statement, double perInstance) {
    Account account = of(statement);
    account.cycles = OptionalDouble.of(perInstance);
    account.starts = List.of();
    account.jammed = List.of();
  }

  /** Sets them, unless fewer are expected already. */
  public void expectAtMost(Workload statement, double perInstance) {
    if (of(statement).cyclesOfInnerLoop(Double.POSITIVE_INFINITY) > perInstance) {
      expect(statement, perInstance);
    }
  }

  /** Adds cycles that a statement takes for each run of some of its loops, given by dimension. */
  public void overhead(Workload statement, List<Integer> loops, double perRun) {
    of(statement).overheads.add(new PerRun(List.copyOf(loops), perRun));
  }

  /** Says that a statement's new code loses where one of its loops has fewer steps. */
  public void need(Workload statement, int dimension, int steps) {
    Map<Integer, Integer> least = of(statement).leastSteps;
    least.put(dimension, Math.max(steps, least.getOrDefault(dimension, 0)));
  }

  /** Records that the statements at a site run so many times faster, if their data is large. */
  public void speedUp(Site site, double gain) {
    for (Workload statement : site.statements()) {
      of(statement).gain *= gain;
    }
  }

  /** Records that tiles keep the data of the statements at a site in the cache. */
  public void reuse(Site site) {
    speedUp(site, CACHE_GAIN);
  }

  /** Records and notes that threads share a loop at a site, and meet once for each run of it. */
  public void parallel(Site site) {
    note("parallel");
    share(site, 1);
  }

  /** Records and notes that threads share the tiles at a site by fronts that grow and shrink. */
  public void wavefront(Site site) {
    note("parallel wavefront");
    shareByFronts(site);
  }

  /** Records that threads share the tiles at a site by fronts. */
  public void shareByFronts(Site site) {
    share(site, MEETINGS_PER_WAVEFRONT);
  }

  /** Records that threads share the statements at a site, and meet so often in each run of it. */
  public void share(Site site, double count) {
    for (Workload statement : site.statements()) {
      of(statement).isShared = true;
    }
    Workload heaviest = site.heaviest();
    List<Integer> within = new ArrayList<>();
    for (int d = 0; d < heaviest.depth(); d++) {
      if (Motion.of(heaviest, heaviest.loop(d), site.around()).moves()) {
        within.add(d);
      }
    }
    of(heaviest).meetings = List.of(new PerRun(within, count));
  }

  /** Records that threads meet anew for each so many values of one of a statement's dimensions. */
  public void meetInBands(Workload statement, int dimension, int values) {
    List<Integer> within = new ArrayList<>();
    for (int d = 0; d < statement.depth(); d++) {
      if (d != dimension) {
        within.add(d);
      }
    }
    of(statement).meetings = List.of(new PerRun(within, 1.0 / values));
  }

  boolean usesBuffers() {
    return usesBuffers;
  }

  boolean startsCheaply() {
    return startsCheaply;
  }

  Account of(Workload statement) {
    Account account = accounts.getOrDefault(statement.name(), new Account());
    accounts.put(statement.name(), account);
    return account;
  }

  /** Returns the cycles that the new code for a variant is expected to take, at typical sizes. */
  double cycles(Variant variant) {
    double cycles = 0;
    for (Workload statement : variant.statements()) {
      if (variant.runsOnThreads(statement) && !of(statement).isShared) {
        return Double.POSITIVE_INFINITY; // no order makes up for the threads of a large machine
      }
      cycles += statement.instances() * perInstance(statement, variant.cyclesAsWritten(statement));
    }
    return cycles;
  }

  private double perInstance(Workload statement, double asWritten) {
    Account account = of(statement);
    double each = account.cyclesOnOneThread(asWritten);
    for (PerRun overhead : account.overheads) {
      double share = overhead.amount();
      for (int dimension : overhead.loops()) {
        share /= statement.typicalExtent(dimension);
      }
      each += share;
    }
    return each / (account.isShared ? Cycles.THREADS_GAIN : 1);
  }
}
