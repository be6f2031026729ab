package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.cost.Estimate;
import dev.polyhedra.codegen.optimiser.cost.OpenSizes;
import dev.polyhedra.codegen.optimiser.model.Cycles;
import dev.polyhedra.codegen.optimiser.model.Motion.Stride;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether a permutable band is tiled, and how threads share it. */
final class Tiling {

  /** The operations that repay a wavefront: it has many barriers, and starts on one thread. */
  private static final long WORK_FOR_WAVEFRONT = 20_000_000;

  /** A loop this short is neither tiled nor shared. */
  private static final double SHORT_LOOP = 16;

  /** The iterations of an innermost loop that a thread takes at a time. */
  private static final long VECTOR_CHUNK = 256;

  /** The elements of the widest vectors, which the tiles of an innermost loop should hold whole. */
  private static final int VECTOR_GRANULE = 16;

  private final Site site;
  private final List<Member> band;
  private final Preferences preferences;
  private final Workload statement;
  private final List<Member> nest; // the band and the loops below it that move the statement
  private final InnerLoop kernel;
  private final @Nullable Member inner;
  private final @Nullable Member shared;
  private final boolean wavefront;
  private final List<Member> tiled = new ArrayList<>();

  /** Decides for a band, which has the given loops below it around its heaviest statement. */
  Tiling(Site site, List<Member> band, List<Member> deeper, Preferences preferences) {
    this.site = site;
    this.band = band;
    this.preferences = preferences;
    statement = site.heaviest();
    List<Member> all = new ArrayList<>(band);
    all.addAll(deeper);
    nest = InnerLoop.moving(site, all);
    kernel = deeper.isEmpty() ? InnerLoop.choose(site, band) : InnerLoop.plain(site, nest);
    inner = deeper.isEmpty() ? kernel.inner() : null;
    boolean mayShare = !site.shared() && (preferences.force() || work() >= Cycles.WORK_FOR_THREADS);
    shared = mayShare ? sharedLoop() : null;
    List<Member> longLoops = longLoops();
    wavefront =
        mayShare
            && shared == null
            && longLoops.size() >= 2
            && (preferences.force() || !onlyStreams())
            && (preferences.force() || site.around().isEmpty() || work() >= WORK_FOR_WAVEFRONT);
    boolean wanted = wavefront || preferences.force() || preferences.tileAll() || hasReuse();
    if (longLoops.size() >= 2 && wanted && !site.tiled()) {
      tiled.addAll(longLoops);
    }
    if (shared != null) {
      List<Member> others = Members.without(tiled, shared);
      tiled.clear();
      tiled.add(shared);
      tiled.addAll(others);
    }
  }

  /** Returns a guess at the operations in one run of the band. */
  private double work() {
    double work = (double) statement.effort() * statement.typicalTrips();
    for (Member member : nest) {
      work *= length(member);
    }
    return work;
  }

  private double length(Member member) {
    return Members.contains(nest, member)
        ? site.motion(statement, member, nest).typicalLength()
        : 1;
  }

  private List<Member> longLoops() {
    List<Member> loops = new ArrayList<>();
    for (Member member : band) {
      if (preferences.force() || preferences.tileAll() || length(member) > SHORT_LOOP) {
        loops.add(member);
      }
    }
    return loops;
  }

  /** Returns a parallel loop: a long one if there is one, and if possible not the innermost. */
  private @Nullable Member sharedLoop() {
    Member best = null;
    double bestScore = preferences.force() ? 0 : 1;
    for (Member member : band) {
      double score = Math.min(length(member), 4 * SHORT_LOOP) / (isInner(member) ? 8 : 1);
      if (score > bestScore && site.open().isCoincident(member)) {
        best = member;
        bestScore = score;
      }
    }
    return best;
  }

  private boolean isInner(Member member) {
    return inner != null && Members.contains(List.of(inner), member);
  }

  /**
   * Returns whether tiles would keep data in the cache that the plain loops lose: where the nest is
   * deeper than an array that it sweeps, or the innermost loop goes across rows.
   */
  private boolean hasReuse() {
    for (Access access : statement.accesses()) {
      boolean acrossRows =
          inner != null && site.motion(statement, inner, nest).stride(access) == Stride.LONG;
      if (acrossRows || (nest.size() >= 3 && access.subscripts().size() < nest.size())) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns whether the nest sums along the rows of a matrix that it reads once, as substitution
   * does. It waits for memory, which the short rows of a wavefront's tiles deliver more slowly.
   */
  private boolean onlyStreams() {
    return kernel.unrolling() > Cycles.UNROLLING && nest.size() == 2;
  }

  /** Returns how much of a loop that is not tiled a thread takes at a time: at least a jam. */
  private TileSize chunk(Member member) {
    if (isInner(member)) { // longer pieces of rows stream better, if they leave no core idle
      boolean isAmple = length(member) > 1.5 * VECTOR_CHUNK * preferences.machine().cores();
      return TileSize.of(isAmple ? 2 * VECTOR_CHUNK : VECTOR_CHUNK);
    }
    return TileSize.of(length(member) > 4 * SHORT_LOOP ? 2 * Cycles.UNROLLING : 1);
  }

  /** Returns symbols for the sizes, and leaves the model's values for them in {@code open}. */
  private List<TileSize> symbols(OpenSizes open) {
    int divided = shared != null ? 1 : isWavefront() ? 2 : 0;
    int[] sizes = new SizeModel(preferences.machine(), site, tiled, nest, kernel, divided).sizes();
    List<OpenSizes.Loop> loops = new ArrayList<>();
    for (Member member : tiled) {
      int granule =
          isInner(member) ? VECTOR_GRANULE : Math.max(Cycles.UNROLLING, kernel.unrolling());
      Affine extent = statement.spread(member.value(statement.name()));
      loops.add(new OpenSizes.Loop(sizes[loops.size()], granule, extent));
    }
    String shape = divided + " " + Members.indexOf(tiled, kernel.inner()) + Arrays.toString(sizes);
    return open.add(loops, shape, statement);
  }

  /** Returns the site of the point loops. */
  Site inside() {
    return site.within(tiled.size() > 1, shared != null || isWavefront());
  }

  private boolean isWavefront() {
    return wavefront && tiled.size() >= 2;
  }

  /** Puts the loops over tiles, if there are any, around the point loops. */
  ScheduleNode around(ScheduleNode points, Estimate estimate, OpenSizes open) {
    if (tiled.isEmpty()) {
      return points;
    }
    List<Member> members = new ArrayList<>(tiled);
    if (shared != null) {
      members.set(0, Members.onThreads(shared));
      estimate.parallel(site);
    } else if (isWavefront()) {
      estimate.wavefront(site);
    }
    if (tiled.size() > 1 && hasReuse()) {
      estimate.reuse(site);
    }
    List<TileSize> sizes = tiled.size() > 1 ? symbols(open) : List.of(chunk(tiled.get(0)));
    return new Tiles(members, sizes, isWavefront(), false, points);
  }
}
