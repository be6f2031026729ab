package dev.polyhedra.codegen.runtime.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Workbench;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The history's C code, used by {@code history-user.c} and read back by the sqlite3 command. */
class HistoryStoreTest {
  private static final String VERDICT =
      "magnitude 10: 8,16 for 32,32, cost 0.25, round 0, settled 0, doubts -1\n";
  private static final String FIRST = "8,16: 1 s for 1e+06, cold 1\n";
  private static final String COUNT = "sqlite3 h.db 'SELECT count(*) FROM measurements'";

  @TempDir private static Path tools;
  @TempDir private Path folder;

  private record Result(String out, String err) {
    /** Returns standard output, after checking that there was no warning. */
    String quiet() {
      assertThat(err).isEmpty();
      return out;
    }

    /** Returns standard output, after checking that there was one warning. */
    String warned(String cause) {
      assertThat(err.lines()).singleElement().asString().startsWith("polyhedra: warning: history");
      assertThat(err).contains(cause);
      return out;
    }
  }

  @BeforeAll
  static void build() throws Exception {
    Workbench.require("gcc");
    Workbench.require("sqlite3");
    String text = Optimiser.runtimeLibrary() + CFiles.text("history-user.c");
    Files.writeString(tools.resolve("user.c"), text, ISO_8859_1);
    String build =
        """
        gcc -c user.c && gcc -rdynamic user.o -o user
        gcc -static user.o -Wl,--allow-multiple-definition -o static-user""";
    assertThat(shell(tools, build).quiet()).isEmpty();
  }

  private static Result shell(Path folder, String script) throws Exception {
    Path out = tools.resolve("out");
    Path err = tools.resolve("err");
    ProcessBuilder builder = new ProcessBuilder("bash", "-ec", script).directory(folder.toFile());
    builder.environment().merge("PATH", tools.toString(), (rest, first) -> first + ":" + rest);
    builder.environment().put("POLYHEDRA_HISTORY", "h.db");
    builder.environment().put("HOME", folder.toString());
    builder.environment().remove("XDG_STATE_HOME");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("%s ends", script).isTrue();
    Result result = new Result(Files.readString(out), Files.readString(err));
    assertThat(process.exitValue()).as("%s: %s", script, result).isZero();
    return result;
  }

  private Result shell(String script) throws Exception {
    return shell(folder, script);
  }

  @Test
  void aLaterRunReadsWhatWasSaved() throws Exception {
    assertThat(shell("user load; ls").quiet()).isEmpty();
    assertThat(shell("user save 2; user load").quiet())
        .isEqualTo("kept\n" + VERDICT + FIRST + "8,16: 2 s for 1e+06, cold 0\n");
    assertThat(shell("ls").quiet()).isEqualTo("h.db\n");
  }

  @Test
  void theFirstVersionIsReadAndExtended() throws Exception {
    Files.copy(Path.of("src/test/resources/history-1.db"), folder.resolve("h.db"));
    assertThat(
            shell("user fingerprint=4be1f00d5a7c9e23 machine=old magnitude=3 load save 1").quiet())
        .isEqualTo(
            """
            magnitude 3: 16 for 32, cost 0.5, round 0, settled 1, doubts 0
            32: 80 s for 100, cold 1
            16: 50 s for 100, cold 0
            kept
            """);
  }

  @Test
  void aNewMagnitudeGetsOnlyTheVerdictOfItsNearestNeighbour() throws Exception {
    shell("user magnitude=4 best=4 save 1 magnitude=12 best=12 save 1 magnitude=20 best=20 save 1");
    assertThat(shell("user magnitude=9 load").quiet()).matches("magnitude 12: 12 for .*\n");
    for (String other : List.of("fingerprint=f", "machine=m", "threads=3", "versions=8,16")) {
      assertThat(shell("user magnitude=12 " + other + " load").quiet()).as(other).isEmpty();
    }
  }

