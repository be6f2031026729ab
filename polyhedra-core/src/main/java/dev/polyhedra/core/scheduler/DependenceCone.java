package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far the dependences of a loop over time reach along one axis, and the steepest planes in time
 * and space that none of them crosses backwards.
 *
 * <p>Let {@code S} and {@code T} be two sweeps that each read the other's neighbours. Then {@code
 * S[t, x] -> T[t, x ± 1] -> S[t + 1, x ± 2]}. No slope below 2 will do, and {@code T} must lag by
 * 1: the sides are {@code 2t ± x} for {@code S}, and {@code 2t ± x + 1} for {@code T}.
 */
public final class DependenceCone {
  /** Beyond this slope a tile that fits in a cache holds hardly more than one step. */
  private static final int STEEPEST = 32;

  /**
   * Dependences that take at least {@code steps} in time, and go from {@code least} to {@code
   * most}.
   */
  private record Reach(String source, String target, long steps, long least, long most) {}

  /** A plane that no dependence crosses backwards, and how far it moves in a step of time. */
  public record Side(Member plane, int slope) {}

  private final Member time;
  private final Member coordinate;
  private final List<Reach> reaches = new ArrayList<>();

  private DependenceCone(Member time, Member coordinate) {
    this.time = time;
    this.coordinate = coordinate;
  }

  /**
   * Returns the cone of convex dependences that go forwards in time, or null if one reaches far.
   */
  public static @Nullable DependenceCone of(
      List<IntegerMap> dependences, Member time, Member coordinate) {
    DependenceCone cone = new DependenceCone(time, coordinate);
    for (IntegerMap pairs : dependences) {
      if (pairs.isEmpty()) {
        continue;
      }
      Affine distance = coordinate.distance(pairs);
      if (!isSmall(pairs, distance)) {
        return null;
      }
      IntegerSet points = pairs.wrap();
      cone.reaches.add(
          new Reach(
              pairs.domainTuple().name(),
              pairs.rangeTuple().name(),
              least(points, time.distance(pairs)),
              least(points, distance),
              -least(points, distance.negate())));
    }
    return cone;
  }

  /** Returns whether a value is near 0 for all pairs. */
  public static boolean isSmall(IntegerMap pairs, Affine value) {
    Affine limit = Affine.constant(STEEPEST);
    return pairs.where(value.greaterThan(limit)).isEmpty()
        && pairs.where(value.negate().greaterThan(limit)).isEmpty();
  }

  private static long least(IntegerSet points, Affine value) {
    return points.min(value).orElseThrow().min(BigInteger.valueOf(STEEPEST)).longValueExact();
  }

  /** Returns the side along which the coordinate rises (1) or falls (-1), if there is one. */
  public @Nullable Side side(int direction) {
    for (int slope = 0; slope <= STEEPEST; slope++) {
      Map<String, Long> lags = lags(slope, direction);
      if (lags != null) {
        Map<String, Affine> values = new LinkedHashMap<>();
        for (Map.Entry<String, Affine> place : coordinate.values().entrySet()) {
          Affine moved =
              time.value(place.getKey()).times(slope).plus(place.getValue().times(direction));
          values.put(place.getKey(), moved.plus(lags.getOrDefault(place.getKey(), 0L)));
        }
        return new Side(Member.of(values), slope);
      }
    }
    return null;
  }

  /** Finds longest paths as Bellman and Ford do. A cycle that gains means that there are none. */
  private @Nullable Map<String, Long> lags(int slope, int direction) {
    Map<String, Long> lags = new HashMap<>();
    for (int round = 0; round <= coordinate.values().size(); round++) {
      boolean isSettled = true;
      for (Reach reach : reaches) {
        long ahead = slope * reach.steps() + (direction > 0 ? reach.least() : -reach.most());
        long needed = lags.getOrDefault(reach.source(), 0L) - ahead;
        if (needed > lags.getOrDefault(reach.target(), 0L)) {
          lags.put(reach.target(), needed);
          isSettled = false;
        }
      }
      if (isSettled) {
        return lags;
      }
    }
    return null;
  }
}
