package dev.polyhedra.codegen.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Backend;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.simulator.driver.Report;
import dev.polyhedra.simulator.driver.SimulatedGpu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Mapped nests give gcc's bits on the simulator, which finds no race and no stray access. */
class GpuMappingTest {
  @Test
  void everyKindOfMappingIsRightWhateverTheLimitsOfTheGrid() throws IOException {
    try (Workbench bench = new Workbench()) {
      Path source = bench.resource("mappings.c");
      int nestsInFile = Files.readString(source).split("\nNEST").length - 1;
      List<NestReport> nests =
          compare(bench, source, List.of("65535,65535,65535", "1,2,1"), nestsInFile);
      assertThat(nests)
          .filteredOn(nest -> !List.of("main", "fill", "print").contains(nest.function()))
          .allSatisfy(nest -> assertThat(nest.reasons()).isEmpty());
    }
  }

  /** Runs a program plainly, and on devices with each of some limits on the grid. */
  private static List<NestReport> compare(
      Workbench bench, Path source, List<String> grids, int leastOnGpu) throws IOException {
    List<String> expected = bench.run("gcc", source, "-O1").out().lines().toList();
    Options options = Options.defaults().withBackend(Backend.PTX);
    OptimisedFile file = new Optimiser(options).prepare(new SourceFile(source, List.of("gcc")));
    bench.run("gcc", bench.write("after.i", file.bytes()));
    try (SimulatedGpu gpu = SimulatedGpu.start()) {
      for (String grid : grids) {
        Map<String, String> environment = new HashMap<>(gpu.environment());
        environment.put("POLYHEDRA_DEVICE", "gpu");
        environment.put("SIMULATED_GPU_GRID", grid);
        Workbench.Output output = bench.runAgain(environment);
        Report report = gpu.takeReport();
        assertThat(report.faults()).isEmpty();
        assertThat(output.out().lines()).containsExactlyElementsOf(expected);
        assertThat(output.trace())
            .filteredOn(line -> line.endsWith(": on the GPU"))
            .hasSizeGreaterThanOrEqualTo(leastOnGpu);
      }
    }
    return file.nests();
  }
}
