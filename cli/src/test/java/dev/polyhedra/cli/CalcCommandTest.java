package dev.polyhedra.cli;

import static dev.polyhedra.cli.Workbench.polyhedra;
import static dev.polyhedra.cli.Workbench.polyhedraReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.Workbench.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalcCommandTest {
  private static final String TRUE = "is_empty({ [i] : 0 < 2i < 2 })";
  private static final String FALSE = "is_subset({ [i] : i >= 0 }, { [i] : i > 0 })";

  @TempDir Path folder;

  @Test
  void answersEachLineOfAFileAsWindowsSavesIt() throws IOException {
    String text = "\uFEFF" + TRUE + "\r\n\r\n  # a comment\r\n\t" + FALSE;

    assertThat(polyhedra("calc", new Workbench(folder).write("a b.cases", text)))
        .isEqualTo(new Result(0, "true\nfalse\n", ""));
  }

  @Test
  void aBadLineIsAnErrorWithItsPositionAndTheRestGoOn() {
    String input = "\nis_empty({ [i] : i ? 0 })\nlexmin({ [i] : i < 0 })\n" + TRUE + "\n";

    Result result = polyhedraReading(input, "calc");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEqualTo("error\nerror\ntrue\n");
    assertThat(result.err())
        .startsWith("<stdin>:2:20: ")
        .contains("\n<stdin>:3:1: the optimum is unbounded")
        .hasLineCount(2);
  }

  @Test
  void theBudgetEndsALine() {
    String line = "lexmin([n] -> { [i, j] : 3i + 5j >= n and 7i - 2j >= 1 and 0 <= j <= 2i })";

    Result result = polyhedraReading(line, "calc", "--budget=1", "-");

    assertThat(result.out()).isEqualTo("error\n");
    assertThat(result.err()).startsWith("<stdin>:1:1: no answer within 1 steps");
  }

  @Test
  void aFileThatCannotBeReadIsNamedWithTheCause() throws IOException {
    Path wide = Files.writeString(folder.resolve("wide"), TRUE, StandardCharsets.UTF_16);

    assertThat(polyhedra("calc", wide.toString()))
        .isEqualTo(
            new Result(
                1, "", "polyhedra: " + wide + ": is UTF-16 or not text; save it as UTF-8\n"));
    assertThat(polyhedra("calc", folder + "/missing").err()).contains("missing", "No such file");
  }
}
