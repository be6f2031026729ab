package dev.polyhedra.codegen;

import java.util.List;

/**
 * What became of one modelled region: a loop nest, or several adjacent ones. Nests that share a
 * region share this object.
 */
public final class RegionReport {
  private final int line;
  private final boolean transformed;
  private final List<String> notes;
  private final List<String> assumptions;
  private final Details details;

  RegionReport(
      int line,
      boolean transformed,
      List<String> notes,
      List<String> assumptions,
      Details details) {
    this.line = line;
    this.transformed = transformed;
    this.notes = List.copyOf(notes);
    this.assumptions = List.copyOf(assumptions);
    this.details = details;
  }

  /** Returns the line of the region's first loop. */
  public int line() {
    return line;
  }

  /** Returns whether the region is replaced. */
  public boolean transformed() {
    return transformed;
  }

  /** Returns what was done, in short phrases such as {@code tiled 32x32}. */
  public List<String> notes() {
    return notes;
  }

  /** Returns what the new code checks before it runs. */
  public List<String> assumptions() {
    return assumptions;
  }

  /**
   * Returns the domains, accesses, dependences, schedule and loops, as far as they were computed:
   * lines of text under headings, for people to read.
   */
  public String details() {
    return details.toString();
  }
}
