package dev.polyhedra.codegen.runtime.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(OS.LINUX)
class TeamTest {
  private static Workbench forks;

  @BeforeAll
  static void build() throws IOException {
    forks = new Workbench();
    String text = CFiles.library("system/linux.c", "system/modes.c");
    String account = CFiles.text("threads/forks.c").replaceAll("#include.*", "");
    Path source =
        forks.write("forks.c", text + CFiles.text("forks-user.c").replace("FORKS", account));
    forks.run("gcc", source, "-O1");
  }

  @AfterAll
  static void cleanUp() throws IOException {
    forks.close();
  }

  @Test
  void everyIterationRunsOnceAndAfterTheLoopsBeforeIt() throws IOException {
    try (Workbench bench = new Workbench()) {
      String text = CFiles.library("threads/shares.c") + CFiles.text("shares-user.c");
      bench.run("gcc", bench.write("shares.c", text), "-O2", "-pthread");
      for (String team : new String[] {"1", "2", "3", "8", "130"}) {
        assertThat(bench.runAgain(Map.of("TEAM", team)).out())
            .as("%s threads", team)
            .isEqualTo("0 wrong, 0 early\n");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1e5, 300000, 8700, 8800", "1e5, 2000000, 30, 300", "1e8, 2000000000, 9000, 9000"})
  void forksMustAlsoRepayTheSpinningBetweenThem(String cycles, int pause, int fewest, int most)
      throws IOException {
    String series = "2 100 " + cycles + " 9000 1 " + pause;
    String count = forks.runAgain(Map.of("CASE", series)).out().split(" ", -1)[0];
    assertThat(Integer.parseInt(count)).isBetween(fewest, most);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "one long call starts threads,          2,  100, 1e8,    1,  1,    1,    1,  2,  3",
    "one short call does not,               2,  100, 1e6,    1,  1,    0,    0,  1,  0",
    "many short calls do,                   2,  100, 1e5, 1000,  1,  700,  800,  2,  3",
    "work for less than two threads never,  2,  1.9, 1e8,   10,  1,    0,    0,  1,  0",
    "a large team takes longer to repay,   64,  100, 1e7,    1,  1,    0,    0,  1,  0",
    "only those work that it repays,       64, 10.5, 1e9,    1,  1,    1,    1, 10, 65",
    "a few do not wake a large team,       64,    7, 1e9,    1,  1,    0,    0,  1,  0",
    "forks that lose become rare,           2,  100, 1e5, 9000, 10,   30,  100,  2,  3",
    "one slow fork is forgiven,             2,  100, 4e6,    2, 999,   2,    2,  2,  3",
    "without an estimate all always fork,   3,    0,   0,   10, 10,   10,   10,  3,  0"
  })
  void aTeamIsNoLargerThanItsWorkRepays(
      String name,
      int most,
      String threads,
      String cycles,
      int calls,
      int slowness,
      int fewestForks,
      int mostForks,
      int size,
      int started)
      throws IOException {
    String series = most + " " + threads + " " + cycles + " " + calls + " " + slowness;
    String[] result = forks.runAgain(Map.of("CASE", series)).out().strip().split(" ");
    assertThat(Integer.parseInt(result[0])).isBetween(fewestForks, mostForks);
    assertThat(result[1] + " of " + result[2]).isEqualTo(size + " of " + started);
  }
}
