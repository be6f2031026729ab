package dev.polyhedra.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.benchmarks.Tools;
import dev.polyhedra.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Polyhedra itself builds the programs here, but they report made-up times. */
class TileBenchmarksTest {
  private static final String NEST =
      "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i][j] += 1;";

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();

  @BeforeEach
  void writeLauncher() throws Exception {
    Tools.require("gcc", "sqlite3");
    String script =
        "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' %s \"$@\"\n"
            .formatted(
                System.getProperty("java.home"),
                System.getProperty("java.class.path"),
                Main.class.getName());
    assertThat(Files.writeString(folder.resolve("polyhedra"), script).toFile().setExecutable(true))
        .isTrue();
  }

  /** The expression for the time may look at the sizes that the program is given. */
  private String program(String name, String nest, String time) throws IOException {
    String text =
        """
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        double a[40][40];
        void kernel(int n) { %s }
        int main(void) {
          const char *sizes = getenv("POLYHEDRA_TILE_SIZES");
          kernel(40);
          printf("time: %%d\\n", %s);
        }
        """;
    return Files.writeString(folder.resolve(name), text.formatted(nest, time)).toString();
  }

  private String benchmark(String... arguments) {
    List<String> all = new ArrayList<>(List.of("--polyhedra=" + folder + "/polyhedra"));
    all.addAll(List.of("--runs=1", "--threads=1", "--options=--force --tile-sizes=16"));
    all.addAll(List.of(arguments));
    StringWriter err = new StringWriter();
    int status =
        Comparison.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(all.toArray(String[]::new));
    assertThat(status).as(err.toString()).isZero();
    return out.toString().replaceAll(" +", " ");
  }

  @Test
  void setsAProfileBesideWhatTheProgramSays() throws IOException {
    String text =
        "int puts(const char *); int main(void) { for (volatile int k = 0; k < 9; k++) {} puts(\"1.0 2.0 4.0 0.5\"); }";
    Path program = Files.writeString(folder.resolve("says.c"), text);

    assertThat(benchmark("--profile", "--loads=7 8", program.toString()))
        .containsPattern("says 7 8( +\\| +1.0, 2.0, 4.0){2} +\\| +0.0, 0.0, 0.0 ");
  }

  @Test
  void aProgramThatGetsNoVersionHasNoBreakEven() throws IOException {
    String time = "strstr(getenv(\"POLYHEDRA_CACHE\"), \"cache-0\") ? 2 : 4";

    assertThat(benchmark("--jit", program("flat.c", "", time)))
        .contains("| flat | 2.0000 | 4.0000 | 2.0000 | 0 | - | - | 0.500 | 1.000 |");
  }

  @Test
  void setsSymbolicSizesBesideFixedOnes() throws IOException {
    String tiled = program("tiled.c", NEST, "BUILT");
    String script = Files.readString(folder.resolve("polyhedra"));
    String flag = "[ $2 = --parametric ] && d=5 || d=4\nexec";
    Files.writeString(
        folder.resolve("polyhedra"), script.replace("exec", flag).strip() + " -DBUILT=$d\n");

    assertThat(benchmark("--symbolic", tiled, program("plain.c", "", "1")))
        .contains("| tiled | 4.0000 | 5.0000 | 0.800 |", "| plain | not tiled |")
        .contains("| geometric mean | | | 0.800 |");
  }

  @Test
  void setsTheTunersSizesBesideTheSweepsTheModelsAndThirtyTwo() throws IOException {
    String time = "strstr(sizes, \"=8,64\") ? 2 : strstr(sizes, \"=16,16\") ? 3 : 6";

    // After one run, the best that the tuner knows is what it started from.
    assertThat(
            benchmark(
                "--tuning",
                "--after=1",
                "--sweep=8",
                "--sweep-sizes=8,64",
                program("p.c", NEST, time)))
        .contains("| p | 2.000000 | 1.500 | 2.000 | 1.000 |", "| p | 16,16 | 8,64 | 16,16 |");
  }

  @Test
  void reportsTheOverheadOfACallAndOfAProcess() {
    assertThat(benchmark("--overhead", "--calls=2000", "--processes=2", "overhead/tiny-product.c"))
        .containsPattern("tiny-product \\| [\\d.]+ \\| -?[\\d.]+ \\| [\\d.]+ \\| -?[\\d.]+ \\|");
  }
}
