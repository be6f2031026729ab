package dev.polyhedra.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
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

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private RunResult replay(String cases) throws IOException, RunnerException {
    return replayAll(write("cases", cases)).iterator().next();
  }

  private static Collection<RunResult> replayAll(String... files) throws RunnerException {
    System.setProperty("jmh.ignoreLock", "true"); // nothing is measured, so others may run too
    return new Runner(
            new OptionsBuilder()
                .include("Replay")
                .param("cases", files)
                .forks(0)
                .warmupIterations(0)
                .measurementIterations(1)
                .measurementTime(TimeValue.milliseconds(1))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .run();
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

  @Test
  void measuresEachOfSeveralTaskFiles() throws Exception {
    String[] files = {
      write("a.ai", "sink: { S[] -> a[] }\nschedule_map: { S[] -> [0] }"),
      write("b.sc", "domain: { S[0:9] }"),
      write("c.st", "domain: { S[] }")
    };

    assertThat(replayAll(files))
        .extracting(r -> r.getParams().getParam("cases"))
        .containsExactly(files);
  }

  @Test
  void solvesATaskSoOneWithoutAnAnswerFailsThePass() {
    assertThatThrownBy(
            () ->
                replayAll(
                    write(
                        "cycle.sc", "domain: { A[]; B[] }\nvalidity: { A[] -> B[]; B[] -> A[] }")))
        .hasStackTraceContaining("NoScheduleException");
  }
}