  @Test
  void aLateProcessAddsItsMeasurementsAndUnsettlesNothing() throws Exception {
    assertThat(shell("user settled=1 best=1 save 1 settled=0 best=2 save 1 load").quiet())
        .contains(": 1 for 32,32", "settled 1", "\n1: 1 s", "\n2: 1 s");
    assertThat(shell("user round=1 best=3 save 1 round=0 settled=1 best=4 save 1 load").quiet())
        .endsWith("round 1, settled 0, doubts -1\n3: 1 s for 1e+06, cold 1\n");
  }

  @Test
  void textStaysText() throws Exception {
    String script =
        """
        export POLYHEDRA_HISTORY='file:my é?mode=ro'
        user "file=x'); DROP TABLE problems; --" "machine=%s'?" save 1
        sqlite3 ./file* 'SELECT file, machine FROM problems'""";
    assertThat(shell(script).quiet()).isEqualTo("kept\nx'); DROP TABLE problems; --|%s'?\n");
  }

  @ParameterizedTest
  @CsvSource({
    "POLYHEDRA_HISTORY=$PWD/new/folder/a.db, ./new/folder/a.db",
    "POLYHEDRA_HISTORY=:memory:, ./:memory:",
    "POLYHEDRA_HISTORY= XDG_STATE_HOME=$PWD/state, ./state/polyhedra/history.db",
    "POLYHEDRA_HISTORY= XDG_STATE_HOME=relative, ./.local/state/polyhedra/history.db",
    "POLYHEDRA_HISTORY= XDG_STATE_HOME=, ./.local/state/polyhedra/history.db",
    "POLYHEDRA_HISTORY=off, ''",
    "POLYHEDRA_HISTORY=/dev/null, ''"
  })
  void theEnvironmentChoosesTheFile(String variables, String file) throws Exception {
    assertThat(shell(variables + " user load save 1 > /dev/null; find . -type f").quiet().strip())
        .isEqualTo(file);
    assertThat(shell("find . -mindepth 1 -type d ! -perm 700").quiet()).isEmpty();
  }

