package dev.polyhedra.core.schedule;

/** The shape of the code for one member. It never changes the order of the instances. */
public enum LoopKind {
  /** Splits the range where that frees inner loops of guards and keeps the code small. */
  DEFAULT,
  /** Never splits the range: statements whose ranges overlap share a loop, under guards. */
  ATOMIC,
  /** Splits the range wherever the set of statements that run changes. */
  SEPARATE,
  /** Writes out each iteration, if a small constant bounds their number; else as DEFAULT. */
  UNROLL
}
