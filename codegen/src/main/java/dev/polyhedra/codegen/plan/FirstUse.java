package dev.polyhedra.codegen.plan;

import dev.polyhedra.frontend.ir.StartUp;

/**
 * The prices of what a process pays once. Both the cost model and the functions of {@link StartUp}
 * go by them.
 */
public final class FirstUse {
  /** About the cycles that it takes to load an OpenMP library and start a team of two. */
  public static final long THREAD_CYCLES = 1_500_000;

  /** About the cycles of the page faults in the first use of buffers. */
  public static final long BUFFER_CYCLES = 1_500_000;

  /** About the cycles that it takes to fetch a region's new code from memory. */
  public static final long CODE_CYCLES = 75_000;

  private FirstUse() {}
}
