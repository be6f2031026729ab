package dev.polyhedra.codegen.pipeline.region;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedSizesTest {
  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-22"})
  void tinyCallsKeepTheirBitsAlsoIfArraysOverlap(String compiler) throws IOException {
    Workbench.require(compiler);
    try (Workbench bench = new Workbench()) {
      Path source = bench.resource("tiny.c");
      byte[] text =
          new Optimiser(Options.defaults())
              .rewrite(new SourceFile(source, List.of(compiler)))
              .bytes();
      assertThat(new String(text, StandardCharsets.ISO_8859_1))
          .containsPattern("product_\\d+_tiny")
          .containsPattern("factor_\\d+_tiny");
      String[] flags = {"-O2", "-std=c89", "-Wall", "-Wextra", "-pedantic"};
      Workbench.Output after = bench.run(compiler, bench.write("after.c", text), flags);
      assertThat(after.out()).isEqualTo(bench.run(compiler, source).out());
      assertThat(after.trace()).containsExactly("10: small", "22: small");
    }
  }
}
