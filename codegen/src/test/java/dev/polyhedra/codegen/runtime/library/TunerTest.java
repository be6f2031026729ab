package dev.polyhedra.codegen.runtime.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.Workbench.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tuner's library, under the made-up clock of {@code tuner-user.c}, which explains scripts. */
class TunerTest {
  private static final String MODEL = "32,64/16,8";
  private static final String BEST = "16,256/8,8";

  @AutoClose private static Workbench bench;
  private Path history;

  @BeforeAll
  static void build() throws IOException {
    Workbench.require("sqlite3"); // whose library the history needs
    bench = new Workbench();
    String threads =
        """
        static int team_size = 1;
        #define POLYHEDRA_FORKS
        #define polyhedra_team_size() team_size
        """;
    String text = threads + Optimiser.runtimeLibrary() + CFiles.text("tuner-user.c");
    String checks = "-fsanitize=undefined,float-cast-overflow,float-divide-by-zero";
    bench.run(
        "gcc", bench.write("user.c", text), checks, "-fno-sanitize-recover", "-pthread", "-lm");
  }

  @BeforeEach
  void startAfresh(@TempDir Path folder) {
    history = folder.resolve("history.db");
  }

  private Output run(String script) throws IOException {
    Output output =
        bench.runAgain(Map.of("SCRIPT", script, "POLYHEDRA_HISTORY", history.toString()));
    assertThat(output.err().lines()).allMatch(line -> line.startsWith("polyhedra tuner: nest.c:7"));
    return output;
  }

  private List<String> lines(String script) throws IOException {
    return run(script).out().lines().toList();
  }

  private void runUntilSettled(String script) throws IOException {
    for (int runs = 1; !run(script).err().contains("settled on"); runs++) {
      assertThat(runs).isLessThan(40);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1e7", "1e5"})
  void learnsWithinOneRunAndTheNextStartsThere(String work) throws IOException {
    Output output = run("work " + work + " calls 1 calls 200");

    assertThat(output.out().lines()).containsExactly(MODEL, BEST);
    assertThat(output.err()).contains("tried " + MODEL).containsOnlyOnce("settled on " + BEST);
    assertThat(lines("work " + work + " calls 1")).containsExactly(BEST);
  }

  @Test
  void learnsAcrossRunsAndThenLeavesTheHistoryAlone() throws IOException {
    runUntilSettled("calls 1");
    byte[] before = Files.readAllBytes(history);

    assertThat(lines("slow 1.3 calls 1 slow 1 calls 500")).containsExactly(BEST, BEST);
    assertThat(history).hasBinaryContent(before);
  }

  @Test
  void onceSettledItTimesFewCalls() throws IOException {
    List<String> lines = lines("work 100 calls 200 readings calls 1000000 readings");

    assertThat(Long.valueOf(lines.get(3))).isBetween(1_000L, 3_000L);
  }

  @Test
  void noticesAStaleChoiceWithinARun() throws IOException {
    Output output = run("calls 100 best 128 64 slow 2 calls 100");

    assertThat(output.out().lines()).containsExactly(BEST, "128,64/64,8");
    assertThat(output.err()).containsOnlyOnce("searches again");
  }

  @ParameterizedTest
  @ValueSource(strings = {"slow 2", "slow 0.5"})
  void noticesAStaleChoiceAcrossRunsButNotAPassingDisturbance(String change) throws IOException {
    run("calls 100");
    for (String speed : List.of(change, change, change, "slow 1", change, change, change)) {
      assertThat(run(speed + " calls 1").err()).doesNotContain("searches again");
    }

    assertThat(run(change + " calls 1").err()).contains("searches again, from " + BEST);
    assertThat(lines("stored calls 1 calls 1")).containsExactly("round 1: 0", BEST, MODEL);
  }

  @Test
  void aNewMagnitudeStartsFromItsNeighboursBestAndFindsItsOwn() throws IOException {
    run("calls 100");

    assertThat(lines("work 1e9 best 64 256 calls 1 calls 100 work 1e7 calls 1"))
        .containsExactly(BEST, "64,256/32,8", BEST);
  }

  @Test
  void afterFourProblemsTheSettledOnesNeedNoFile() throws IOException {
    run("calls 100 work 1e8 best 64 32 calls 100 threads 2 best 128 64 calls 100");
    String four = "work 1e1 calls 1 work 1e2 calls 1 work 1e3 calls 1 work 1e4 calls 1 erase";
    String settled = " work 1e7 calls 1 work 1e8 calls 1 threads 2 calls 1";

    assertThat(lines(four + settled + " threads 3 calls 1"))
        .endsWith(BEST, "64,32/32,8", "128,64/64,8", MODEL);
  }

  @Test
  void eachThreadCountHasItsOwnSizes() throws IOException {
    assertThat(lines("calls 100 threads 4 best 64 32 calls 100 threads 1 best 16 256 calls 10"))
        .containsExactly(BEST, "64,32/32,8", BEST);
    assertThat(lines("threads 4 calls 1 threads 2 calls 1")).containsExactly("64,32/32,8", MODEL);
  }

  @Test
  void stopsAtTheFirstSizeThatCoversTheLoop() throws IOException {
    assertThat(lines("best 16 100000 calls 100")).containsExactly("16,1024/8,8");
  }

  @Test
  void triesEveryVersionAndNothingElse() throws IOException {
    run("calls 100");
    String trace = run("versions best 64 64 calls 100").err();

    assertThat(trace.lines().map(line -> line.replaceAll(".*: | \\(.*", "")).distinct())
        .containsExactlyInAnyOrder(
            "tried 8,8/8,8", "tried 16,16/16,16", "tried 64,64/64,64", "settled on 64,64/64,64");
  }

  @Test
  void givenSizesAreNeitherTunedNorRecorded() throws IOException {
    Map<String, String> given = Map.of("SCRIPT", "calls 9 readings", "POLYHEDRA_TILE_SIZES", "7,3");

    assertThat(bench.runAgain(given).out()).isEqualTo("7,3/7,3\n0\n");
  }

  @Test
  void takesAnyAmountOfWork() throws IOException {
    assertThat(lines("slow 0 work 0 calls 300 work 1e300 calls 300")).hasSize(2);
  }

  @Test
  void aKilledRunKeepsWhatItLearntEarlier() throws IOException {
    run("work 2e8 calls 10 vanish");

    assertThat(lines("work 2e8 stored").get(0)).matches("round 0: ([89]|10)");
  }

  @Test
  void twentyProcessesLoseNoSample() throws IOException {
    assertThat(lines("fork 20 calls 1 join stored")).hasSize(21).endsWith("round 0: 20");
  }

  @Test
  void aChildRecordsItsOwnSamplesAndNotItsParents() throws IOException {
    assertThat(lines("calls 3 fork 1 join fork 1 calls 2 join stored")).endsWith("round 0: 2");
    assertThat(lines("stored")).containsExactly("round 0: 5");
  }

  @Test
  void aChildThatInheritsTheLockRunsUntuned() throws IOException {
    assertThat(lines("calls 3 hold fork 1 calls 1000 join stored vanish"))
        .endsWith(MODEL, "round 0: 0");
  }

  @Test
  void threadsShareTheSearchAndMayOutliveForkAndExit() throws IOException {
    String trace = run("crowd fork 5 calls 100 join").err();

    assertThat(trace).contains("settled on " + BEST);
    assertThat(run("work 1e4 calls 1").err()).contains("has settled on " + BEST);
  }
}
