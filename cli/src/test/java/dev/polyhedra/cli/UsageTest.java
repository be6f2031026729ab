package dev.polyhedra.cli;

import static dev.polyhedra.cli.Workbench.polyhedra;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.Workbench.Result;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.Subcommand;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Sizing;
import dev.polyhedra.codegen.machine.Machine;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class UsageTest {
  private static Invocation parse(Subcommand subcommand, String line) {
    return new Invocation(subcommand, List.of(line.split(" ")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          optimise a.c                    | unknown command 'optimise'
          opt                             | missing FILE
          opt a.c b.c                     | unexpected argument 'b.c'
          opt --json a.c                  | unknown option '--json'
          opt --force=yes a.c             | unknown option '--force=yes'
          opt -O2 a.c                     | unknown option '-O2' (the compiler's own flags go in --cflags)
          opt a.c -o                      | -o needs a value: OUT
          opt --only= a.c                 | --only needs the name of a function
          scops --tile-sizes=32,,8 a.c    | --tile-sizes needs a positive whole number, not ''
          scops --tile-sizes=-4 a.c       | --tile-sizes needs a positive whole number, not '-4'
          scops --tile-sizes=4294967297 a | --tile-sizes: 4294967297 is too large
          scops --tile-sizes=2000000 a.c  | a tile size must be between 1 and 1048576, not 2000000
          cc --force                      | missing COMPILER
          try --runs=0 a.c                | --runs needs a positive whole number, not '0'
          try -- a.c                      | missing FILE
          cc --tune=8,0 gcc               | --tune needs a positive whole number, not '0'
          opt --caches=32K a.c            | --caches needs two sizes, as in 32K,1M
          opt --caches=32K,big a.c        | --caches needs sizes such as 32K or 1M, not 'big'
          plot --tune a.c                 | unknown option '--tune'
          history csv --all               | --all goes only with forget
          calc --budget=much              | --budget needs a positive whole number, not 'much'
          """)
  void badUsageIsOneLineAndStatusTwo(String line, String message) {
    Result result = polyhedra(line.split(" "));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).startsWith("polyhedra: " + message + "; see ").hasLineCount(1);
  }

  @ParameterizedTest
  @EnumSource
  void helpNamesEverySubcommandAndOption(Subcommand subcommand) {
    assertThat(polyhedra("--help").succeeded().out()).contains("  " + subcommand.word() + " ");
    String help = polyhedra(subcommand.word(), "--help").succeeded().out();
    subcommand.options().forEach(option -> assertThat(help).contains(option.names()));
  }

  @Test
  void noArgumentsIsBadUsage() {
    assertThat(polyhedra()).isEqualTo(new Result(2, "", polyhedra("--help").out()));
  }

  @Test
  void valuesMayBeJoinedOrApart() {
    Options options =
        OptimiserOptions.of(
            parse(
                Subcommand.OPT,
                "--tile-sizes 4 a.c --only=f,g --tile-sizes=32,8 --only h --force"));

    assertThat(options.tileSizes()).containsExactly(32, 8);
    assertThat(options.only()).containsExactly("f", "g", "h");
    assertThat(options.force()).isTrue();
  }

  @Test
  void tuneTakesAValueOnlyAfterAnEqualsSign() {
    Invocation bare = parse(Subcommand.CC, "--tune gcc a.c");

    assertThat(bare.operands("", 0, 9)).containsExactly("gcc", "a.c");
    assertThat(OptimiserOptions.of(bare).sizing()).isEqualTo(Sizing.TUNED);
    assertThat(OptimiserOptions.of(bare).tileSizeVersions()).isEmpty();
    assertThat(OptimiserOptions.of(parse(Subcommand.CC, "--tune=8,16,8 gcc")).tileSizeVersions())
        .containsExactly(8, 16);
  }

  @Test
  void optionsDescribeAMachine() {
    Machine machine =
        OptimiserOptions.of(parse(Subcommand.OPT, "--caches=48k,2M --cores 24")).machine();

    assertThat(machine.level1Bytes()).isEqualTo(49_152);
    assertThat(machine.level2Bytes()).isEqualTo(2_097_152);
    assertThat(machine.cores()).isEqualTo(24);
  }

  @Test
  void compilerFlagsKeepTheirOrder() {
    Invocation invocation = parse(Subcommand.TRY, "-DN=1 -U N a.c -lz -D N=2 -std=c99 -- -DX y");

    assertThat(String.join(" ", Sources.flags(invocation, "-O3")))
        .isEqualTo("-O3 -D N=1 -U N -D N=2 -std=c99");
    assertThat(Sources.libraries(invocation)).containsExactly("-lz", "-lm");
    assertThat(invocation.programArguments()).containsExactly("-DX", "y");
    assertThat(Sources.flags(parse(Subcommand.TRY, "--cflags=-O1"), "-O3")).containsExactly("-O1");
  }

  @Test
  void theOptionsOfCcEndAtTheCompiler() {
    Invocation invocation = parse(Subcommand.CC, "--only f gcc --help --force -- a.c");

    assertThat(invocation.operands("", 0, 9))
        .containsExactly("gcc", "--help", "--force", "--", "a.c");
    assertThat(invocation.has(Option.FORCE)).isFalse();
  }
}
