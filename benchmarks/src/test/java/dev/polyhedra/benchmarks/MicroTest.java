package dev.polyhedra.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

class MicroTest {
  /** Runs each benchmark once, at a small size. That includes the checks in their set-up. */
  private static Collection<RunResult> runOnce(String benchmarks) throws RunnerException {
    System.setProperty("jmh.ignoreLock", "true"); // nothing is measured, so others may run too
    return new Runner(
            new OptionsBuilder()
                .include(benchmarks)
                .param("variables", "4")
                .param("statements", "1")
                .mode(Mode.SingleShotTime)
                .forks(0)
                .warmupIterations(0)
                .measurementIterations(1)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .run();
  }

  @Test
  void theSolversRunAndAgree() throws RunnerException {
    assertThat(runOnce("micro.(Solver|LinearPrograms)")).hasSize(6);
  }

  @Test
  void eachStageRuns() throws Exception {
    Tools.require("cc");
    assertThat(runOnce("micro.Stages")).hasSize(8);
  }
}
