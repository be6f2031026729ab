package dev.polyhedra.codegen.runtime.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.Workbench.Output;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The library behind {@code --jit}, with a made-up clock and a stand-in for the compile. */
@EnabledOnOs(OS.LINUX)
class JitLibraryTest {
  private static final long MILLISECOND = 1_000_000;
  private static final long SECOND = 1000 * MILLISECOND;
  private static final String ONE_DEAR_CALL = calls(1, 6, 2 * SECOND, SECOND);
  private static final String CLEAN_COMPILE = "6 recipe: 4 descriptors";

  /** As it starts, it changes the rounding, as one built with -ffast-math would the flushing. */
  private static final String VERSION =
      """
      #include <fenv.h>
      static int polyhedra_version(void) { return 1; }
      static __attribute__((constructor)) void start(void) { fesetround(FE_DOWNWARD); }
      """;

  @AutoClose private static Workbench bench;
  private static Path library;

  private final Map<String, String> environment = new HashMap<>();
  private Path folder;
  private Path cache;
  private Output last;

  @BeforeAll
  static void build() throws IOException {
    bench = new Workbench();
    Path version = bench.write("version.c", VERSION + Library.endOfVersion());
    library = version.resolveSibling("version.so");
    bench.execute("gcc", "-shared", "-fPIC", version.toString(), "-o", library.toString(), "-lm");

    String text = CFiles.library("jit/jit.c") + CFiles.text("jit-user.c");
    String source = bench.write("user.c", text).toString();
    bench.execute("gcc", "-O1", "-pthread", source, "-o", program().toString(), "-lm", "-ldl");
  }

  private static Path program() {
    return library.resolveSibling("program");
  }

  @BeforeEach
  void setUp(@TempDir Path temporary) {
    folder = temporary;
    cache = folder.resolve("my cache");
    environment.put("POLYHEDRA_CACHE", cache.toString());
    environment.put("FOLDER", folder.toString());
    environment.put("LOG", folder.resolve("log").toString());
    environment.put("LIBRARY", library.toString());
  }

  private static String calls(long count, long value, long general, long special) {
    return "%d calls of n = %d + 0 k, m = 0 k: %d ns or %d"
        .formatted(count, value, general, special);
  }

  /** Returns, for each series of calls, how many a version has done. */
  private List<Long> run(String... steps) throws IOException {
    environment.put("SCRIPT", String.join(";", steps));
    last = bench.runAgain(environment);
    if (Files.isRegularFile(inCache("ledger"))) {
      try (FileChannel ledger = FileChannel.open(inCache("ledger"))) {
        ledger.lock(0, Long.MAX_VALUE, true).release(); // waits for the compiles
      }
    }
    assertThat(last.out()).as("complaints").matches("[0-9\n]*");
    return last.out().lines().map(Long::valueOf).toList();
  }

  private List<String> compiles() throws IOException {
    Path log = folder.resolve("log");
    return Files.exists(log) ? Files.readAllLines(log) : List.of();
  }

  private Path inCache(String name) {
    return cache.resolve("jit1").resolve(name);
  }

  private List<Path> entries() throws IOException {
    try (Stream<Path> files = Files.list(inCache(""))) {
      return files.filter(file -> file.toString().endsWith(".so")).toList();
    }
  }

  private Path warmEntry() throws IOException {
    assertThat(run(ONE_DEAR_CALL)).containsExactly(0L);
    assertThat(run(ONE_DEAR_CALL)).containsExactly(1L);
    return entries().get(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"threads 1", "adopt", "wander"})
  void aCombinationIsCompiledOnceItHasCostEnoughAndTheProgramNoticesNothing(String habit)
      throws IOException {
    String series = calls(800, -6, MILLISECOND, MILLISECOND / 2);
    String pause = calls(1, -6, 60 * MILLISECOND, 0);
    assertThat(run(habit, series, "await")).containsExactly(0L);
    assertThat(compiles()).isEmpty();

    List<Long> done = run(habit, calls(1, -6, SECOND / 4, 0), "await", pause, series, series);

    assertThat(compiles()).containsExactly("-" + CLEAN_COMPILE);
    assertThat(done.get(0)).isZero();
    assertThat(done.get(3)).isEqualTo(800);
    assertThat(last.err()).containsOnlyOnce("polyhedra: nest.c:7: specialised: n = -6\n");
  }

