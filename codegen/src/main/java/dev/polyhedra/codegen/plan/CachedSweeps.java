package dev.polyhedra.codegen.plan;

/** The labels of a mark around a stencil's tile, whose sweeps find their data in the cache. */
public final class CachedSweeps {
  /** Loads stay under their conditions. */
  public static final String IN_CACHE = "sweeps in the cache";

  /** The loads under conditions may be made without those. */
  public static final String ANY_LOAD = IN_CACHE + ", free to load";

  private CachedSweeps() {}
}
