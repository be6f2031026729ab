package dev.polyhedra.codegen;

import dev.polyhedra.codegen.plan.Work;
import java.util.ArrayList;
import java.util.List;

/** The size from which calls take one path through a region. Below the first, the original runs. */
public final class Tier {
  private static final long LARGEST = 1L << 40;

  private final String path;
  private final long from;

  private Tier(String path, long from) {
    this.path = path;
    this.from = from;
  }

  /**
   * Returns {@code one thread} or {@code threads}, perhaps followed by {@code , after some calls}.
   */
  public String path() {
    return path;
  }

  /** Returns the least value of the region's sizes, if they are all equal; or 0 if any will do. */
  public long from() {
    return from;
  }

  @Override
  public String toString() {
    return "from " + from + ": " + path;
  }

  /** Returns the paths that some size takes, those on one thread first. */
  static List<Tier> of(Work work) {
    long least = 0;
    for (Work.Threshold threshold : work.thresholds()) {
      least = Math.max(least, first(threshold));
    }
    long threads = Math.max(least, first(work.forTwoThreads()));
    long atOnce = Math.max(least, first(work.forAFirstCall()));
    long threadsAtOnce = Math.max(Math.max(threads, atOnce), first(work.forAFirstFork()));
    List<Tier> tiers = new ArrayList<>();
    if (!work.needsThreads()) {
      add("one thread", least, atOnce, threadsAtOnce, tiers);
    }
    add("threads", threads, threadsAtOnce, LARGEST, tiers);
    return work.isKnown() ? tiers : List.of();
  }

  private static void add(String path, long later, long atOnce, long end, List<Tier> tiers) {
    if (later < Math.min(atOnce, end)) {
      tiers.add(new Tier(path + ", after some calls", later));
    }
    if (atOnce < end) {
      tiers.add(new Tier(path, atOnce));
    }
  }

  /** Returns the size from which a threshold is met, or {@link #LARGEST}. */
  private static long first(Work.Threshold threshold) {
    long size = LARGEST;
    for (long step = LARGEST / 2; step > 0 && threshold.isMetAt(size); step /= 2) {
      size -= threshold.isMetAt(size - step) ? step : 0;
    }
    return size == 1 && threshold.isMetAt(0) ? 0 : size;
  }
}
