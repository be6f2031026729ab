package dev.polyhedra.codegen;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.frontend.ir.GpuKernel;
import java.util.ArrayList;
import java.util.List;

/** Prints the kernels of some regions, and nothing else. */
final class PtxModule {
  private PtxModule() {}

  static OptimisedFile of(List<Region> regions, List<NestReport> nests, Options options) {
    List<GpuKernel> kernels = new ArrayList<>();
    for (Region region : regions) {
      if (region.offload() != null) {
        kernels.addAll(region.offload().kernels());
      }
    }
    return new OptimisedFile(
        GpuPipeline.printer(options).print(kernels), !kernels.isEmpty(), nests);
  }
}
