package dev.polyhedra.codegen.plan;

import dev.polyhedra.codegen.plan.microkernel.MicroKernel;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.frontend.scop.Scop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a region is to run.
 *
 * @param tiles the loops whose tile sizes are symbols in the schedule
 * @param kernels what the marks of their labels stand for
 * @param notes what else was done, in short phrases for the user
 */
public record Plan(
    Scop scop,
    Schedule schedule,
    TiledBands tiles,
    List<MicroKernel> kernels,
    @Nullable SkewedBlocks skewed,
    Work work,
    List<String> notes) {
  /** The note of a plan that changes the order of floating-point operations. */
  public static final String REASSOCIATED = "reassociated";

  /** Makes a plan whose tile sizes are all constants. */
  public Plan(Scop scop, Schedule schedule, Work work, List<String> notes) {
    this(scop, schedule, TiledBands.NONE, List.of(), null, work, notes);
  }

  /** Returns this plan with what the mark of some skewed blocks in its tree stands for. */
  public Plan with(SkewedBlocks blocks) {
    return new Plan(scop, schedule, tiles, kernels, blocks, work, notes);
  }

  /** Returns what to generate loops for, given a version of the schedule. */
  public Schedule scanned(Schedule version) {
    return skewed == null ? version : skewed.contracted(version);
  }
}
