package dev.polyhedra.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.distribution.Site.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The installed {@code cc} under the tools with which people build. */
class RealBuildsTest {
  private static final String CHANGE_HEADER = "echo '#define SCALE 5' > scale.h";

  private Site site;

  @BeforeEach
  void install(@TempDir Path folder) throws Exception {
    site = Site.in(folder);
  }

  @Test
  void aParallelMakeFillsAnArchiveThatPlainGppLinks() throws Exception {
    Site.require("make", "g++");
    String make = "TMPDIR=$PWD/tmp make -s -j8 CC='polyhedra cc --force gcc'";

    assertThat(site.shell("mkdir tmp && " + make + " && rmdir tmp"))
        .isEqualTo(new Result(0, "", ""));
    site.assertPrints(45, "./program");
    assertThat(site.read("kernel.d")).startsWith("kernel.o: kernel.c scale.h\n");
  }

  @ParameterizedTest
  @CsvSource({"Unix Makefiles, make, SHARED", "Ninja, ninja, STATIC"})
  void cmakeTakesItAsALauncher(String generator, String tool, String kind) throws Exception {
    Site.require("cmake", tool);
    site.shell(
            """
            cmake -B build -G '%s' -DKIND=%s -DCMAKE_C_COMPILER=gcc \
              '-DCMAKE_C_COMPILER_LAUNCHER=polyhedra;cc;--force' && cmake --build build -j8"""
                .formatted(generator, kind))
        .succeeded();

    site.assertPrints(45, "build/program");
    assertThat(site.shell("cmake --build build").out()).doesNotContain("Building");
  }

  /** With hard links, an object that is overwritten in place would change the cache. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "polyhedra cc --force ccache gcc",
        "ccache polyhedra cc --force gcc",
        "PATH=$PWD/links:$PATH polyhedra cc --force gcc"
      })
  void ccacheServesTheSecondBuildAndNeverAStaleObject(String compiler) throws Exception {
    Site.require("ccache");
    String cache = "export CCACHE_DIR=$PWD/cache CCACHE_HARDLINK=1\n";
    String link = " -c kernel.c -o kernel.o && gcc main.c kernel.o";
    site.shell("mkdir links && cp $(type -P ccache) . && ln -s ../ccache links/gcc").succeeded();
    site.shell(cache + compiler + link + " && rm kernel.o && ccache -z").succeeded();

    assertThat(site.shell(cache + compiler + link + " && ccache --print-stats").succeeded().out())
        .contains("\ncache_miss\t0\n")
        .containsPattern("_cache_hit\t[1-9]");
    site.assertPrints(45, "./a.out");

    assertThat(site.shell(cache + "ccache gcc" + link + " && POLYHEDRA_TRACE=1 ./a.out"))
        .as("a plain build from the same cache")
        .isEqualTo(new Result(0, "45\n", ""));

    site.shell(cache + CHANGE_HEADER + " && " + compiler + link).succeeded();
    site.assertPrints(49, "./a.out");
  }

  @ParameterizedTest
  @CsvSource({
    "--force,        kernel.c:4: optimised",
    "--force --tune, kernel.c:4: optimised",
    "--force --jit,  kernel.c:4: specialised",
    "--profile,      ''"
  })
  void aPlugInRunsOnThreadsAndIsUnloadedAgainAndAgain(String options, String trace)
      throws Exception {
    Result run =
        site.shell(
            """
            export POLYHEDRA_HISTORY=$PWD/history.db POLYHEDRA_CACHE=$PWD/cache POLYHEDRA_TRACE=1
            polyhedra cc %s gcc -fPIC -c kernel.c && gcc -shared kernel.o -o plugin.so &&
            gcc -pthread host.c -ldl && ./a.out ./plugin.so"""
                .formatted(options));

    assertThat(run.succeeded().out()).isEqualTo("45\n");
    assertThat(run.err()).contains(trace).doesNotContain("warning");
    if (options.equals("--profile")) {
      assertThat(site.shell("polyhedra report *.db").succeeded().out()).contains("kernel.c:4");
    }
  }

  /** A configure script takes any word on standard error for a failure. */
  @Test
  void anUntidyEnvironmentChangesNothing() throws Exception {
    Result result =
        site.shell(
            """
            export TMPDIR=$PWD/missing JAVA_TOOL_OPTIONS=-XX:+UseG1GC DEPENDENCIES_OUTPUT=kernel.d
            polyhedra cc --force gcc -c kernel.c <&- >&- && cat kernel.d && gcc main.c kernel.o""");

    assertThat(result).isEqualTo(new Result(0, "kernel.o: kernel.c scale.h\n", ""));
    site.assertPrints(45, "./a.out");
  }

  @Test
  void theCompilerKeepsItsDescriptorsAndItsStatus() throws Exception {
    Result result =
        site.shell(
            """
            printf '#!/bin/sh\\ncase $* in *-E*) exec gcc "$@"; esac; cat; cat <&3; exit 200' > picky
            chmod +x picky && echo 0 | polyhedra cc ./picky -c main.c 3<<< 3""");

    assertThat(result).isEqualTo(new Result(200, "0\n3\n", ""));
  }

  /** The pipe to {@code cat} stays open for as long as any process of the compile lives. */
  @ParameterizedTest
  @CsvSource({"TERM, 143", "INT, 130"})
  void aSignalEndsTheWholeCompile(String signal, int status) throws Exception {
    Result result =
        site.shell(
            """
            printf '#!/bin/sh\\ncase $* in *-E*) exec gcc "$@"; esac; kill -%s $PPID; exec sleep 999' > slow
            chmod +x slow && mkdir tmp
            TMPDIR=$PWD/tmp env --default-signal polyhedra cc --force ./slow -c kernel.c 2>&1 | cat
            echo ${PIPESTATUS[0]} && rmdir tmp"""
                .formatted(signal));

    assertThat(result.succeeded().out()).isEqualTo(status + "\n");
  }
}