  @ParameterizedTest
  @CsvSource({"30000000, 25, 0", "50000000, 25, 1", "40, 20000000, 0", "60, 20000000, 1"})
  void samplesStandForTheCallsBetweenThem(long count, long nanoseconds, int compiles)
      throws IOException {
    run(calls(count, 6, nanoseconds, nanoseconds));
    assertThat(compiles()).hasSize(compiles);
  }

  @Test
  void shortRunsAddUpAndTrivialOnesLeaveNothing() throws IOException {
    run(calls(100, 6, 100, 100));
    assertThat(cache).doesNotExist();
    for (int k = 0; k < 25; k++) {
      assertThat(compiles()).isEmpty();
      run(calls(1, 6, 40 * MILLISECOND, 0));
    }
    assertThat(compiles()).containsExactly(CLEAN_COMPILE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"threads 1", "adopt"})
  void underForceOnlyTheFirstCombinationIsWaitedForAndItIsNeverDropped(String habit)
      throws IOException {
    assertThat(run(habit, "force", calls(5000, 6, 10, 1000), calls(10, 7, 10, 1)))
        .containsExactly(5000L, 0L);
    assertThat(compiles()).containsExactly(CLEAN_COMPILE);
  }

  @Test
  @EnabledOnOs(architectures = "amd64") // elsewhere no thread may have so little
  void aSmallStackIsEnoughEvenWithTheTrace() throws IOException {
    assertThat(run("stacks of 20 KiB", "force", calls(3, 6, 1, 1), calls(2, 7, SECOND, 1)))
        .containsExactly(3L, 0L);
    assertThat(last.err()).contains("specialised: n = 6", "compiling: n = 7");
  }

  @Test
  void manyProcessesAndThreadsOrderOneCompile() throws IOException {
    assertThat(run("processes 8", "threads 4", ONE_DEAR_CALL, ONE_DEAR_CALL)).hasSize(16);
    assertThat(last.err()).containsOnlyOnce("compiling");
    assertThat(compiles()).containsExactly(CLEAN_COMPILE);
  }

  @Test
  void manyForcedProcessesAllWaitForOneCompile() throws IOException {
    assertThat(run("force", "processes 8", calls(1, 6, 1, 1))).hasSize(8).containsOnly(1L);
    assertThat(compiles()).containsExactly(CLEAN_COMPILE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"threads 1", "force", "adopt", "adopt;force"})
  void withoutJavaTheGeneralCodeRuns(String habit) throws IOException {
    assertThat(run("no Java", habit, calls(5, 6, SECOND, 0))).containsExactly(0L);
    assertThat(last.err()).contains("compiling");
    assertThat(entries()).isEmpty();
  }

  @Test
  void aCompileThatFailsIsTriedAgainEverMoreRarely() throws IOException {
    environment.put("LIBRARY", "missing");
    List<Integer> dates = List.of(0, 59, 60, 900, 1020, 16_000, 17_000, 200_000, 300_000);
    List<Integer> expected = List.of(1, 1, 2, 2, 3, 3, 4, 4, 5);
    for (int k = 0; k < dates.size(); k++) {
      assertThat(run("after " + dates.get(k) + " s", calls(5, 6, SECOND, 0))).containsExactly(0L);
      assertThat(compiles()).as("after %d s", dates.get(k)).hasSize(expected.get(k));
    }
  }

