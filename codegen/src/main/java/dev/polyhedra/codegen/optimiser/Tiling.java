package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.Motion.Stride;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether a permutable band is tiled, into what sizes, and how threads share it. */
final class Tiling {
  /** The operations between two barriers below which threads cost more than they save. */
  static final long WORK_FOR_THREADS = 200_000;

  /** The same for a whole wavefront, which has many barriers, and starts and ends on one thread. */
  static final long WORK_FOR_WAVEFRONT = 20_000_000;

  /** A loop this short is neither tiled nor shared. */
  private static final double SHORT_LOOP = 16;

  private static final long INNER_SIZE = 512;
  private static final long OUTER_SIZE = 32;

  private final Site site;
  private final List<Member> band;
  private final Preferences preferences;
  private final Workload statement;
  private final List<Member> nest; // the band and the loops below it that move the statement
  private final @Nullable Member inner;
  private final @Nullable Member shared;
  private final boolean wavefront;
  private final List<Member> tiled = new ArrayList<>();
  private final List<TileSize> sizes = new ArrayList<>();

  /** Decides for a band, which has the given loops below it around its heaviest statement. */
  Tiling(Site site, List<Member> band, List<Member> deeper, Preferences preferences) {
    this.site = site;
    this.band = band;
    this.preferences = preferences;
    statement = site.heaviest();
    List<Member> all = new ArrayList<>(band);
    all.addAll(deeper);
    nest = Kernel.moving(site, all);
    inner = deeper.isEmpty() ? Kernel.choose(site, band).inner() : null;
    boolean mayShare = !site.shared() && (preferences.force() || work() >= WORK_FOR_THREADS);
    shared = mayShare ? sharedLoop() : null;
    List<Member> longLoops = longLoops();
    wavefront =
        mayShare
            && shared == null
            && longLoops.size() >= 2
            && (preferences.force() || site.around().isEmpty() || work() >= WORK_FOR_WAVEFRONT);
    boolean wanted =
        wavefront || preferences.force() || !preferences.tileSizes().isEmpty() || hasReuse();
    if (longLoops.size() >= 2 && wanted && !site.tiled()) {
      tiled.addAll(longLoops);
    }
    if (shared != null) {
      List<Member> others = Members.without(tiled, shared);
      tiled.clear();
      tiled.add(shared);
      tiled.addAll(others);
    }
    for (Member member : tiled) {
      sizes.add(TileSize.of(size(member)));
    }
  }

  /** Returns a guess at the operations in one run of the band. */
  private double work() {
    double work = (double) statement.effort();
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
      if (preferences.force()
          || !preferences.tileSizes().isEmpty()
          || length(member) > SHORT_LOOP) {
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
    for (Access access : statement.statement().accesses()) {
      boolean acrossRows =
          inner != null && site.motion(statement, inner, nest).stride(access) == Stride.LONG;
      if (acrossRows || (nest.size() >= 3 && access.subscripts().size() < nest.size())) {
        return true;
      }
    }
    return false;
  }

  /**
   * The innermost loop stays long, for vectors and prefetching, but less so if threads divide it.
   * The others share what is left of the second-level cache.
   */
  private long size(Member member) {
    List<Integer> chosen = preferences.tileSizes();
    if (!chosen.isEmpty() && tiled.size() > 1) {
      return chosen.get(Math.min(sizes.size(), chosen.size() - 1));
    }
    if (isInner(member)) {
      boolean isDivided = sizes.size() < (shared != null ? 1 : wavefront ? 2 : 0);
      return isDivided ? INNER_SIZE / 2 : INNER_SIZE;
    }
    if (tiled.size() == 1) { // only chunks for threads, which must hold a whole jam
      return length(member) > 4 * SHORT_LOOP ? 2 * Cycles.UNROLLING : 1;
    }
    return tiled.size() > 3 ? OUTER_SIZE / 2 : OUTER_SIZE;
  }

  /** Returns the site of the point loops. */
  Site inside() {
    return site.within(tiled.size() > 1, shared != null || isWavefront());
  }

  boolean isWavefront() {
    return wavefront && tiled.size() >= 2;
  }

  /** Puts the loops over tiles, if there are any, around the point loops. */
  ScheduleNode around(ScheduleNode points, Estimate estimate) {
    if (tiled.isEmpty()) {
      return points;
    }
    List<Member> members = new ArrayList<>(tiled);
    if (tiled.size() > 1) {
      List<String> texts = new ArrayList<>();
      for (TileSize size : sizes) {
        texts.add(size.toString());
      }
      estimate.note("tiled " + String.join("x", texts));
    }
    if (shared != null) {
      members.set(0, shared.withCoincident(true).withExecution(Execution.THREADS));
      estimate.note("parallel");
    } else if (isWavefront()) {
      estimate.note("parallel wavefront");
    }
    estimate.tiles(site, tiled.size() > 1 && hasReuse(), shared != null, isWavefront());
    return new Tiles(members, sizes, isWavefront(), false, points);
  }
}
