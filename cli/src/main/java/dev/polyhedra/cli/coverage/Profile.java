package dev.polyhedra.cli.coverage;

import dev.polyhedra.cli.scops.StoredReason;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What the runs of one program measured.
 *
 * @param path the executable's, or an empty string for a sum of several
 * @param seconds the CPU time of all runs, in loops or not
 */
public record Profile(
    String path, long runs, double seconds, List<Loop> loops, List<Suggestion> suggestions) {
  /** A suggestion for a smaller percentage of the time is not made. */
  private static final double LEAST_SUGGESTED = 1;

  /** How many loops of some kind have probes, and how many of those ran. */
  public record Count(long all, long ran) {}

  /** Tiny loops are only sampled, so the loops' times may add up to a little more than all. */
  public Profile {
    seconds = Math.max(seconds, loops.stream().mapToDouble(Loop::seconds).sum());
  }

  /** Returns the executables as one program. A loop that several have counts once. */
  static Profile sum(List<Profile> parts) {
    Map<Loop.Site, Loop> loops = new LinkedHashMap<>();
    for (Profile part : parts) {
      part.loops.forEach(loop -> loops.merge(loop.site(), loop, Loop::plus));
    }
    return new Profile(
        parts.size() == 1 ? parts.get(0).path : "",
        parts.stream().mapToLong(Profile::runs).sum(),
        parts.stream().mapToDouble(Profile::seconds).sum(),
        List.copyOf(loops.values()),
        parts.stream().flatMap(part -> part.suggestions.stream()).toList());
  }

  /** Returns a time as a percentage of the whole. */
  public double percent(double part) {
    return seconds == 0 ? 0 : Math.min(100, 100 * part / seconds);
  }

  /** Rounds to three decimals, so that shares which differ only by rounding errors tie. */
  double share(Reach reach) {
    double part = loops.stream().mapToDouble(loop -> loop.secondsIn(reach)).sum();
    return Math.round(1000 * percent(part)) / 1000.0;
  }

  /** Counts the loops whose own class is this one. */
  public Count count(String loopClass) {
    return count(site -> site.loopClass().equals(loopClass));
  }

  /** Counts the loops that are themselves of this class, or modelled, or transformed. */
  public Count count(Reach reach) {
    return switch (reach) {
      case MODELLED -> count(Loop.Site::modelled);
      case TRANSFORMED -> count(Loop.Site::transformed);
      default -> count(reach.word());
    };
  }

  private Count count(Predicate<Loop.Site> kind) {
    List<Loop> chosen = loops.stream().filter(loop -> kind.test(loop.site())).toList();
    return new Count(chosen.size(), chosen.stream().filter(Loop::ran).count());
  }

  /** Returns the loops that ran, the one with the most time first. */
  public List<Loop> hottest() {
    return loops.stream()
        .filter(Loop::ran)
        .sorted(Comparator.comparingDouble(Loop::seconds).reversed())
        .toList();
  }

  /** Returns the suggestions that bear on some time, the one with the most first. */
  public List<Suggestion> worthAssuming() {
    return Suggestion.merged(suggestions).stream()
        .filter(suggestion -> percent(suggestion.seconds()) >= LEAST_SUGGESTED)
        .toList();
  }

  /** Returns the reasons that cost time, the costliest first. A loop counts for each of its own. */
  public List<Obstacle> obstacles() {
    Map<String, Obstacle> obstacles = new HashMap<>();
    for (Loop loop : loops) {
      double share = percent(loop.untransformedSeconds());
      double alone = loop.codes().size() == 1 ? share : 0;
      Set<String> counted = new HashSet<>();
      for (StoredReason reason : loop.reasons()) {
        if (share > 0 && counted.add(reason.code())) {
          Obstacle obstacle = new Obstacle(share, alone, 1, reason, share);
          obstacles.merge(reason.code(), obstacle, Obstacle::plus);
        }
      }
    }
    return obstacles.values().stream().sorted(Obstacle.COSTLIEST_FIRST).toList();
  }
}
