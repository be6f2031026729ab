package dev.polyhedra.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.polyhedra.stress.programs.Family;
import dev.polyhedra.stress.run.Dice;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the stress tests share. */
public final class Tools {
  private Tools() {}

  /** Skips the test if a tool is missing, except in CI. */
  public static void require(String tool) {
    boolean found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, tool)));
    assumeTrue(found || System.getenv("CI") != null, tool + " is not installed");
    assertThat(found).as("%s is installed", tool).isTrue();
  }

  static Batch batch(Family family, int count) {
    return new Batch(
        family, IntStream.range(0, count).mapToObj(k -> family.write(new Dice(1, k))).toList());
  }

  /** Options are parted at each {@code " --"}; and there is a run for each of the tile sizes. */
  static Setup setup(Route route, String options, String compiler, String... tileSizes) {
    require("gcc");
    require(compiler.split(" ")[0]);
    require("clang-22");
    Map<String, String> plain =
        route == Route.PTX ? Map.of("POLYHEDRA_DEVICE", "gpu") : Map.of("OMP_NUM_THREADS", "3");
    List<Map<String, String>> sized =
        Arrays.stream(tileSizes)
            .map(sizes -> Map.of("OMP_NUM_THREADS", "3", "POLYHEDRA_TILE_SIZES", sizes))
            .toList();
    String flags = compiler.replace("SANITIZED", String.join(" ", Route.SANITIZERS));
    return new Setup(
        route,
        List.of(options.split(" (?=--)")),
        List.of(flags.split(" ")),
        sized.isEmpty() ? List.of(plain) : sized);
  }

  static List<Integer> inputs(Family family) {
    return IntStream.range(0, family.inputs()).boxed().toList();
  }

  /** Returns what {@code scops} says of each program. */
  static List<String> reports(Batch batch, String... options) throws IOException {
    try (Workshop workshop = new Workshop()) {
      String only = "--only=" + String.join(",", batch.functions());
      String file = workshop.write("whole.c", batch.withHeader());
      List<String> command =
          Stream.concat(Stream.of("scops", only, file), Stream.of(options)).toList();
      List<String> lines = Product.REAL.run(command).lines().toList();
      return IntStream.range(0, batch.programs().size())
          .mapToObj(
              k ->
                  lines.stream().filter(line -> line.matches(".*: in kernel" + k + "(_\\w+)?: .*")))
          .map(own -> own.collect(Collectors.joining("\n")))
          .toList();
    }
  }
}
