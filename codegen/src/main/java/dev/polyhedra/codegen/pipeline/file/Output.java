package dev.polyhedra.codegen.pipeline.file;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.pipeline.function.Outcome;
import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.frontend.ir.GpuKernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The new text of a file, and what became of its nests.
 *
 * @param generatedC the C file that a new LLVM module calls; empty for any other file
 * @param changed whether any region is replaced
 */
public record Output(String text, String generatedC, boolean changed, List<Outcome> nests) {
  /** Returns the kernels of some regions, and nothing else. */
  static Output ofKernels(List<Region> regions, List<Outcome> nests, Settings settings) {
    List<GpuKernel> kernels = new ArrayList<>();
    for (Region region : regions) {
      if (region.offload() != null) {
        kernels.addAll(region.offload().kernels());
      }
    }
    String text = Objects.requireNonNull(settings.gpu()).printer().print(kernels);
    return new Output(text, "", !kernels.isEmpty(), nests);
  }
}
