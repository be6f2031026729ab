package dev.polyhedra.codegen.pipeline.region;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Opens the reports of regions for the command. Their class is exported, so it cannot have a public
 * method that shows the attempt; it leaves a key here when it is loaded.
 */
public final class ReportHandles {
  private static volatile @Nullable Function<Object, Attempt> key;

  private ReportHandles() {}

  /** Sets the way from a report to its attempt. */
  public static void register(Function<Object, Attempt> opener) {
    key = opener;
  }

  /** Returns the attempt behind the report of a region. */
  public static Attempt attempt(Object report) {
    return Objects.requireNonNull(key, "no report has been made").apply(report);
  }
}
