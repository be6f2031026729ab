package dev.polyhedra.codegen.pipeline.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the front ends of other languages emit is optimised, and computes the same. */
class FrontEndsTest {
  private static final Options FORCED = Options.defaults().withForce(true);

  private static final String CHAPEL_MAIN =
      """
      int printf(const char *, ...);
      struct array { long (*domain)[3]; double *elements; };
      void update(struct array *);
      int main(void) {
        long domain[3][3] = {{1, 5, 1}, {6, 8, 1}, {25, 89, 4}};
        double elements[5][3][17] = {{{0}}}, sum = 0;
        struct array a = {domain, &elements[0][0][0]};
        update(&a);
        for (int p = 0; p < 5 * 3 * 17; p++) sum += a.elements[p];
        printf("%g %g %g", elements[0][0][0], elements[4][2][16], sum);
      }
      """;

  private static final String RUST_MAIN =
      """
      #include <stdio.h>
      #include <stdlib.h>
      static double a[6] = {1, 2, 3, 4, 5, 6}, c[4];
      void matmul(long, long, long, double *, long, double *, long, double *, long);
      void panic(long index, long length) {
        printf(" %ld of %ld: %g %g %g", index, length, c[0], c[1], c[2]);
        exit(0);
      }
      int main(void) {
        matmul(2, 3, 2, a, 6, a, 6, c, 4);
        printf("%g %g %g %g", c[0], c[1], c[2], c[3]);
        c[0] = c[1] = c[2] = 0;
        matmul(2, 3, 2, a, 5, a, 6, c, 4);
      }
      """;

  @AutoClose private Workbench bench;

  @BeforeEach
  void open() {
    Workbench.require("clang-22");
    bench = new Workbench();
  }

  private Workbench.Output runOptimised(Path module, String... more) throws IOException {
    OptimisedFile file = new Optimiser(FORCED).prepare(new SourceFile(module, List.of("none")));
    List<String> flags = new ArrayList<>(List.of(more));
    flags.addAll(
        List.of("-Wno-override-module", bench.write("new.c", file.generatedC()).toString()));
    return bench.run("clang-22", bench.write("new.ll", file.bytes()), flags.toArray(String[]::new));
  }

  @Test
  void theManualsArrayWithADescriptor() throws IOException {
    Path module = Path.of("../examples/forall.ll");
    Workbench.Output output = runOptimised(module, bench.write("main.c", CHAPEL_MAIN).toString());
    // The mean of i * j is 3 * 7, and that of k is 57.
    assertThat(output.out()).isEqualTo("31 129 " + 5 * 3 * 17 * (21 + 57));
    assertThat(output.err().lines()).singleElement().asString().endsWith(": optimised");
  }

  @Test
  void rustsProductOverSlicesPanicsWhereItDid() throws IOException {
    Path module = bench.resource("slices.ll");
    Workbench.Output output = runOptimised(module, bench.write("main.c", RUST_MAIN).toString());
    assertThat(output.out()).isEqualTo("22 28 49 64 5 of 5: 22 28 0");
    assertThat(output.err().lines())
        .satisfiesExactly(
            first -> assertThat(first).endsWith(": optimised"),
            second -> assertThat(second).contains("original").endsWith("never holds"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"containers.cpp", "afterwards.cpp"})
  void cppKeepsItsResultsAndExceptions(String file) throws IOException {
    Path source = bench.resource(file);
    String[] lowering =
        "-O1 -emit-llvm -Xclang -disable-llvm-passes -gline-tables-only -ffp-contract=off"
            .split(" ", -1);
    Path module = bench.write("containers.ll", bench.assemble("clang-22", source, lowering));
    String expected = bench.run("clang-22", module, "-lstdc++", "-lm").out();
    Workbench.Output output = runOptimised(module, "-lstdc++", "-lm");
    assertThat(output.out()).isEqualTo(expected).contains("short");
    List<String> lines = Files.readAllLines(source);
    for (int line = 2; line <= lines.size(); line++) {
      String[] parts = lines.get(line - 1).split("// ", -1);
      String place = ".cpp:" + line + ": ";
      if (parts.length > 1) {
        assertThat(
                output
                    .err()
                    .lines()
                    .filter(trace -> trace.contains(place))
                    .map(trace -> trace.split(": ", -1)[2]))
            .as("line %d", line)
            .containsExactly(parts[1].split(", ", -1));
      }
    }
  }
}
