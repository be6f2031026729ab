package dev.polyhedra.codegen.lower.region;

import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.IrFunction;
import java.util.List;

/**
 * A region's code for a GPU. The region's functions get it by calling {@link #module}, and launch a
 * kernel by calling a function of its name with their state, the grid and the kernel's arguments.
 *
 * @param ptx the kernels as one module
 * @param launches the loops and conditions around the {@link Stmt.Launch} statements, for reports
 * @param arrays how many arrays and buffers there are on the device
 * @param preferred whether to use the GPU without weighing it against the CPU
 */
public record Offload(
    List<GpuKernel> kernels, String ptx, IrFunction launches, int arrays, boolean preferred) {
  /** Returns the name of the function that gives the module of the region with that entry. */
  public static String module(String entry) {
    return entry + "_module";
  }
}
