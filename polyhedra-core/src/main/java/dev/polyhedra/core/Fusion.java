package dev.polyhedra.core;

/** How readily the scheduler puts statements that could have loops of their own into one loop. */
public enum Fusion {
  /** Only if they depend on each other in a cycle. */
  MINIMAL,
  /** Where that brings values closer to their uses, and costs no tileable or parallel loop. */
  SMART,
  /** Whenever they can share a loop. */
  MAXIMAL
}
