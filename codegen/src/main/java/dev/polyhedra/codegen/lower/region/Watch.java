package dev.polyhedra.codegen.lower.region;

import java.util.List;

/**
 * The values of a region that a running program watches, as they would change what can be done with
 * it.
 *
 * @param names as the user knows them, and as an assumption spells them
 * @param probe one of the region's functions. It takes the entry's parameters and the address of a
 *     {@code long} for each name. It stores the values there and gives 1, or gives 0 if the call
 *     has none that matters. It has no other effect.
 * @param recipe all that it takes to compile the region again, in text that a C string can hold
 */
public record Watch(List<String> names, String probe, String recipe) {
  /** What the probe stores for a value that does not matter in this call, such as a large size. */
  public static final long ANY = Long.MIN_VALUE;

  /** The most values that a region has watched. */
  public static final int MOST = 8;
}
