package dev.polyhedra.cli;

import static dev.polyhedra.cli.Workbench.PROGRAM;
import static dev.polyhedra.cli.Workbench.polyhedra;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.Workbench.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TryCommandTest {
  private Workbench bench;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    Workbench.require("cc");
    bench = new Workbench(folder);
  }

  private String program(String body) throws IOException {
    String headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n";
    return bench.write("main.c", headers + "int main(int argc, char **argv) {" + body + "}\n");
  }

  @Test
  void showsWhatWasOptimisedAndTheSpeedUp() throws IOException {
    String source = bench.write("main.c", PROGRAM);

    assertThat(polyhedra("try", "--force", "-DSCALE=3", "--runs=2", source).succeeded().out())
        .contains("main.c:4:3: in kernel: optimised", "identical (6 bytes on standard output)")
        .containsPattern("speed-up: +\\d+\\.\\d\\dx\n");
  }

  @Test
  void theExampleIsOptimisedWithTheDefaults() {
    assertThat(polyhedra("scops", "../examples/matmul.c").out()).contains("in multiply: optimised");
  }

  @Test
  void bothBuildsGetTheSameNameArgumentsAndInput() throws IOException {
    String source = program("puts(argv[0]); return getchar() == 'x' ? atoi(argv[1]) : 1;");

    Result result = polyhedra("try", "--input", bench.write("input", "x"), source, "--", "42");

    assertThat(result.succeeded().out()).contains("identical", "both exit with 42");
  }

  @Test
  void differentOutputFailsAndAProgramThatVariesIsToldApart() throws IOException {
    Result result = polyhedra("try", program("printf(\"%d\", getpid());"));

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .contains("DIFFERENT: standard output differs", "changes from one run to the next")
        .doesNotContain("speed-up");
  }

  @Test
  void aProgramThatCrashesHasNoSpeedUp() throws IOException {
    Result result = polyhedra("try", program("fputs(\"last words\\n\", stderr); abort();"));

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("last words", "the original was killed by signal 6");
  }
}
