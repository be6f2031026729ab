package dev.polyhedra.core.schedule;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Opens users' schedules for the code generator. Their class is exported, so it cannot have a
 * public method that shows these nodes; it leaves a key here when it is loaded.
 */
public final class TreeHandles {
  private static volatile @Nullable Function<Object, Schedule> key;

  private TreeHandles() {}

  /** Sets the way from a user's schedule to its tree. */
  public static void register(Function<Object, Schedule> opener) {
    key = opener;
  }

  /** Returns the tree from which the loops of a user's schedule are generated. */
  public static Schedule tree(Object schedule) {
    return Objects.requireNonNull(key, "no schedule has been made").apply(schedule);
  }
}
