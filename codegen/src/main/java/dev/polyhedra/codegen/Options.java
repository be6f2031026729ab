package dev.polyhedra.codegen;

import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.pipeline.function.Request;
import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.codegen.plan.Sizes;
import dev.polyhedra.codegen.print.ptx.Architecture;
import dev.polyhedra.codegen.specialise.Assumption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What an {@link Optimiser} is asked to do. Immutable: each {@code with} method gives a copy. */
public final class Options {
  private static final int MOST_VERSIONS = 16;
  private static final Options DEFAULTS = new Options(new Values());

  /** Changed only on its way into a new {@code Options}, whose final field then publishes it. */
  private static final class Values implements Cloneable {
    boolean force;
    List<Integer> tileSizes = List.of();
    Sizing sizing = Sizing.FIXED;
    List<Integer> versions = List.of();
    Map<String, String> regionTileSizes = Map.of();
    @Nullable Machine machine;
    Backend backend = Backend.CPU;
    Architecture architecture = Architecture.DEFAULT;
    boolean approximateMath;
    boolean contraction;
    boolean reassociation;
    boolean profiling;
    List<String> constraints = List.of();
    List<Assumption> assumptions = List.of();
    boolean jit;
    List<String> jitCompiler = List.of("cc", "-O2", "-ffp-contract=off");
    List<String> only = List.of();
    long budget = 15_000_000;

    Values copy() {
      try {
        return (Values) clone();
      } catch (CloneNotSupportedException e) {
        throw new AssertionError(e);
      }
    }
  }

  private final Values values;

  private Options(Values values) {
    this.values = values;
  }

  /** Returns the options that suit most programs. */
  public static Options defaults() {
    return DEFAULTS;
  }

  /** Turns the cost model and the run-time size thresholds off, or on again. Meant for testing. */
  public Options withForce(boolean force) {
    Values next = values.copy();
    next.force = force;
    return new Options(next);
  }

  /**
   * Tiles every band with these sizes, outermost loop first; the last repeats as needed. With an
   * empty list the optimiser chooses. Unless the {@link #sizing} is fixed, they are only where the
   * program starts from.
   *
   * @throws IllegalArgumentException if a size is not between 1 and 2<sup>20</sup>
   */
  public Options withTileSizes(List<Integer> tileSizes) {
    Values next = values.copy();
    next.tileSizes = Sizes.checked(tileSizes);
    return new Options(next);
  }

  /** Sets when tile sizes are chosen. */
  public Options withSizing(Sizing sizing) {
    Values next = values.copy();
    next.sizing = Objects.requireNonNull(sizing);
    return new Options(next);
  }

  /**
   * Has {@link Sizing#TUNED} code choose among versions, each with one of these sizes in every
   * loop. With an empty list there is one version, whose sizes are variables.
   *
   * @throws IllegalArgumentException if a size is not between 1 and 2<sup>20</sup>, or there are
   *     more than 16
   */
  public Options withTileSizeVersions(List<Integer> sizes) {
    Values next = values.copy();
    next.versions = Sizes.checked(List.copyOf(new LinkedHashSet<>(sizes)));
    if (next.versions.size() > MOST_VERSIONS) {
      throw new IllegalArgumentException("there can be at most " + MOST_VERSIONS + " versions");
    }
    return new Options(next);
  }

  /**
   * Gives some regions their own tile sizes, which come before all others.
   *
   * @param sizes by {@link RegionReport#fingerprint}, text such as {@code 32,32,512/64,256}: a list
   *     for each tiled band
   * @throws IllegalArgumentException if a text is not of that form
   */
  public Options withRegionTileSizes(Map<String, String> sizes) {
    for (String text : sizes.values()) {
      Sizes.parse(text);
    }
    Values next = values.copy();
    next.regionTileSizes = Map.copyOf(sizes);
    return new Options(next);
  }

  /** Sets the machine to optimise for, in place of the one that the optimiser runs on. */
  public Options withMachine(Machine machine) {
    Values next = values.copy();
    next.machine = machine;
    return new Options(next);
  }

  /** Sets what the new code runs on. */
  public Options withBackend(Backend backend) {
    Values next = values.copy();
    next.backend = Objects.requireNonNull(backend);
    return new Options(next);
  }

  /**
   * Sets the oldest GPU that the PTX is for, such as {@code sm_90}. The default is {@code sm_75}.
   *
   * @throws IllegalArgumentException if there is none of that name
   */
  public Options withGpuArchitecture(String architecture) {
    Values next = values.copy();
    next.architecture = Architecture.named(architecture);
    return new Options(next);
  }

  /**
   * Lets {@code exp}, {@code log}, {@code pow}, {@code sin} and {@code cos} run on a GPU, where
   * their results may differ from the C library's in the last places.
   */
  public Options withApproximateMath(boolean approximateMath) {
    Values next = values.copy();
    next.approximateMath = approximateMath;
    return new Options(next);
  }

  /**
   * Lets a GPU fuse multiplications with additions, which changes results. For a {@link SourceFile}
   * whose flags have {@code -ffp-contract}, the last of those decides instead.
   */
  public Options withContraction(boolean contraction) {
    Values next = values.copy();
    next.contraction = contraction;
    return new Options(next);
  }

  /**
   * Lets floating-point reductions run in another order, which changes their rounding. The new
   * order is the same in every run, and for any number of threads.
   */
  public Options withReassociation(boolean reassociation) {
    Values next = values.copy();
    next.reassociation = reassociation;
    return new Options(next);
  }

