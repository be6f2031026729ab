package dev.polyhedra.core;

/** What the two instances of a dependence do to the element that they share. */
public enum DependenceKind {
  /** The target reads the value that the source wrote. */
  FLOW,
  /** The target overwrites the value that the source read. */
  ANTI,
  /** The target overwrites the value that the source wrote. */
  OUTPUT
}
