package dev.polyhedra.testkit;

import static dev.polyhedra.testkit.TransformationAssert.assertSameValues;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The whole optimiser transforms each program, and keeps its values. */
class OptimiserTest {
  @Provide
  Arbitrary<List<Integer>> tileSizes() {
    return Arbitraries.integers().between(2, 4).list().ofSize(3);
  }

  @Property(seed = "1", tries = 40)
  void inTheInterpreter(@ForAll ProgramSample sample, @ForAll("tileSizes") List<Integer> sizes) {
    assertTransformed(optimiser(sizes).translate(sample.program()));
    assertSameValues(sample, optimiser(sizes).optimise(sample.program())::run);
  }

  @Property(seed = "2", tries = 5)
  void fromCToC(@ForAll ProgramSample sample, @ForAll("tileSizes") List<Integer> sizes)
      throws IOException {
    try (NativeSample compiled = new NativeSample(sample)) {
      Path source = Files.writeString(compiled.file("sample.c"), sample.toString());
      OptimisedFile file = optimiser(sizes).rewrite(new SourceFile(source, List.of("gcc")));
      assertTransformed(file);
      compiled.build(file.bytes());
      assertSameValues(sample, compiled::run);
    }
  }

  private static Optimiser optimiser(List<Integer> sizes) {
    return new Optimiser(Options.defaults().withForce(true).withTileSizes(sizes));
  }

  private static void assertTransformed(OptimisedFile file) {
    assertThat(file.nests()).isNotEmpty().allMatch(nest -> nest.transformed());
  }
}
