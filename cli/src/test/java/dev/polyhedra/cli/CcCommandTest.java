package dev.polyhedra.cli;

import static dev.polyhedra.cli.Workbench.OUTPUT;
import static dev.polyhedra.cli.Workbench.PROGRAM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.Workbench.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs {@code cc} through the launcher, with real compilers. The distribution's tests add build
 * tools.
 */
class CcCommandTest {
  private Workbench bench;

  @BeforeEach
  void checkOut(@TempDir Path folder) throws IOException {
    Workbench.require("gcc");
    bench = new Workbench(folder);
    Checkout.createIn(bench);
    bench.write("main.c", PROGRAM);
    bench.write("scale.h", "#define SCALE 3\n");
  }

  private Result shell(String line) throws Exception {
    return Checkout.shell(bench, line);
  }

  private void assertRunsOptimised(String program) throws Exception {
    Result run = shell("POLYHEDRA_TRACE=1 " + program).succeeded();
    assertThat(run.out()).isEqualTo(OUTPUT);
    assertThat(run.err()).containsPattern("polyhedra: .*:4: optimised");
  }

  @Test
  void compilingLoadsNoLibrary() throws Exception {
    shell(
            """
            POLYHEDRA_JAVA_OPTIONS=-Xlog:class+load:cc.log polyhedra cc gcc -DSCALE=3 -c main.c &&
            POLYHEDRA_JAVA_OPTIONS=-Xlog:class+load:opt.log polyhedra opt -DSCALE=3 main.c""")
        .succeeded();

    for (String log : new String[] {"cc.log", "opt.log"}) {
      assertThat(bench.read(log))
          .contains("dev.polyhedra.codegen.Optimiser ")
          .doesNotContain("] picocli.", "] com.google.", "] org.sqlite.", "] org.apache.", "] de.");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-22"})
  void warningsAndDependenciesAreThoseOfThePlainBuild(String compiler) throws Exception {
    Workbench.require(compiler);
    String command =
        compiler
            + " -O2 -g -Wall -Wextra -pedantic -Werror -Wno-error=unused-variable -include scale.h"
            + " -MD -MP -MT target -MF main.d -c main.c";
    Result plain = shell(command).succeeded();
    String dependencies = bench.read("main.d");

    assertThat(shell("rm main.[od]; polyhedra cc --force " + command)).isEqualTo(plain);
    assertThat(plain.err()).contains("main.c:9:7: warning: unused variable");
    assertThat(bench.read("main.d")).isEqualTo(dependencies);
    shell(compiler + " main.o -o program && ! grep -q 'main\\.i' main.o").succeeded();
    assertRunsOptimised("./program");
  }

  @Test
  void takesSeveralSourcesAndResponseFilesWithAnyNames() throws Exception {
    bench.write("other/main.c", "int other(void) { return 1; }\n");
    bench.write("flags", "-Wp,-MMD,deps,-DSCALE=3 -x c 'the program.txt'\r\n-x none @more");
    bench.write("more", "other/main.c -flto -O2");

    Result result =
        shell(
            """
            cp main.c 'the program.txt'
            LC_ALL=C polyhedra cc --force gcc @flags -o $'caf\\303\\251' && mv caf* program""");

    assertThat(result).isEqualTo(new Result(0, "", ""));
    assertThat(bench.read("deps")).doesNotContain("polyhedra-");
    assertRunsOptimised("./program");
  }

  /** Each of these gives {@code SCALE} another value if the preprocessed text is compiled as C. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "mpicxx -include character.h",
        "gcc -finput-charset=latin1 -include latin.h",
        "clang-22 -fmacro-prefix-map=file.h=xyz -include file.h",
        "clang-22 -std=c99 -w -include trigraph.h",
        "gcc -DSCALE=1 --include-directory-after . -USCALE -DSCALE=3"
      })
  void aSourceStaysAsItIsIfASecondRunWouldReadItDifferently(String compiler) throws Exception {
    Workbench.require("g++", "clang-22");
    bench.script("tools/mpicxx", "exec g++ \"$@\"");
    bench.write("character.h", "enum { SCALE = 3 * sizeof 'a' };\n");
    bench.write(
        "file.h", "#line 1 \"file.h\"\nenum { SCALE = __builtin_strlen(__builtin_FILE()) };\n");
    bench.write("trigraph.h", "enum { SCALE = sizeof \"?\\\n?=\" - 1 };\n");
    shell("printf 'enum { SCALE = sizeof \"\\351\" };' > latin.h").succeeded();

    assertThat(shell("polyhedra cc --force " + compiler + " main.c && ./a.out").succeeded().out())
        .isEqualTo(OUTPUT);
  }

  @Test
  void bothBuildsRunAtOnce() throws Exception {
    // The user's own run goes on only when the other has started.
    bench.script(
        "tools/patient",
        """
        case $* in
          *cpp-output*) touch started ;;
          *-E*) ;;
          *) timeout 60 sh -c 'until [ -e started ]; do sleep 0.05; done' || exit 9 ;;
        esac
        exec gcc "$@"
        """);

    assertThat(shell("polyhedra cc --force patient -DSCALE=3 main.c -o program"))
        .isEqualTo(new Result(0, "", ""));
    assertRunsOptimised("./program");
  }

  @Test
  void anObjectNamesItsOwnDebugFile() throws Exception {
    shell(
            """
            polyhedra cc --force gcc -DSCALE=3 -g -gsplit-dwarf -c main.c -o part.o &&
            grep -q part.dwo part.o && grep -q polyhedra_kernel part.dwo && gcc part.o""")
        .succeeded();

    assertRunsOptimised("./a.out");
  }

  @Test
  void assemblyOnStandardOutputComesOnce() throws Exception {
    shell("polyhedra cc --force gcc -DSCALE=3 -S main.c -o - > main.s && gcc main.s").succeeded();

    assertRunsOptimised("./a.out");
  }

  @Test
  void aPipeGetsTheOutputOnce() throws Exception {
    shell(
            """
            polyhedra cc --force gcc -DSCALE=3 -S main.c -o /dev/stderr 2>&1 | cat > piped.s &&
            gcc -DSCALE=3 -S main.c && cmp main.s piped.s""")
        .succeeded();
  }

  @Test
  void aProfileGuidedBuildWorks() throws Exception {
    Result result =
        shell(
            """
            polyhedra cc --force gcc -DSCALE=3 -O2 -fprofile-generate main.c && ./a.out &&
            polyhedra cc --force gcc -DSCALE=3 -O2 -fprofile-use main.c""");

    assertThat(result).isEqualTo(new Result(0, OUTPUT, ""));
  }

  @Test
  void standardInputIsHandedOn() throws Exception {
    Result result = shell("polyhedra cc --force gcc -DSCALE=3 -xc - < main.c && ./a.out");

    assertThat(result).isEqualTo(new Result(0, OUTPUT, ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-include missing.h main.c", "-DSCALE=3 main.c -lmissing"})
  void errorsAreTheCompilersOwn(String arguments) throws Exception {
    Result plain = shell("gcc " + arguments);

    assertThat(plain.status()).isEqualTo(1);
    assertThat(shell("polyhedra cc --force gcc " + arguments)).isEqualTo(plain);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-E", "cpp-output"})
  void warnsAndCompilesTheOriginalIfAStepOfItsOwnFails(String step) throws Exception {
    bench.script(
        "tools/picky",
        "[[ $* == *"
            + step
            + "* ]] && { [[ $* == *-E* ]] || rm -f a.out; exit 9; }; exec gcc \"$@\"");

    Result result = shell("polyhedra cc --force picky -DSCALE=3 main.c").succeeded();

    assertThat(result.err()).containsOnlyOnce("polyhedra: warning:");
    assertThat(shell("POLYHEDRA_TRACE=1 ./a.out")).isEqualTo(new Result(0, OUTPUT, ""));
  }

  @Test
  void aStaticLinkGetsTheThreadLibraryOnlyIfItHasOptimisedCode() throws Exception {
    Result result =
        shell(
            """
            gcc -DSCALE=3 -c main.c -o plain.o && polyhedra cc gcc -static plain.o -o plain &&
            polyhedra cc --force gcc -DSCALE=3 -c main.c && polyhedra cc gcc -static main.o &&
            grep -l OMP_NUM_THREADS plain a.out""");

    assertThat(result).isEqualTo(new Result(0, "a.out\n", ""));
    assertRunsOptimised("./a.out");
  }
}
