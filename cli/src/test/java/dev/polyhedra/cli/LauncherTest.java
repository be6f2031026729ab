package dev.polyhedra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.Workbench.Result;
import dev.polyhedra.cli.driver.Language;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.Subcommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
  private static final String CALCULATE = "echo 'is_empty({ [i] : 0 < i < 1 })' | polyhedra calc";

  private Workbench bench;

  @BeforeEach
  void checkOut(@TempDir Path folder) throws IOException {
    bench = new Workbench(folder);
    Checkout.createIn(bench);
    bench.script("tools/compiler", "printf '[%s]' \"$@\"; exit 7");
  }

  private Result shell(String line) throws Exception {
    return Checkout.shell(bench, line);
  }

  private long builds() throws IOException {
    return bench.read(Checkout.FOLDER + "/builds").lines().count();
  }

  @Test
  void buildsOnceForCommandsThatStartTogetherAndLeavesTheirStreamsAlone() throws Exception {
    Workbench.require("flock");
    Result result = shell("for i in 1 2 3; do " + CALCULATE + " & done; wait");

    assertThat(result).isEqualTo(new Result(0, "true\n".repeat(3), ""));
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void buildsAgainOnlyAfterAChangeOrAClean() throws Exception {
    String root = "'" + Checkout.FOLDER + "'";
    shell("polyhedra link-flags && cd / && polyhedra link-flags").succeeded();
    assertThat(builds()).isEqualTo(1);

    shell("touch -t 200001010000 " + root + "/codegen/src/main/Source.java; polyhedra link-flags");
    assertThat(builds()).as("a file restored with an old date").isEqualTo(2);

    shell("rm " + root + "/cli/src/main/Source.java; polyhedra link-flags");
    assertThat(builds()).as("a deleted file").isEqualTo(3);

    shell("rm -r " + root + "/target; cd " + root + "/bin; bash polyhedra link-flags").succeeded();
    assertThat(builds()).isEqualTo(4);
  }

  @Test
  void aFailedBuildIsReportedAndTriedAgain() throws Exception {
    Result result = shell("touch '" + Checkout.FOLDER + "/broken'; " + CALCULATE);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("noise from Maven", "the build failed");
    assertThat(shell("rm */broken; " + CALCULATE).out()).isEqualTo("true\n");
  }

  @Test
  void callsThatCompileNothingReadableSkipTheJvm() throws Exception {
    Result result =
        shell(
            """
            polyhedra cc --force --only main --tile-sizes=8 compiler 'a b.o' '' -o x
            polyhedra cc compiler -E a.c
            polyhedra cc compiler -c a.cpp""");

    assertThat(result).isEqualTo(new Result(7, "[a b.o][][-o][x][-E][a.c][-c][a.cpp]", ""));
    assertThat(bench.folder().resolve("jdk/bin/starts")).doesNotExist();
  }

  @Test
  void knowsEveryOptionOfCcAndEverySuffixThatJavaReads() throws Exception {
    StringJoiner options = new StringJoiner(" ");
    for (Option option : Subcommand.CC.options()) {
      if (option != Option.HELP) {
        options.add(option.spelling() + (option.needsValue() ? " value" : ""));
        options.add(option.takesValue() ? option.spelling() + "=value" : "");
      }
    }
    assertThat(shell("JAVA_HOME=/missing polyhedra cc " + options + " -- compiler a.o"))
        .isEqualTo(new Result(7, "[a.o]", ""));

    bench.script("tools/clang", "");
    List<String> suffixes =
        Stream.of(Language.values()).flatMap(language -> language.suffixes().stream()).toList();
    String calls = "for s in %s; do JAVA_HOME=/missing polyhedra cc clang a.$s; done";
    assertThat(shell(calls.formatted(String.join(" ", suffixes))).err().lines())
        .filteredOn(line -> line.contains("cannot find java"))
        .hasSameSizeAs(suffixes);
  }

  @Test
  void compilesTheOriginalIfTheJvmCannotRun() throws Exception {
    bench.script("shim/bin/java", "exit 2");
    for (String sabotage :
        List.of(
            "POLYHEDRA_JAVA_OPTIONS=-Xmx1k",
            "POLYHEDRA_JAVA_OPTIONS=-version",
            "JAVA_HOME=/missing",
            "JAVA_HOME=$PWD/shim")) {
      Result result = shell(sabotage + " polyhedra cc compiler -c a.c");

      assertThat(result.status()).isEqualTo(7);
      assertThat(result.out()).isEqualTo("[-c][a.c]");
      assertThat(result.err()).contains("polyhedra: warning:", "compiling the original");
    }
  }

  @Test
  void takesNoOptionsOrFunctionsFromTheCallersShell() throws Exception {
    bench.write("strict", "set -eu\n");
    Result result =
        shell(
            """
            cd() { echo moved; }; export -f cd
            BASH_ENV=strict env SHELLOPTS=errexit:noclobber polyhedra cc compiler -xc -""");

    assertThat(result).isEqualTo(new Result(7, "[-xc][-]", ""));
  }

  @Test
  void findsAHistoryWhoseNameIsNotAsciiInTheCLocale() throws Exception {
    String name = "$'caf\\303\\251'";
    Result result =
        shell(
            "echo junk > " + name + "; LC_ALL=C POLYHEDRA_HISTORY=" + name + " polyhedra history");

    assertThat(result.err()).contains("is not a Polyhedra history");
  }

  @Test
  void badOptionsOfCcAreBadUsage() throws Exception {
    Result result = shell("polyhedra cc --tile-sizes=0 compiler a.c; polyhedra cc --fast compiler");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("positive whole number", "unknown option '--fast'");
  }
}
