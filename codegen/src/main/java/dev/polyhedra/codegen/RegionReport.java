package dev.polyhedra.codegen;

import dev.polyhedra.codegen.lower.region.Offload;
import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.pipeline.region.Details;
import dev.polyhedra.codegen.pipeline.region.Nests;
import dev.polyhedra.codegen.pipeline.region.ReportHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What became of one modelled region: a loop nest, or several adjacent ones. Nests that share a
 * region share this object. Immutable.
 */
public final class RegionReport {
  static {
    ReportHandles.register(report -> ((RegionReport) report).attempt);
  }

  private final Attempt attempt;

  RegionReport(Attempt attempt) {
    this.attempt = attempt;
  }

  /** Returns the line of the region's first loop. */
  public int line() {
    return Nests.start(attempt.scop()).position().line();
  }

  /** Returns whether the region is replaced. */
  public boolean transformed() {
    return attempt.region() != null;
  }

  /** Returns what was done, in short phrases for people, such as {@code tiled 32x32}. */
  public List<String> notes() {
    return List.copyOf(attempt.notes());
  }

  /** Returns what was weighed for the CPU, starting with the original; or nothing. */
  public List<Candidate> candidates() {
    List<Candidate> candidates = new ArrayList<>();
    for (Details.Entry entry : attempt.details().weighed()) {
      candidates.add(new Candidate(entry));
    }
    return List.copyOf(candidates);
  }

  /** Returns the sizes from which the new code for the CPU runs. Under force there are none. */
  public List<Tier> tiers() {
    return Tier.of(attempt.details().work());
  }

  /** Returns what the new code checks before it runs. */
  public List<String> assumptions() {
    return attempt.region() == null ? List.of() : List.copyOf(attempt.region().assumptions());
  }

  /**
   * Returns what a tuning history knows the region by. It has this name if it has tile sizes, and
   * the options either tune or give {@linkplain Options#withRegionTileSizes regions their own
   * sizes}.
   */
  public Optional<String> fingerprint() {
    return attempt.fingerprint().isEmpty() ? Optional.empty() : Optional.of(attempt.fingerprint());
  }

  /**
   * Returns the launches in the host's code, in its order. There are none unless it is on a GPU.
   */
  public List<GpuLaunch> launches() {
    Offload offload = attempt.region() == null ? null : attempt.region().offload();
    return offload == null ? List.of() : GpuLaunch.of(offload);
  }

  /**
   * Returns the domains, accesses, dependences, schedule and loops, as far as they were computed:
   * lines of text under headings, for people to read.
   */
  public String details() {
    return attempt.details().toString();
  }

  @Override
  public String toString() {
    return "line " + line() + ": " + (transformed() ? notes() : "as written");
  }
}
