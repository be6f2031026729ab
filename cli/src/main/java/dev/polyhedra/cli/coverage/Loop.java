package dev.polyhedra.cli.coverage;

import dev.polyhedra.cli.scops.StoredReason;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A loop with probes, and the time that it took.
 *
 * @param source its first lines, as they were when it was compiled
 * @param seconds the time for which it was the innermost running loop with probes
 * @param within the parts of that time that lay within each reach, through it or a loop around it
 */
public record Loop(
    Site site,
    String source,
    List<StoredReason> reasons,
    boolean ran,
    double seconds,
    Map<Reach, Double> within) {
  /** The classes that a loop can have, lowest first. */
  public static final List<String> CLASSES = List.of("static", "dynamic", "extended", "none");

  /** What tells a loop from all others, in any program. */
  public record Site(
      String file,
      int line,
      int column,
      String function,
      String loopClass,
      boolean modelled,
      boolean transformed) {}

  double secondsIn(Reach reach) {
    return Objects.requireNonNull(within.get(reach));
  }

  /** Returns the time that stays as it is when Polyhedra builds the program. */
  double untransformedSeconds() {
    return Math.max(0, seconds - secondsIn(Reach.TRANSFORMED));
  }

  /** Returns the codes of the reasons, each once. */
  public List<String> codes() {
    return reasons.stream().map(StoredReason::code).distinct().toList();
  }

  /** Adds the time of the same loop in another executable. */
  Loop plus(Loop other) {
    Map<Reach, Double> sums = new EnumMap<>(within);
    other.within.forEach((reach, part) -> sums.merge(reach, part, Double::sum));
    return new Loop(site, source, reasons, ran || other.ran, seconds + other.seconds, sums);
  }
}
