package dev.polyhedra.core.schedule;

/** How the iterations of a loop run. All but {@link #SERIAL} need them to be independent. */
public enum Execution {
  /** One after the other. */
  SERIAL,
  /** Shared out among threads. */
  THREADS,
  /** In the lanes of vector instructions. */
  VECTOR
}
