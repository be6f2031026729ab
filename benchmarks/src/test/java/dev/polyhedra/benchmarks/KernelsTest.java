package dev.polyhedra.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.driver.CompilerDriver;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KernelsTest {
  static List<Path> kernels() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("kernels"))) {
      return files.filter(file -> file.toString().endsWith(".c")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void isModelledPassesItsGuardAndKeepsItsBits(Path kernel, @TempDir Path folder) throws Exception {
    Tools.require("gcc");
    String program = folder.resolve("program").toString();
    List<String> command =
        List.of("gcc", "-O1", "-ffp-contract=off", kernel.toString(), "-o", program);
    Options options =
        Options.defaults().withForce(true).withOnly(List.of("kernel")).withTileSizes(List.of(8));

    CompilerDriver driver = new CompilerDriver(command, options, false, System.out, System.err);
    driver.compileBothWays(folder.resolve("original"));
    assertThat(driver.nests()).isNotEmpty().allMatch(NestReport::transformed);
    String expected = run(folder.resolve("original").toString(), folder.resolve("trace"));
    assertThat(run(program, folder.resolve("trace"))).isNotEmpty().isEqualTo(expected);
    assertThat(folder.resolve("trace"))
        .content()
        .contains(": optimised")
        .doesNotContain("original");
  }

  private static String run(String program, Path trace) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(program, "small").redirectError(trace.toFile());
    builder.environment().put("POLYHEDRA_TRACE", "1");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isZero();
    return output;
  }
}
