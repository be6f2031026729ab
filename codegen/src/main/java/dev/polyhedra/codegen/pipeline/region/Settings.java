package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.Sizes;
import dev.polyhedra.codegen.print.ptx.Architecture;
import dev.polyhedra.codegen.print.ptx.PtxPrinter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options that bear on one region.
 *
 * @param force whether the cost model and the tests of size are off
 * @param reassociate whether floating-point reductions may be reordered
 * @param budget the solver steps for each phase
 * @param gpu null if the code is for the processor alone
 */
public record Settings(
    boolean force,
    boolean reassociate,
    Machine machine,
    long budget,
    Tiles tiles,
    @Nullable Gpu gpu) {
  /**
   * Where tile sizes come from.
   *
   * @param sizes the user's, or none
   * @param byFingerprint those of single regions, which come first
   * @param open whether the running program may be given others
   * @param tuned whether it also searches for others
   * @param versions the only sizes that it then tries, or none
   */
  public record Tiles(
      List<Integer> sizes,
      Map<String, Sizes> byFingerprint,
      boolean open,
      boolean tuned,
      List<Integer> versions) {}

  /** What the kernels are for, and which liberties they may take. */
  public record Gpu(Architecture architecture, boolean contraction, boolean approximateMath) {
    /** Returns the printer of such kernels. */
    public PtxPrinter printer() {
      return new PtxPrinter(architecture, contraction, approximateMath);
    }
  }

  /** Returns settings with nothing else set. */
  public static Settings of(Machine machine, long budget, List<Integer> tileSizes) {
    Tiles tiles = new Tiles(tileSizes, Map.of(), false, false, List.of());
    return new Settings(false, false, machine, budget, tiles, null);
  }

  /** Returns these for the processor alone, with constant tile sizes. */
  public Settings fixed() {
    Tiles constant = new Tiles(tiles.sizes, tiles.byFingerprint, false, false, List.of());
    return new Settings(force, reassociate, machine, budget, constant, null);
  }

  /** Returns these for code in which nothing may be contracted. */
  public Settings withoutContraction() {
    Gpu exact = gpu == null ? null : new Gpu(gpu.architecture, false, gpu.approximateMath);
    return new Settings(force, reassociate, machine, budget, tiles, exact);
  }

  Preferences preferences() {
    return new Preferences(force, !tiles.sizes.isEmpty(), reassociate, machine);
  }
}
