package dev.polyhedra.cli;

import static dev.polyhedra.cli.Workbench.polyhedra;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.Workbench.Result;
import dev.polyhedra.cli.driver.ScratchCache;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Programs that are built with {@code --jit}, and have Polyhedra itself compile their versions. */
@EnabledOnOs(OS.LINUX)
class JitTest {
  /** Its steps grow ever shorter, and the first calls of a nest cost more than a compile. */
  private static final String HASTY_CLOCK =
      """
      #include <time.h>
      int clock_gettime(clockid_t clock, struct timespec *now) {
        static long calls;
        now->tv_sec = clock == CLOCK_REALTIME ? time(0) : 1000 - 1000 / ++calls;
        now->tv_nsec = 0;
        return 0;
      }
      """;

  private Workbench bench;
  private ScratchCache cache;
  private String expected;

  @BeforeEach
  void setUp(@TempDir Path folder) throws Exception {
    Workbench.require("gcc");
    bench = new Workbench(folder);
    cache = new ScratchCache(folder.resolve("cache"));
    try (InputStream values = JitTest.class.getResourceAsStream("values.c")) {
      Files.copy(values, folder.resolve("values.c"));
    }
    expected = bench.shell("gcc -ffp-contract=off values.c -o plain && ./plain").succeeded().out();
  }

  private String path(String name) {
    return bench.folder().resolve(name).toString();
  }

  private void build(String command, String source, String output) {
    List<String> words = new ArrayList<>(List.of(("cc --jit " + command).split(" ")));
    words.addAll(List.of("-ffp-contract=off", path(source), "-o", path(output)));
    assertThat(polyhedra(words.toArray(String[]::new))).isEqualTo(new Result(0, "", ""));
  }

  /** Runs a program with next to no environment, and returns its trace. */
  private String run(String program) throws IOException, InterruptedException {
    Result result =
        bench.shell("env -i OMP_NUM_THREADS=1 POLYHEDRA_CACHE=cache POLYHEDRA_TRACE=1 " + program);
    assertThat(result.succeeded().out()).isEqualTo(expected);
    return result.err().replace(bench.folder() + "/", "");
  }

  @Test
  void eachKindOfValueGetsAVersionThatLaterRunsFind() throws Exception {
    build("--force gcc -O1 -c", "values.c", "values.o");
    bench
        .shell(
            "gcc values.o -o first && gcc values.o -static -o static && rm values.? && cp first second")
        .succeeded();

    String cold = run("./first");
    String warm = run("./second");

    assertThat(warm.lines().filter(line -> line.contains("specialised")))
        .containsExactly(
            "polyhedra: values.c:7: specialised: m = 3",
            "polyhedra: values.c:12: specialised: by = 2",
            "polyhedra: values.c:17: specialised: lag = 16",
            "polyhedra: values.c:22: specialised: period = 5",
            "polyhedra: values.c:27: specialised: transposed = 1",
            "polyhedra: values.c:33: specialised: n = 6",
            "polyhedra: values.c:44: specialised: s->verbose = 0");
    assertThat(cold.replaceAll("polyhedra jit: .*: compiling: .*\n", "")).isEqualTo(warm);
    assertThat(cache.entries()).hasSize(7);
    assertThat(run("./static")).contains("off, as").doesNotContain("specialised");
  }

  @Test
  void theKeyCoversTheFlagsButNotThePlaceOfTheSource() throws Exception {
    bench.write("other folder/moved.c", "\n" + bench.read("values.c"));
    build("--force --only=step gcc -O0 -Dvalues=1 -Isomewhere", "values.c", "first");
    build("--force --only=step gcc -O0", "other folder/moved.c", "moved");
    build("--force --only=step gcc -O0 -fsanitize=address", "values.c", "checked");

    assertThat(run("./first")).contains("compiling", "values.c:12: specialised");
    assertThat(run("./moved")).contains("moved.c:13: specialised").doesNotContain("compiling");
    assertThat(run("ASAN_OPTIONS=detect_leaks=0 ./checked")).contains("compiling", "specialised");
  }

  @Test
  void checksOfIndirectCallsLetAVersionRun() throws Exception {
    Workbench.require("clang-22");
    String flags = "-O1 -flto -fvisibility=hidden -fsanitize=cfi -Wall -Werror";
    build("--force --only=step clang-22 " + flags, "values.c", "program");

    assertThat(run("./program")).contains("values.c:12: specialised");
  }

