package dev.polyhedra.core.sets;

/**
 * A map that holds all the pairs that were asked for, and perhaps more.
 *
 * @param <M> the class of the map
 * @param map the pairs
 * @param isExact whether it is proved that there are no more; false means not known
 */
public record Approximation<M extends PresburgerMap<M, ?>>(M map, boolean isExact) {
  /** Returns the map in isl's notation, with a comment after it unless it is exact. */
  @Override
  public String toString() {
    return isExact ? map.toString() : map + " # a superset, not proved exact";
  }
}
