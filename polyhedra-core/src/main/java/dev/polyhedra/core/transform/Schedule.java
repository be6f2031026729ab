package dev.polyhedra.core.transform;

import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.TreeHandles;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.transform.Part.Loop;
import dev.polyhedra.core.transform.Part.Run;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * An order in which a {@link Scop} may run, as named loops around its statements. A step returns a
 * new schedule, and leaves this one as it is.
 *
 * <pre>{@code
 * Schedule tiled =
 *     scop.original().skew("i", "t", 1).tile(List.of("t", "i"), 16, 256);
 * }</pre>
 *
 * <h2>Naming a loop</h2>
 *
 * <p>A loop is named after the dimension that it counts, or else {@code c0}, {@code c1}, ... by its
 * depth. It keeps its name through all steps. Where several loops are named {@code i}, {@code S.i}
 * is the one around the statement {@code S}. {@link #toString} shows the names.
 *
 * <h2>Refusals</h2>
 *
 * <p>Every step throws {@link IllegalScheduleException} if its result would break a dependence, and
 * {@link IllegalArgumentException} if a name is unknown or ambiguous, or the loops do not have the
 * shape that it needs. Loops are <em>perfectly nested</em> if each is the whole body of the one
 * before. They nest up to 100 deep.
 */
public final class Schedule {
  private static final int MAX_UNROLLING = 64;

  static {
    TreeHandles.register(schedule -> ((Schedule) schedule).forGeneration().tree());
  }

  private final Scop scop;

  /** The SCoP's own, unless an unchecked tree says otherwise. */
  private final UnionSet domain;

  private final List<Part> parts;
  private final boolean isChecked;
  private final List<Site> sites;

  Schedule(Scop scop, UnionSet domain, List<Part> parts, boolean isChecked) {
    this.scop = scop;
    this.domain = domain;
    this.parts = parts;
    this.isChecked = isChecked;
    this.sites = Site.all(parts);
  }

  /** Returns what is scheduled. */
  public Scop scop() {
    return scop;
  }

  /** Returns the names of the statements, in the order in which they stand. */
  public List<String> statements() {
    return Part.runs(parts).stream().map(Run::statement).distinct().toList();
  }

  /** Returns a name for each loop that the steps accept, each before the loops inside it. */
  public List<String> loops() {
    return Site.references(sites);
  }

  /**
   * Returns the loops around a statement, outermost first.
   *
   * @throws IllegalArgumentException if there is no such statement
   */
  public List<String> loopsAround(String statement) {
    if (!statements().contains(statement)) {
      throw new IllegalArgumentException("there is no statement " + statement);
    }
    return loopsThat(loop -> loop.statements().contains(statement));
  }

  /** Returns the loops that carry no dependence, which {@link #parallelise} accepts. */
  public List<String> parallelLoops() {
    return new Bands(scop, parts).parallelLoops();
  }

  /** Returns the loops that have been {@linkplain #parallelise parallelised}. */
  public List<String> parallelisedLoops() {
    return loopsThat(Loop::isParallelised);
  }

  private List<String> loopsThat(Predicate<Loop> test) {
    return Site.references(sites.stream().filter(site -> test.test(site.loop())).toList());
  }

  /**
   * Divides the loops into bands: perfectly nested loops along which no dependence that is still
   * open goes backwards. The serial loops of a band may be interchanged and tiled at will. Each
   * band is as deep as it can be, given those around it. Loops over tiles are bands of their own if
   * their sizes are symbolic, or they form a {@link #wavefront} or have their full tiles apart.
   */
  public List<List<String>> bands() {
    return new Bands(scop, parts).references();
  }

  /** Makes two loops change places. They must be perfectly nested, but need not be neighbours. */
  public Schedule interchange(String loop, String other) {
    Site first = site(loop);
    Site second = site(other);
    Site outer = second.encloses(first) ? second : first;
    Site inner = second.encloses(first) ? first : second;
    return step("interchange " + loop + " and " + other, outer, Steps.interchange(outer, inner));
  }

  /**
   * Adds a multiple of another loop's counter to that of a loop.
   *
   * @param loop the loop whose counter changes
   * @param by a loop around it, or one that is perfectly nested in it
   * @param factor the multiple
   */
  public Schedule skew(String loop, String by, long factor) {
    return step("skew " + loop + " by " + by, site(loop), Steps.skew(site(loop), site(by), factor));
  }

  /** Adds a number to a loop's counter. That moves the edges of tiles, and prepares for fusion. */
  public Schedule shift(String loop, long amount) {
    Site site = site(loop);
    return step("shift " + loop, site, Steps.retime(site, (s, time) -> time.plus(amount)));
  }

  /** Makes one statement of a loop run {@code amount} iterations later, or earlier if negative. */
  public Schedule shift(String loop, String statement, long amount) {
    Site site = site(loop);
    Steps.requireInside(site, statement);
    List<Part> shifted =
        Steps.retime(site, (s, time) -> s.equals(statement) ? time.plus(amount) : time);
    return step("shift " + statement + " in " + loop, site, shifted);
  }

  /** Makes a loop run backwards, by negating its counter. */
  public Schedule reverse(String loop) {
    Site site = site(loop);
    return step("reverse " + loop, site, Steps.retime(site, (s, time) -> time.negate()));
  }

  /**
   * Joins a loop with the one right after it. Their ranges may differ; in an iteration that both
   * have, the first body runs first. The result keeps the name, the threads and the unrolling of
   * the first loop. The loops inside stay apart.
   */
  public Schedule fuse(String first, String second) {
    Site site = site(first);
    List<Part> fused = site.replace(parts, 2, Steps.fuse(site, site(second)));
    return step("fuse " + first + " and " + second, fused);
  }

  /** Gives each statement and each loop in the body of a loop its own copy of that loop. */
  public Schedule distribute(String loop) {
    return step("distribute " + loop, site(loop), Steps.distribute(site(loop)));
  }

  /**
   * Splits a loop, with the loops inside it, into a copy for some statements and one for the rest.
   *
   * @param loop the loop
   * @param first the statements of the first copy, which may stand anywhere in the loop
   */
  public Schedule distribute(String loop, List<String> first) {
    return step("distribute " + loop, site(loop), Steps.distribute(site(loop), first));
  }

  /**
   * Tiles loops. For each loop {@code i}, a new loop {@code i_tile} counts {@code floor(i / size)}
   * outside all of them, and {@code i} runs within a tile. If {@code i} was parallelised, now
   * {@code i_tile} is instead. Tiling one loop is strip-mining; tiling twice gives two levels.
   *
   * @param loops perfectly nested neighbours, outermost first
   * @param sizes a positive size for each loop, or one for all
   */
  public Schedule tile(List<String> loops, long... sizes) {
    return tiled(loops, Arrays.stream(sizes).mapToObj(TileSize::of).toList());
  }

  /**
   * As {@link #tile(List, long...)}, but a size may be a name. The {@linkplain #loopTree loops}
   * then take it like a parameter, and are right for every value from 1 up. So no dependence that
   * is still open may go backwards along such a loop.
   *
   * <pre>{@code
   * schedule.tile(List.of("i", "j", "k"), List.of("rows", "columns", "32"))
   * }</pre>
   *
   * <p>A loop over tiles of a symbolic size can be interchanged, distributed and parallelised, and
   * take part in {@link #wavefront} and {@link #separateFullTiles}. Other steps would need its
   * counter to be affine, and refuse it.
   *
   * @param loops perfectly nested neighbours, outermost first
   * @param sizes for each loop, or one for all: a positive number in decimal, or a name that no
   *     parameter, statement or dimension of the SCoP has. Loops may share a name.
   */
  public Schedule tile(List<String> loops, List<String> sizes) {
    List<IntegerSet> named = scop.namedSets();
    return tiled(loops, sizes.stream().map(size -> TileSize.parse(size, named)).toList());
  }

  private Schedule tiled(List<String> loops, List<TileSize> sizes) {
    if (loops.isEmpty() || (sizes.size() != 1 && sizes.size() != loops.size())) {
      throw new IllegalArgumentException(
          "cannot tile " + loops.size() + " loops with " + sizes.size() + " sizes");
    }
    List<TileSize> each =
        sizes.size() == 1 ? Collections.nCopies(loops.size(), sizes.get(0)) : sizes;
    List<Site> band = loops.stream().map(this::site).toList();
    return step("tile " + String.join(", ", loops), band.get(0), TileSteps.tile(band, each));
  }

  /**
   * Runs tiles in parallel fronts. The first loop then counts the sum of the two indices, and the
   * second shares the tiles with that sum among threads. Later steps can move or copy the two only
   * together, from outside.
   *
   * @param first a loop over {@linkplain #tile tiles}, of any kind of size
   * @param second another, which is the whole body of the first
   */
  public Schedule wavefront(String first, String second) {
    List<Part> fronts = TileSteps.wavefront(site(first), site(second));
    return step("make a wavefront of " + first + " and " + second, site(first), fronts);
  }

  /**
   * Tiles the steps {@code t} of a stencil, and the loops {@code i} that make up their body, with
   * diamonds. Their sides are the steepest {@code a * t + i} and {@code b * t - i} that the
   * dependences allow. A new loop {@code t_tile} runs the rows of diamonds, and inside it {@code
   * i_tile} shares each row among threads: unlike in a skewed {@link #wavefront}, all can start at
   * once. The two move together, as those of a wavefront do.
   *
   * @param time a loop whose body is one or more loops, none of which carries a dependence
   * @param width that of a diamond along {@code i}, which is positive
   */
  public Schedule diamond(String time, long width) {
    return diamond(time, Long.toString(width));
  }

  /**
   * As {@link #diamond(String, long)}, but the width may be a {@linkplain #tile(List, List) name}.
   */
  public Schedule diamond(String time, String width) {
    TileSize size = TileSize.parse(width, scop.namedSets());
    return step(
        "tile " + time + " with diamonds",
        site(time),
        TileSteps.diamond(site(time), size, Ties.of(scop)));
  }

  /**
   * Gives the tiles that lie wholly inside the domain their own copy of the loops within, whose
   * bounds are the tile's alone. Only that copy is {@linkplain #unroll(String) unrolled}. Later
   * steps can move or copy the loops only together, from outside.
   *
   * @param loops perfectly nested loops over {@linkplain #tile tiles}, outermost first
   */
  public Schedule separateFullTiles(List<String> loops) {
    List<Site> band = loops.stream().map(this::site).toList();
    List<Part> separated = TileSteps.separateFull(band);
    return step("separate the full tiles of " + String.join(", ", loops), band.get(0), separated);
  }

  /**
   * Returns the schedule with constants in place of some symbolic tile sizes.
   *
   * @throws IllegalArgumentException if a name is not that of a size, or a value is below 1
   */
  public Schedule withTileSizes(Map<String, Long> sizes) {
    List<String> symbols = forGeneration().tree().symbols();
    for (String name : new TreeSet<>(sizes.keySet())) {
      if (!symbols.contains(name)) {
        throw new IllegalArgumentException(
            "there is no tile size " + name + "; the sizes are " + symbols);
      }
    }
    return new Schedule(scop, domain, TileSteps.withSizes(parts, sizes), isChecked);
  }

  /**
   * Writes out every iteration of a loop, whose counter must span at most 64 values. If a later
   * step makes it longer, it is a loop again.
   */
  public Schedule unroll(String loop) {
    Site site = site(loop);
    if (!Steps.isShorterThan(MAX_UNROLLING, site, domain.intersectParameters(scop.context()))) {
      throw new IllegalArgumentException(
          loop + " may span more than " + MAX_UNROLLING + " iterations; unroll it by a factor");
    }
    return unroll(site, LoopKind.UNROLL, 1);
  }

  /**
   * Writes out groups of iterations of a loop. What is left at either end stays a loop.
   *
   * @param loop the loop
   * @param factor the iterations in a group, from 1 to 64
   */
  public Schedule unroll(String loop, int factor) {
    if (factor < 1 || factor > MAX_UNROLLING) {
      throw new IllegalArgumentException(
          "a factor must be between 1 and " + MAX_UNROLLING + ", not " + factor);
    }
    return unroll(site(loop), LoopKind.DEFAULT, factor);
  }

  /** The order stays the same, so there is nothing to check. */
  private Schedule unroll(Site site, LoopKind kind, int factor) {
    Loop loop = site.affineLoop();
    Loop unrolled = new Loop(loop.name(), loop.member().withKind(kind), factor, null, loop.body());
    return new Schedule(scop, domain, site.replace(parts, 1, List.of(unrolled)), isChecked);
  }

  /** Shares the iterations of a loop among threads. Later steps must keep them independent. */
  public Schedule parallelise(String loop) {
    Site site = site(loop);
    if (site.loop().isFront()) {
      throw new IllegalArgumentException(loop + " runs the fronts of a wavefront, one at a time");
    }
    return step("parallelise " + loop, site, List.of(site.loop().withExecution(Execution.THREADS)));
  }

  /**
   * Returns the same order, but its steps ignore the dependences, and so do those of their results.
   * That serves to pass through an illegal order on the way to a legal one, and to plant faults in
   * tests. The loops of an unchecked schedule may compute wrong values.
   */
  public Schedule unchecked() {
    return new Schedule(scop, domain, parts, false);
  }

  /**
   * Returns the same order, whose steps are checked again.
   *
   * @throws IllegalScheduleException if the order is illegal
   */
  public Schedule checked() {
    if (!isChecked) {
      scop.check("the schedule is illegal", Trees.plain(parts), domain);
    }
    return new Schedule(scop, domain, parts, true);
  }

  private Site site(String loop) {
    return Site.find(sites, loop);
  }

  private Schedule step(String description, Site site, List<Part> replacement) {
    return step(description, site.replace(parts, 1, replacement));
  }

  private Schedule step(String description, List<Part> edited) {
    List<Part> named = Outline.withDistinctNames(edited, List.of());
    if (isChecked) {
      scop.check("cannot " + description, Trees.plain(named), domain);
    }
    return new Schedule(scop, domain, named, isChecked);
  }

  /**
   * Returns the order as a tree of its {@link #bands}, whose members are marked coincident where
   * they are. Unrolling by a factor, which does not change the order, is left out.
   */
  public ScheduleTree tree() {
    return ScheduleTree.of(domain, new Bands(scop, parts).root());
  }

  /**
   * Generates the loops, for the parameter values in the SCoP's context.
   *
   * @throws UnboundedException if a statement has infinitely many instances
   */
  public LoopTree loopTree() {
    return forGeneration().loopTree(scop.context());
  }

  private ScheduleTree forGeneration() {
    return ScheduleTree.of(domain, Trees.unrolled(parts));
  }

  /**
   * Returns an outline: a line for each loop with its name, and one for each statement with the
   * counters of the loops around it.
   */
  @Override
  public String toString() {
    return OutlinePrinter.print(parts, domain);
  }
}
