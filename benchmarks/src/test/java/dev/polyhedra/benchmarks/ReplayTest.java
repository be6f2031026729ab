package dev.polyhedra.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

class ReplayTest {
  @TempDir Path folder;

  private RunResult replay(String cases) throws IOException, RunnerException {
    System.setProperty("jmh.ignoreLock", "true"); // nothing is measured, so others may run too
    return new Runner(
            new OptionsBuilder()
                .include("Replay")
                .param("cases", Files.writeString(folder.resolve("cases"), cases).toString())
                .forks(0)
                .warmupIterations(0)
                .measurementIterations(1)
                .measurementTime(TimeValue.milliseconds(1))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle();
  }

  @Test
  void reportsTheAverageMillisecondsOfAPass() throws Exception {
    RunResult result = replay("# a comment\n\nis_empty({ [i] : 0 < 2i < 2 })\n");

    assertThat(result.getParams().getMode()).isEqualTo(Mode.AverageTime);
    assertThat(result.getPrimaryResult().getScoreUnit()).isEqualTo("ms/op");
  }

  @Test
  void evaluatesEveryCaseSoOneWithoutAnAnswerFailsThePass() {
    assertThatThrownBy(() -> replay("is_empty({ [i] })\nlexmin({ [i] : i < 0 })\n"))
        .hasStackTraceContaining("UnboundedException");
  }
}
