package dev.polyhedra.core.scheduler;

/** How readily statements that could have loops of their own are put into the same loops. */
public enum Fusion {
  /** Whenever they can share at least one loop. */
  MAXIMAL,
  /**
   * When they are equally deep, pass values to each other or shared a loop before, and lose neither
   * tileable loops nor parallel ones by it.
   */
  SMART,
  /** Never: statements share a loop only if they lie on a cycle of dependences. */
  MINIMAL
}
