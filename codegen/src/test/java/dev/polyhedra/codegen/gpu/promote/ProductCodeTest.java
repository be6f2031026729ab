package dev.polyhedra.codegen.gpu.promote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.print.ptx.Architecture;
import dev.polyhedra.codegen.print.ptx.Assembler;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The PTX of matrix products, and what ptxas makes of it. */
class ProductCodeTest {
  private static String ptx(String type, String... bodies) throws IOException {
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("nests.c", Nests.source(type, List.of(bodies)));
      Optimiser optimiser = Nests.optimiser(Nests.GPU.withContraction(true), bodies.length);
      byte[] text = optimiser.ptx(new SourceFile(source, List.of("gcc"))).bytes();
      return new String(text, StandardCharsets.US_ASCII);
    }
  }

  private static long count(String code, String opcode) {
    return code.lines().filter(line -> line.strip().startsWith(opcode)).count();
  }

  @Test
  void aTileOfFloatsIsOneRunOfMultiplyAddsAndWideLoads() throws IOException {
    String ptx = ptx("float", TrafficTest.PRODUCT);
    String longest =
        Stream.of(ptx.split("\\bbra\\b|bar\\.sync|:\\s"))
            .max(Comparator.comparingLong(code -> count(code, "fma")))
            .orElseThrow();
    assertThat(count(longest, "fma")).isEqualTo(16 * 64);
    assertThat(count(longest, "ld.shared.v4")).isEqualTo(count(longest, "ld.")).isEqualTo(16 * 4);
    assertThat(longest).doesNotContain("setp");
    assertThat(ptx).contains(".minnctapersm 2");
  }

  @Test
  void aTileOfDoublesIsFetchedBeforeTheArithmeticOnThePreviousOne() throws IOException {
    String ptx = ptx("double", TrafficTest.PRODUCT);
    assertThat(ptx.substring(ptx.lastIndexOf("bar.sync"), ptx.indexOf("fma")))
        .contains("ld.global");
  }

  @ParameterizedTest
  @CsvSource({"float, SM_75", "float, SM_90", "double, SM_75", "double, SM_90"})
  void productsDoNotSpill(String type, Architecture architecture, @TempDir Path folder)
      throws IOException, InterruptedException {
    String ptx = ptx(type, type.equals("float") ? TrafficTest.UPDATE : TrafficTest.FOUR_OPERANDS);
    assertThat(Assembler.assemble(ptx, architecture, folder).report())
        .contains(" 0 bytes stack frame, 0 bytes spill stores");
  }
}