  /**
   * Gives each nest a version for each of these constraints on its integers, such as {@code n = 6}
   * or {@code lag >= 16 and step = 1}. The version runs if the constraint holds when the nest is
   * reached, so a wrong one changes no result.
   *
   * @param constraints in isl's notation. A name may also be a path, such as {@code m->rows}.
   * @throws IllegalArgumentException if one is not in that notation, or holds always or never
   */
  public Options withAssumptions(List<String> constraints) {
    List<Assumption> parsed = new ArrayList<>();
    for (String constraint : constraints) {
      parsed.add(Assumption.parse(constraint));
    }
    Values next = values.copy();
    next.constraints = List.copyOf(constraints);
    next.assumptions = List.copyOf(parsed);
    return new Options(next);
  }

  /**
   * Has {@linkplain Optimiser#prepare prepared} code watch the values that would change what can be
   * done with its nests, so that they can be compiled again while the program runs.
   */
  public Options withJit(boolean jit) {
    Values next = values.copy();
    next.jit = jit;
    return new Options(next);
  }

  /**
   * Sets the compiler of C, with its flags, that a program uses {@linkplain #withJit while it
   * runs}. The default is {@code cc -O2 -ffp-contract=off}.
   *
   * @throws IllegalArgumentException if the list is empty
   */
  public Options withJitCompiler(List<String> command) {
    if (command.isEmpty()) {
      throw new IllegalArgumentException("no compiler is named");
    }
    Values next = values.copy();
    next.jitCompiler = List.copyOf(command);
    return new Options(next);
  }

  /**
   * Has {@link Optimiser#prepare} transform nothing, and add probes that time the loops instead.
   * The other options decide what the profile says would be transformed.
   */
  public Options withProfiling(boolean profiling) {
    Values next = values.copy();
    next.profiling = profiling;
    return new Options(next);
  }

  /** Narrows the search to the functions of these names. An empty list means all functions. */
  public Options withOnly(List<String> functions) {
    Values next = values.copy();
    next.only = List.copyOf(functions);
    return new Options(next);
  }

  /**
   * Sets the solver steps that each phase may spend on one region. A region that needs more stays
   * as it was written.
   *
   * @throws IllegalArgumentException if {@code steps} is not positive
   */
  public Options withBudget(long steps) {
    if (steps < 1) {
      throw new IllegalArgumentException("a budget must be positive, not " + steps);
    }
    Values next = values.copy();
    next.budget = steps;
    return new Options(next);
  }

  /** Returns whether the cost model and the size thresholds are off. */
  public boolean force() {
    return values.force;
  }

  /** Returns the tile sizes, or an empty list if the optimiser chooses. */
  public List<Integer> tileSizes() {
    return values.tileSizes;
  }

  /** Returns when tile sizes are chosen. */
  public Sizing sizing() {
    return values.sizing;
  }

  /** Returns the sizes that tuned code chooses among, or an empty list. */
  public List<Integer> tileSizeVersions() {
    return values.versions;
  }

  /** Returns the tile sizes of single regions, by their fingerprints. */
  public Map<String, String> regionTileSizes() {
    return values.regionTileSizes;
  }

  /** Returns the machine to optimise for. */
  public Machine machine() {
    return values.machine == null ? Machine.host() : values.machine;
  }

  /** Returns what the new code runs on. */
  public Backend backend() {
    return values.backend;
  }

  /** Returns the oldest GPU that the PTX is for. */
  public String gpuArchitecture() {
    return values.architecture.target();
  }

  /** Returns whether a GPU may call functions whose results differ from the C library's. */
  public boolean approximateMath() {
    return values.approximateMath;
  }

  /** Returns whether a GPU may fuse multiplications with additions. */
  public boolean contraction() {
    return values.contraction;
  }

  /** Returns whether floating-point reductions may run in another order. */
  public boolean reassociation() {
    return values.reassociation;
  }

  /** Returns the constraints that nests get versions for. */
  public List<String> assumptions() {
    return values.constraints;
  }

  /** Returns whether nests are compiled again while the program runs. */
  public boolean jit() {
    return values.jit;
  }

  /** Returns the compiler that does so, with its flags. */
  public List<String> jitCompiler() {
    return values.jitCompiler;
  }

  /** Returns whether prepared files get probes, and no new code. */
  public boolean profiling() {
    return values.profiling;
  }

  /** Returns the functions to search, or an empty list for all. */
  public List<String> only() {
    return values.only;
  }

  /** Returns the steps for each phase of each region. */
  public long budget() {
    return values.budget;
  }

  Request request() {
    return new Request(settings(), values.assumptions, jit() ? jitCompiler() : List.of(), only());
  }

  Settings settings() {
    Map<String, Sizes> byFingerprint = new HashMap<>();
    for (Map.Entry<String, String> region : regionTileSizes().entrySet()) {
      byFingerprint.put(region.getKey(), Sizes.parse(region.getValue()));
    }
    Settings.Tiles tiles =
        new Settings.Tiles(
            tileSizes(),
            byFingerprint,
            sizing() != Sizing.FIXED,
            sizing() == Sizing.TUNED,
            tileSizeVersions());
    Settings.Gpu gpu =
        backend() == Backend.PTX
            ? new Settings.Gpu(values.architecture, contraction(), approximateMath())
            : null;
    return new Settings(force(), reassociation(), machine(), budget(), tiles, gpu);
  }
}
