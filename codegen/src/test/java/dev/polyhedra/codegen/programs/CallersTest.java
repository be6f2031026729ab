package dev.polyhedra.codegen.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.RegionReport;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class CallersTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyKindOfPlanIsReentrantAndDoesWithoutMemory(boolean directives) throws IOException {
    try (Workbench bench = new Workbench()) {
      SourceFile source = new SourceFile(bench.resource("callers.c"), List.of("gcc", "-fopenmp"));
      Optimiser optimiser = new Optimiser(Options.defaults().withForce(true));
      OptimisedFile file = directives ? optimiser.rewrite(source) : optimiser.prepare(source);
      assertThat(file.nests().stream().flatMap(nest -> nest.regions().stream()))
          .flatMap(RegionReport::notes)
          .contains(
              "micro-kernel",
              "split into blocks",
              "scratch in blocks",
              "scratch copied",
              "strips of vector lanes",
              "vectors along diagonals",
              "one pass over a matrix");

      String[] flags = {"-fopenmp", "-Wl,--wrap=malloc,--wrap=free"};
      Path optimised = bench.write(directives ? "after.c" : "after.i", file.bytes());
      Workbench.Output after = bench.run("gcc", optimised, flags);
      assertThat(after.out()).isEqualTo(bench.run("gcc", source.path(), flags).out());
      assertThat(after.err()).endsWith("some refused, 0 held\n");
      assertThat(after.trace().stream().filter(line -> line.endsWith(": optimised")))
          .hasSizeGreaterThanOrEqualTo(7);
    }
  }
}
