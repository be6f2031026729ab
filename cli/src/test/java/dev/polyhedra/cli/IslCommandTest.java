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

class IslCommandTest {
  private static final String DOWNWARDS =
      "# OPTIONS: --any\ndomain: { S[i] : 0 <= i <= 9 }\nvalidity:\n\t{ S[i] -> S[i - 1] }\n";

  @TempDir Path folder;

  @Test
  void loopsReadsTheTreeThatScheduleWrites() {
    Result tree = polyhedraReading(DOWNWARDS, "isl", "schedule", "-");

    assertThat(tree.out()).contains("schedule: \"[{ S[i] -> [(-i)] }]\"");
    assertThat(polyhedraReading(tree.out(), "isl", "loops", "-").out()).contains("for (", "S(-");
  }

  @Test
  void flowPrintsFourRelations() {
    String task = "sink: { S[] -> a[] }\nschedule_map: { S[] -> [0] }\n";

    assertThat(polyhedraReading(task, "isl", "flow", "-").out())
        .hasLineCount(4)
        .endsWith("may_no_source: \"{ S[] -> a[] }\"\n");
  }

  @Test
  void aFileAsWindowsSavesItGivesTheSameAnswer() throws IOException {
    String file = new Workbench(folder).write("a b.sc", "\uFEFF" + DOWNWARDS.replace("\n", "\r\n"));

    assertThat(polyhedra("isl", "schedule", file))
        .isEqualTo(polyhedraReading(DOWNWARDS, "isl", "schedule", "-"));
  }

  @Test
  void aFaultInASetHasItsLineAndColumnInTheFile() {
    Result result = polyhedraReading("\ndomain: { S[i] :\n  i < n }\n", "isl", "schedule", "-");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).startsWith("<stdin>:3:7: ").hasLineCount(1);
  }

  @Test
  void aTaskWithoutAnAnswerSaysWhy() {
    String cycle = "domain: { A[]; B[] }\nvalidity: { A[] -> B[]; B[] -> A[] }";

    assertThat(polyhedraReading(cycle, "isl", "schedule", "-"))
        .isEqualTo(new Result(1, "", "<stdin>: found no valid order for A, B\n"));
    assertThat(polyhedraReading(DOWNWARDS, "isl", "schedule", "--budget=1", "-").err())
        .startsWith("<stdin>: no answer within 1 steps");
  }

  @Test
  void aFileThatCannotBeReadIsNamedWithTheCause() throws IOException {
    Path wide = Files.writeString(folder.resolve("wide"), DOWNWARDS, StandardCharsets.UTF_16);

    assertThat(polyhedra("isl", "schedule", wide.toString()).err()).contains("wide: is UTF-16");
    assertThat(polyhedra("isl", "flow", folder + "/none").err()).contains("none", "No such file");
  }

  @Test
  void theKindOfTaskAndTheFileMustBeGiven() {
    assertThat(polyhedra("isl", "a.sc").status()).isEqualTo(2);
    assertThat(polyhedra("isl", "a.sc").err()).contains("flow, schedule or loops, not 'a.sc'");
    assertThat(polyhedra("isl", "flow").err()).contains("missing FILE");
  }
}