  @ParameterizedTest
  @CsvSource({"100, 0", "100, 1", "5000000, 0", "5000000, 1"})
  void aSlowerVersionIsDroppedAndAFasterOneKept(long nanoseconds, int otherStep)
      throws IOException {
    String series = "4000 calls of n = %d + 0 k, m = " + otherStep + " k: %d ns or %d";
    String slower = series.formatted(6, nanoseconds, nanoseconds * 11 / 10);
    String faster = series.formatted(7, nanoseconds, nanoseconds * 9 / 10);
    run(ONE_DEAR_CALL, calls(1, 7, 2 * SECOND, 0));
    Files.delete(inCache("ledger")); // and with it the times of those calls

    List<Long> done = run(slower, faster, slower, faster);

    assertThat(done.subList(2, 4)).containsExactly(0L, 4000L);
    assertThat(last.err()).containsOnlyOnce("dropped").contains("slower: n = 6");
    assertThat(entries()).hasSize(1);
    assertThat(run(calls(9, 6, SECOND, 0), faster)).containsExactly(0L, 4000L);
    assertThat(compiles()).hasSize(2);
  }

  @Test
  void aTrialGoesOnFromRunToRun() throws IOException {
    for (long expected : new long[] {0, 1, 1, 0, 0, 0}) {
      assertThat(run(calls(1, 6, 2 * SECOND, 3 * SECOND))).containsExactly(expected);
    }
    assertThat(entries()).isEmpty();
    for (long expected : new long[] {0, 1, 1, 1, 1}) {
      assertThat(run(calls(1, 7, 2 * SECOND, SECOND))).containsExactly(expected);
    }
  }

  @Test
  void valuesThatKeepChangingGetFewVersionsUntilTheySettle() throws IOException {
    String changing = "300 calls of n = %d + 1 k, m = 0 k: 2000000000 ns or 1";
    run(changing.formatted(1000));
    run(changing.formatted(2000));
    assertThat(compiles()).hasSize(8);

    String restless = "999 calls of n = 0 + 1 k, m = 0 k: 1000000 ns or 1";
    run("after 90000 s", restless, changing.formatted(3000));
    assertThat(compiles()).hasSize(8);
    run("after 90000 s", restless, calls(40, 5, SECOND, 1));
    assertThat(compiles()).hasSize(9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"empty", "cut", "flipped", "another's", "link", "pipe"})
  void aDamagedEntryIsNeverLoadedButMadeAgain(String damage) throws IOException {
    Path entry = warmEntry();
    byte[] bytes = Files.readAllBytes(entry);
    switch (damage) {
      case "empty" -> Files.write(entry, new byte[0]);
      case "cut" -> Files.write(entry, Arrays.copyOf(bytes, bytes.length / 2));
      case "flipped" -> {
        bytes[bytes.length / 2] ^= 1;
        Files.write(entry, bytes);
      }
      case "another's" -> {
        Files.delete(entry);
        run(calls(1, 7, SECOND, 0));
        Files.move(entries().get(0), entry);
      }
      case "link" -> Files.createSymbolicLink(entry, Files.move(entry, folder.resolve("moved")));
      default -> {
        Files.delete(entry);
        bench.execute("mkfifo", entry.toString());
      }
    }
    assertThat(run(ONE_DEAR_CALL)).containsExactly(0L);
    assertThat(run(ONE_DEAR_CALL)).containsExactly(1L);
  }

  @Test
  void aDamagedLedgerOnlyForgets() throws IOException {
    warmEntry();
    byte[] noise = new byte[(int) Files.size(inCache("ledger"))];
    Arrays.fill(noise, (byte) 0x7f);
    Files.write(inCache("ledger"), noise);

    assertThat(run(ONE_DEAR_CALL, calls(1, 7, SECOND, 0))).containsExactly(1L, 0L);
    assertThat(entries()).hasSize(2);
  }

  @Test
  void aLedgerThatOthersCanWriteIsReplaced() throws IOException {
    warmEntry();
    bench.execute("chmod", "g+w", inCache("ledger").toString());

    run(calls(1, 7, SECOND, 0));

    assertThat(entries()).hasSize(2);
  }