  @Test
  void withoutTheCompilerTheGeneralCodeRunsAndTheCacheSaysWhy() throws Exception {
    String compiler = bench.script("my-cc", "exec gcc \"$@\"");
    build("--force --only=step " + compiler + " -O0 -fno-common", "values.c", "program");
    bench.script("my-cc", "echo out of order; exit 1");

    assertThat(run("./program")).contains("compiling").doesNotContain("specialised");
    assertThat(bench.read("cache/jit1/last-failure.txt")).contains("-fno-common", "out of order");
    assertThat(bench.folder().resolve("cache/jit1").toFile().list())
        .containsExactlyInAnyOrder("ledger", "last-failure.txt");
  }

  @Test
  void anotherVersionOfPolyhedraRefusesToCompile() throws Exception {
    bench.write("class-path", System.getProperty("java.class.path"));
    bench.write("order", "0123456789abcdef-0123456789abcdef.so 6\nrecipe");

    bench
        .shell(
            "$JAVA_HOME/bin/java -cp \"$(< class-path)\" dev.polyhedra.codegen.pipeline.file.JitCompile"
                + " older gcc < order")
        .succeeded();

    assertThat(bench.read("last-failure.txt")).contains("another version");
  }

  @Test
  void theOriginalLoopsOfCppAreTimedInALibraryThatIsClosedAgain() throws Exception {
    Workbench.require("clang++-22");
    bench.write("values.cpp", bench.read("values.c").replace("int main", "extern \"C\" int work"));
    bench.write(
        "host.c",
        HASTY_CLOCK
            + """
            #include <dlfcn.h>
            int main(int argc, char **argv) {
              void *library = dlopen("./values.so", RTLD_NOW);
              int (*work)(int, char **) = dlsym(library, "work");
              return work(argc, argv) || dlclose(library);
            }
            """);
    build("--only=stride clang++-22 -O1 -shared -fPIC", "values.cpp", "values.so");
    bench.shell("gcc host.c -rdynamic -ldl -o host").succeeded();

    assertThat(run("./host")).contains("compiling: m = 3").doesNotContain("specialised");
    assertThat(cache.entries()).hasSize(2);
    assertThat(run("./host")).contains("values.cpp:7: specialised: m = 3");
  }

  /** Its first nest has threads in the library itself, and its second in a version. */
  @Test
  void aLibraryThatAChildLoadsWaitsForNoThreadOfTheParent() throws Exception {
    bench.write(
        "waves.c",
        """
        double sin(double), y[1000000];
        __attribute__((noinline)) static void fill(void) {
          for (int i = 0; i < 1000000; i++) y[i] = sin(i);
        }
        __attribute__((noinline)) static void echo(int n, int lag, double *x) {
          for (int i = lag; i < n; i++) x[i] = sin(x[i - lag] + 1);
        }
        void work(int lag) { fill(), echo(1000000, lag, y); }
        """);
    bench.write(
        "host.c",
        """
        #include <dlfcn.h>
        #include <sys/wait.h>
        #include <unistd.h>
        static void work(const char *name) { ((void (*)(int)) dlsym(dlopen(name, RTLD_NOW), "work"))(9000); }
        int main(void) {
          int status = 1;
          work("./waves.so");
          if (fork() == 0) return alarm(60), work("./copy.so"), 0;
          return wait(&status) < 0 || status;
        }
        """);
    build("--force gcc -shared -fPIC -Wl,--no-as-needed -lm", "waves.c", "waves.so");

    Result result =
        bench.shell(
            "cp waves.so copy.so && gcc host.c -ldl -o host"
                + " && OMP_NUM_THREADS=2 POLYHEDRA_CACHE=cache POLYHEDRA_TRACE=1 ./host");

    assertThat(result.succeeded().err().lines())
        .filteredOn(line -> line.endsWith("specialised: lag = 9000"))
        .hasSize(2);
  }

  @Test
  void tryWarmsACacheOfItsOwn() throws Exception {
    Result result =
        polyhedra("try", "--jit", "--force", "--only=step", "--cflags=-O0", path("values.c"));

    assertThat(result.succeeded().out())
        .containsPattern("cold: .* since: [1-9]")
        .contains("identical");
  }
}
