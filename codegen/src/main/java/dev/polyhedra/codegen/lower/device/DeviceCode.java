package dev.polyhedra.codegen.lower.device;

import dev.polyhedra.codegen.lower.storage.Allocation;
import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.List;

/**
 * A mapping for a GPU, lowered.
 *
 * @param kernels one for each of the mapping's, in their order
 * @param setup declares the origins and extents of the buffers
 * @param buffers the device memory that temporaries need
 * @param host serial loops and conditions around the launches. They touch no memory.
 */
record DeviceCode(
    List<GpuKernel> kernels, List<Stmt> setup, List<Allocation> buffers, List<Stmt> host) {}
