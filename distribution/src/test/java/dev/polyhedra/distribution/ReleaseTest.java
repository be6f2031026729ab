package dev.polyhedra.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.Subcommand;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.distribution.Site.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive as a user unpacks it. */
class ReleaseTest {
  private static final String VERSION = Site.NAME.replaceFirst("-", " ") + "\n";
  private static final String LISTED_PACKAGES =
      "(dev/polyhedra|org/(apache/commons/math3|jspecify|sqlite)|com/google/(errorprone|gson)|de/siegmar/fastcsv|picocli)/";

  private Site site;

  @BeforeEach
  void install(@TempDir Path folder) throws Exception {
    site = Site.in(folder);
  }

  @Test
  void firstCommandsLeaveOnePrivateArchiveFromWhichLaterOnesStart() throws Exception {
    assertThat(Site.firstUse()).isEqualTo(new Result(0, VERSION.repeat(3), ""));
    assertThat(site.shell("cd ~/.cache/polyhedra/start-up && stat -c %a . && ls").out())
        .matches("700\n\\d+\\.jsa\n\\d+\\.link\nlock\n");

    site.shell("POLYHEDRA_JAVA_OPTIONS=-Xlog:class+load:log polyhedra cc gcc -c main.c")
        .succeeded();
    assertThat(site.read("log").lines().filter(line -> line.contains("] dev.polyhedra.")))
        .isNotEmpty()
        .allMatch(line -> line.contains("source: shared objects file"));
  }

  @Test
  void itRunsWithoutAHomeAndAddsNothingToItsFolder() throws Exception {
    Result result =
        site.shell(
            """
            (unset HOME; polyhedra --version)
            HOME=$PWD/missing polyhedra --version
            XDG_CACHE_HOME=$PWD/main.c polyhedra --version
            [[ ! -e missing ]] && find "$RELEASE" -type f -newer "$SHARED/tools"
            """);

    assertThat(result).isEqualTo(new Result(0, VERSION.repeat(3), ""));
  }

  @Test
  void triesAProgramThatIncludesTheHeader() throws Exception {
    Result result =
        site.shell("polyhedra try --force --cflags='-include polyhedra.h' main.c kernel.c");

    assertThat(result.succeeded().out()).contains("1 of 1 loop nest optimised", "identical");
    assertThat(site.shell("cat \"$RELEASE/include/polyhedra.h\"").out())
        .isEqualTo(Optimiser.header());
  }

  @Test
  void theManPageHasEverySubcommandAndOption() throws Exception {
    Site.require("man");
    Result page = site.shell("MANWIDTH=200 man --warnings -M \"$RELEASE/share/man\" polyhedra");

    assertThat(page.succeeded().err()).isEmpty();
    for (Subcommand subcommand : Subcommand.values()) {
      assertThat(page.out()).contains(subcommand.synopsis(), subcommand.summary());
    }
    for (Option option : Option.values()) {
      assertThat(page.out()).contains(option.synopses()).contains(option.description());
    }
  }

  @Test
  void bashCompletesSubcommandsOptionsAndValues() throws Exception {
    Result result =
        site.shell(
            """
            source "$RELEASE/share/bash-completion/completions/polyhedra"
            offer() {
              COMP_WORDS=(polyhedra "$@") COMP_CWORD=$# COMP_LINE="polyhedra $*"
              _complete_polyhedra
              echo "${COMPREPLY[@]}"
            }
            offer sc; offer cc --pro; offer opt --backend p; offer isl sch; offer opt ker
            offer opt --backend = p; offer opt --backend=p
            compopt() { echo "file names are turned off"; }; offer opt -o ker""");

    assertThat(result.out().lines())
        .containsExactly("scops", "--profile", "ptx", "schedule", "", "ptx", "--backend=ptx", "");
  }

  @Test
  void everyBundledLibraryIsListedAndKeepsItsNotices() throws Exception {
    String texts = site.shell("find \"$RELEASE/third-party\" -type f -exec cat {} +").out();
    Path list = Path.of("src/assembly/libraries.md");

    assertThat(texts).contains(Files.readString(list), "Apache Software Foundation", "MIT License");
    try (ZipFile jar = new ZipFile("../cli/target/polyhedra.jar")) {
      assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
          .allMatch(Pattern.compile(LISTED_PACKAGES).asPredicate(), "listed in " + list);
    }
  }
}