  @Test
  void anEntryThatIsNoLibraryIsNotCompiledAgain() throws IOException {
    environment.put("LIBRARY", Files.writeString(folder.resolve("text"), "no library").toString());
    run(ONE_DEAR_CALL);
    assertThat(run("after 999999 s", calls(9, 6, SECOND, 0))).containsExactly(0L);
    assertThat(last.err()).contains("cannot load").doesNotContain("compiling");
  }

  @ParameterizedTest
  @CsvSource({"g+w, ..", "o+w, ..", "o+w, .", "g+w, entry"})
  void nothingIsLoadedThatOthersCanWrite(String change, String place) throws IOException {
    Path entry = warmEntry();
    bench.execute("chmod", change, (place.equals("entry") ? entry : inCache(place)).toString());
    assertThat(run(calls(1, 6, 1, 1))).containsExactly(0L);
  }

  /** Only root can give a folder away. To any other user, root's own is another's. */
  @Test
  void nothingIsLoadedFromTheCacheOfAnother() throws IOException {
    warmEntry();
    if (Files.getAttribute(folder, "unix:uid").equals(0)) {
      bench.execute("chown", "-R", "4321", cache.toString());
    } else {
      environment.put("POLYHEDRA_CACHE", "/");
    }
    assertThat(run(calls(1, 6, 1, 1))).containsExactly(0L);
    assertThat(last.err()).contains("only this user can write to");
  }

  @Test
  void aLinkToTheCacheIsFollowedButNoneInIt() throws IOException {
    warmEntry();
    Files.createSymbolicLink(cache, Files.move(cache, folder.resolve("real")));
    assertThat(run(calls(1, 6, 1, 1))).containsExactly(1L);
    bench.execute("chmod", "o+w", folder.resolve("real").toString());
    assertThat(run("force", calls(1, 6, 1, 1))).containsExactly(0L);
    assertThat(last.err()).contains("only this user can write to");

    bench.execute("chmod", "o-w", folder.resolve("real").toString());
    Files.createSymbolicLink(inCache(""), Files.move(inCache(""), folder.resolve("elsewhere")));
    assertThat(run(calls(1, 6, 1, 1))).containsExactly(0L);
  }

  @Test
  void aSetUidProgramNeitherLoadsNorCompiles() throws IOException {
    warmEntry();
    bench.execute("chmod", "u+s", program().toString());
    try {
      assertThat(run("force", ONE_DEAR_CALL, calls(1, 7, SECOND, 0))).containsExactly(0L, 0L);
    } finally {
      bench.execute("chmod", "u-s", program().toString());
    }
    assertThat(compiles()).hasSize(1);
  }

  @Test
  void aLimitOnTheSizeOfFilesDoesNotKillTheProgram() throws IOException {
    assertThat(run("limit", ONE_DEAR_CALL, "force", ONE_DEAR_CALL)).containsExactly(0L, 0L);
    assertThat(compiles()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "relative/x, '',      '',   relative/x",
    "'',         /caches, /me,  caches/polyhedra",
    "'',         caches,  /me,  me/.cache/polyhedra",
    "off,        /caches, /me,  ''",
    "'',         '',      '',   ''"
  })
  void theCacheIsWhereTheEnvironmentSaidAtTheStart(
      String chosen, String caches, String home, String expected) throws IOException {
    environment.put("POLYHEDRA_CACHE", chosen);
    environment.put("XDG_CACHE_HOME", caches.startsWith("/") ? folder + caches : caches);
    environment.put("HOME", home.isEmpty() ? "" : folder + home);
    cache = folder.resolve(expected);

    assertThat(run("wander", "force", ONE_DEAR_CALL)).containsExactly(expected.isEmpty() ? 0L : 1L);
    if (expected.isEmpty()) {
      assertThat(folder).isEmptyDirectory();
    } else {
      assertThat(entries()).hasSize(1);
    }
  }
}
