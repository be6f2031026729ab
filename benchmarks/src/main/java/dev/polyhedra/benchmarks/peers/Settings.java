package dev.polyhedra.benchmarks.peers;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code bin/benchmark}, and the compiler commands that they stand for. */
final class Settings {
  private static final String SPACES = "\\s+";
  private static final List<String> FAST = List.of("-O3", "-march=native");
  private static final List<String> POLLY =
      List.of(
          "-mllvm", "-polly",
          "-mllvm", "-polly-parallel",
          "-mllvm", "-polly-vectorizer=stripmine",
          "-mllvm", "-polly-invariant-load-hoisting");

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "C programs, one a file.")
  List<Path> programs = new ArrayList<>();

  @Option(names = "--flags", split = SPACES, description = "More flags for every compiler.")
  List<String> flags = new ArrayList<>();

  @Option(names = "--source", paramLabel = "FILE", description = "Link this with each program.")
  List<Path> sources = new ArrayList<>();

  @Option(names = "--arguments", split = SPACES, description = "Arguments for each program.")
  List<String> arguments = new ArrayList<>();

  @Option(names = "--options", split = SPACES, description = "Options for Polyhedra.")
  List<String> options = new ArrayList<>();

  @Option(
      names = "--check-flags",
      paramLabel = "<flags>",
      split = SPACES,
      description = "More flags for the builds whose results are compared.")
  List<String> checkFlags = new ArrayList<>();

  @Option(
      names = "--check-arguments",
      paramLabel = "<arguments>",
      split = SPACES,
      description = "More arguments for the runs whose results are compared.")
  List<String> checkArguments = new ArrayList<>();

  @Option(names = "--no-check", description = "Compare no results.")
  boolean unchecked;

  @Option(
      names = "--time-line",
      paramLabel = "REGEX",
      description = "The line in which a program prints its seconds (default: ${DEFAULT-VALUE}).")
  Pattern timeLine = Pattern.compile("time: (\\S+)");

  @Option(
      names = "--peers",
      split = ",",
      description = "The peers beside gcc (default: clang,polly). With gcc alone: --peers=gcc.")
  List<Toolchain> peers = List.of(Toolchain.CLANG, Toolchain.POLLY);

  @Option(names = "--runs", description = "The best of so many counts (default: ${DEFAULT-VALUE}).")
  int runs = 3;

  @Option(
      names = "--threads",
      split = ",",
      paramLabel = "N",
      description = "OMP_NUM_THREADS; several give a column each (default: 2).")
  List<Integer> threads = List.of(2);

  @Option(names = "--roofline", description = "Also print each program's distance from its roof.")
  boolean roofline;

  @Option(names = "--chart", paramLabel = "FILE", description = "Draw the speed-ups as SVG.")
  @Nullable Path chart;

  @Option(names = "--timeout", description = "Seconds for one step (default: ${DEFAULT-VALUE}).")
  int timeout = 600;

  @Option(names = "--compile-time", description = "Measure the compilers, and not their code.")
  boolean compileTime;

  @Option(names = "--cc-time", description = "Measure what polyhedra cc adds to gcc -O2 -c.")
  boolean ccTime;

  @Option(names = "--profile", description = "Measure the accuracy and the cost of cc --profile.")
  boolean profile;

  @Option(names = "--symbolic", description = "Measure symbolic tile sizes against fixed ones.")
  boolean symbolic;

  @Option(names = "--tuning", description = "Measure tuned tile sizes against a sweep.")
  boolean tuning;

  @Option(names = "--overhead", description = "Measure what a tuner costs once it has settled.")
  boolean overhead;

  @Option(names = "--jit", description = "Measure what specialising at run time gains and costs.")
  boolean jit;

  @Option(
      names = "--after",
      split = ",",
      paramLabel = "RUNS",
      description = "With --tuning: take the sizes after so many runs (default: 15,40).")
  List<Integer> after = List.of(15, 40);

  @Option(
      names = "--sweep",
      description = "With --tuning: the settings to try (default: ${DEFAULT-VALUE}).")
  int sweep = 100;

  @Option(
      names = "--sweep-sizes",
      split = ",",
      paramLabel = "SIZE",
      description = "With --tuning: the sizes to try (default: the powers of 2 from 4 to 2048).")
  List<Integer> sweepSizes = List.of(4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048);

  @Option(
      names = "--finalists",
      description = "With --tuning: the sweep's best to time again (default: ${DEFAULT-VALUE}).")
  int finalists = 3;

  @Option(
      names = "--calls",
      description = "With --overhead: the calls in a long run (default: ${DEFAULT-VALUE}).")
  int calls = 1_000_000;

  @Option(
      names = "--processes",
      description = "With --overhead: the runs of one call (default: ${DEFAULT-VALUE}).")
  int processes = 200;

  @Option(
      names = "--loads",
      split = ",",
      paramLabel = "ARGUMENTS",
      description = "With --profile: the arguments for each row (default: five for phases.c).")
  List<String> loads =
      List.of("50000 1200 1", "1000 600 100", "100 6 100000", "16 4 1000000", "4 10 3000000");

  @Option(names = "--gcc", description = "The command (default: ${DEFAULT-VALUE}).")
  String gcc = "gcc";

  @Option(names = "--clang", description = "The command (default: ${DEFAULT-VALUE}).")
  String clang = "clang-22";

  @Option(names = "--polyhedra", description = "The command (default: this checkout's).")
  String polyhedra = System.getProperty("polyhedra.command", "polyhedra");

  /** Returns gcc, the chosen peers and Polyhedra, in that order. */
  List<Toolchain> toolchains() {
    List<Toolchain> toolchains = new ArrayList<>(List.of(Toolchain.values()));
    toolchains.removeIf(t -> t != Toolchain.GCC && t != Toolchain.POLYHEDRA && !peers.contains(t));
    return toolchains;
  }

  int mostThreads() {
    return Collections.max(threads);
  }

  /** Returns what is timed: each of the {@link #toolchains}, on few threads and then on more. */
  List<Column> columns() {
    Set<Integer> counts = new TreeSet<>(threads);
    List<Column> columns = new ArrayList<>();
    for (Toolchain toolchain : toolchains()) {
      boolean hasSeveral = toolchain.usesThreads() && counts.size() > 1;
      for (int count : hasSeveral ? counts : Set.of(mostThreads())) {
        columns.add(new Column(toolchain, count, toolchain + (hasSeveral ? "/" + count : "")));
      }
    }
    return columns;
  }

  /** Returns the command that builds {@code program} as {@code executable}. */
  List<String> build(Toolchain toolchain, Path program, List<String> moreFlags, Path executable) {
    List<String> command = compiler(toolchain);
    command.add(program.toString());
    sources.forEach(source -> command.add(source.toString()));
    command.addAll(flags);
    command.addAll(moreFlags);
    command.addAll(List.of("-o", executable.toString(), "-lm"));
    if (toolchain == Toolchain.POLLY) {
      command.add("-lgomp");
    }
    return command;
  }

  /** Returns the command of a build that does not aim at the last bit of speed. */
  List<String> ordinaryBuild(Path program, Path output) {
    List<String> command = new ArrayList<>(List.of(gcc, "-O2"));
    command.addAll(flags);
    command.addAll(List.of(program.toString(), "-o", output.toString()));
    return command;
  }

  /** Returns a compiler's command with {@code polyhedra cc} before it. */
  List<String> behindPolyhedra(List<String> compile, String... moreOptions) {
    List<String> command = new ArrayList<>(List.of(polyhedra, "cc"));
    command.addAll(List.of(moreOptions));
    command.addAll(options);
    command.addAll(compile);
    return command;
  }

  /** Returns the command that runs a built program. */
  List<String> execution(Path executable) {
    List<String> command = new ArrayList<>(List.of(executable.toString()));
    command.addAll(arguments);
    return command;
  }

  /** Returns the command that compiles {@code program} alone, or for Polyhedra rewrites it. */
  List<String> compile(Toolchain toolchain, Path program, Path output) {
    List<String> command;
    if (toolchain == Toolchain.POLYHEDRA) {
      command = new ArrayList<>(List.of(polyhedra, "opt", "--cflags=" + String.join(" ", flags)));
      command.addAll(options);
    } else {
      command = compiler(toolchain);
      command.addAll(flags);
      command.add("-c");
    }
    command.addAll(List.of(program.toString(), "-o", output.toString()));
    return command;
  }

  private List<String> compiler(Toolchain toolchain) {
    List<String> command = new ArrayList<>();
    command.add(toolchain == Toolchain.CLANG || toolchain == Toolchain.POLLY ? clang : gcc);
    command.addAll(FAST);
    if (toolchain == Toolchain.POLLY) {
      command.addAll(POLLY);
    }
    return toolchain == Toolchain.POLYHEDRA ? behindPolyhedra(command) : command;
  }
}