  @Test
  void aRelativePathSurvivesChdirAndFork() throws Exception {
    assertThat(shell("mkdir other; user cd other save 1 fork save 2; ls other; " + COUNT).quiet())
        .isEqualTo("kept\nkept\nkept\n5\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          seq 1000 > h.db                                                 | not a database
          echo > h.db                                                     | not a database
          sqlite3 h.db 'CREATE TABLE problems (x)'                        | another kind
          sqlite3 h.db 'PRAGMA journal_mode = WAL; CREATE TABLE t (x)'    | another kind
          sqlite3 h.db 'PRAGMA application_id = 7'                        | another kind
          user save 1; sqlite3 h.db 'PRAGMA user_version = 2'             | newer
          user save 1; sqlite3 h.db 'DROP TABLE measurements'             | no such table
          user save 1; truncate -s 5000 h.db                              | malformed
          user save 1000; printf junk > j; dd if=j of=h.db bs=4096 seek=6 conv=notrunc | malformed
          user save 1; chmod a-w h.db                                     | read-only
          """)
  void aFileThatCannotBeUsedIsLeftAsItIs(String preparation, String cause) throws Exception {
    shell(preparation);
    String before = shell("cksum *").out();
    assertThat(shell("user magnitude=3 load save 1 load save 1").warned(cause))
        .endsWith("not kept\n")
        .doesNotContainPattern("(?m)^kept");
    assertThat(shell("cksum *").out()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "mkdir h.db; user, not a regular file",
    "mkfifo h.db; user, not a regular file",
    "touch f; POLYHEDRA_HISTORY=f/h.db user, unable to open",
    "POLYHEDRA_HISTORY=$(seq -s / 500) user, too long",
    "mkdir gone; cd gone; rmdir ../gone; user, working folder",
    "POLYHEDRA_HISTORY= HOME= user, HOME is set",
    "ulimit -f 1; user, limit on the size",
    "static-user, cannot load SQLite"
  })
  void withoutAPlaceForTheFileThereIsOneWarning(String command, String cause) throws Exception {
    assertThat(shell(command + " load save 1 load save 1").warned(cause))
        .isEqualTo("not kept\nnot kept\n");
  }

  @ParameterizedTest
  @CsvSource({"double close[9], ''", "void unlink(void) {}, ''", "int access, -fsanitize=address"})
  void sqliteDoesNotCallWhatTheProgramNamesLikeASystemCall(String own, String flag)
      throws Exception {
    Files.writeString(folder.resolve("own.c"), own + ";");

    assertThat(
            shell(
                    "gcc "
                        + flag
                        + " own.c "
                        + tools.resolve("user.o")
                        + " -o own; ./own save 1 load; ls h*")
                .quiet())
        .isEqualTo("kept\n" + VERDICT + FIRST + "h.db\n");
  }

  @Test
  void memorySanitizerGetsNoHistoryAndReportsNothing() throws Exception {
    Workbench.require("clang-22");
    shell("clang-22 -fsanitize=memory " + tools.resolve("user.c") + " -o watched; user save 1");

    assertThat(shell("./watched load save 1").warned("cannot load SQLite")).isEqualTo("not kept\n");
  }

  @Test
  void aHistoryInAReadOnlyFolderIsStillRead() throws Exception {
    shell("user save 1; chmod 666 h.db; chmod 555 .");
    assertThat(shell("user drop load").quiet()).isEqualTo(VERDICT + FIRST);
    assertThat(shell("user drop save 1 load; chmod 700 .").warned("readonly"))
        .isEqualTo("not kept\n" + VERDICT + FIRST);
  }

  @Test
  void aLockThatStaysIsWaitedForOnce() throws Exception {
    String holder = "sqlite3 h.db 'BEGIN EXCLUSIVE' '.shell user load load save 1 save 1'; ";
    assertThat(shell("user save 1; " + holder + COUNT).warned("locked"))
        .isEqualTo("kept\nnot kept\nnot kept\n1\n");
  }

  @Test
  void twentyProcessesCreateOneFileAndLoseNothing() throws Exception {
    String script =
        """
        for i in $(seq 20); do
          user load save 3 load magnitude=$i save 2 load save 1 > /dev/null &
        done
        wait
        sqlite3 h.db 'PRAGMA integrity_check; SELECT count(*) FROM problems'
        """;
    assertThat(shell(script + COUNT).quiet()).isEqualTo("ok\n20\n120\n");
  }

  /** The fault strikes at the first write, then at the second, and so on until a save succeeds. */
  @ParameterizedTest
  @CsvSource({"kill, 0", "kill, 100", "full, 0", "full, 100"})
  void aFaultAtAnyWriteLeavesTheFileWhole(String fault, int stored) throws Exception {
    String script =
        """
        touch h.db; ((STORED == 0)) || user save $STORED > /dev/null; cp h.db before
        for ((n = 1; ; n++)); do
          cp before h.db
          [[ $(user $FAULT $n save 200 save 0 2> warnings) == kept* ]] && break
          [[ $FAULT == kill || $(wc -l < warnings) == 1 ]]
          user load > /dev/null
          cmp h.db before
        done
        ((n > 8))
        sqlite3 h.db 'PRAGMA integrity_check'
        """;
    assertThat(shell("FAULT=" + fault + " STORED=" + stored + "\n" + script + COUNT).quiet())
        .isEqualTo("ok\n" + (stored + 200) + "\n");
  }

  @Test
  void aProblemKeepsItsNewestMeasurements() throws Exception {
    String query = "sqlite3 h.db 'SELECT count(*), min(seconds), max(seconds) FROM measurements'";
    assertThat(shell("user save 900 save 2000; " + query).quiet())
        .endsWith("\n1024|977.0|2000.0\n");
  }

  @Test
  void theOldestProblemsMakeRoom() throws Exception {
    String script =
        """
        user best=$(seq -s , 170) $(printf 'magnitude=%d save 1000 ' $(seq 40)) > /dev/null
        sqlite3 h.db 'SELECT min(magnitude) > 20, max(magnitude),
          (SELECT count(*) FROM measurements) = 1000 * count(*) FROM problems'""";
    assertThat(shell(script).quiet()).isEqualTo("1|40|1\n");
    assertThat(Files.size(folder.resolve("h.db"))).isBetween(7L << 20, 9L << 20);
  }
}
