package dev.polyhedra.benchmarks.peers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.polyhedra.cli.system.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Runs one step of a comparison at a time, with a time limit, and shows the progress. */
final class Runner {
  /** A step that failed or took too long. */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    Failure(String message) {
      super(message);
    }
  }

  static final String THREADS = "OMP_NUM_THREADS";
  static final String SIZES = "POLYHEDRA_TILE_SIZES";
  static final String HISTORY = "POLYHEDRA_HISTORY";

  private final Settings settings;
  private final Scratch scratch;
  private final PrintWriter progress;

  Runner(Settings settings, Scratch scratch, PrintWriter progress) {
    this.settings = settings;
    this.scratch = scratch;
    this.progress = progress;
  }

  Path file(String name) throws IOException {
    return scratch.file(name);
  }

  void report(Path program, String news) {
    int number = settings.programs.indexOf(program) + 1;
    progress.printf(
        "[%d/%d] %s: %s%n", number, settings.programs.size(), Table.name(program), news);
  }

  /** Runs a command that must succeed, and returns the seconds that it took. */
  double run(List<String> command) throws IOException, InterruptedException, Failure {
    return run(command, Map.of());
  }

  /**
   * Runs a command with more variables. Unless they name others, its history and cache are scratch.
   */
  double run(List<String> command, Map<String, String> variables)
      throws IOException, InterruptedException, Failure {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectInput(new File("/dev/null"))
            .redirectOutput(file("out").toFile())
            .redirectError(file("err").toFile());
    builder.environment().put(THREADS, Integer.toString(settings.mostThreads()));
    builder.environment().put(HISTORY, file("history.db").toString());
    builder.environment().put("POLYHEDRA_CACHE", file("cache").toString());
    builder.environment().putAll(variables);
    long start = System.nanoTime();
    Process process = builder.start();
    if (!process.waitFor(settings.timeout, TimeUnit.SECONDS)) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly().waitFor();
      descendants.forEach(ProcessHandle::destroyForcibly);
      throw new Failure("not done after " + settings.timeout + " s");
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != 0) {
      try (Stream<String> lines = Files.lines(file("err"), ISO_8859_1)) {
        String firstLines = String.join("\n", lines.limit(5).toList());
        throw new Failure(("exit status " + process.exitValue() + "\n" + firstLines).strip());
      }
    }
    return seconds;
  }

  /** Builds a program through Polyhedra, with more options, and returns the executable. */
  Path build(Path program, String name, String... options)
      throws IOException, InterruptedException, Failure {
    report(program, "building it " + name);
    run(
        settings.behindPolyhedra(
            settings.build(Toolchain.GCC, program, List.of(), file(name)), options));
    return file(name);
  }

  /** Runs a program, and returns the seconds that it reports, or else those of the whole run. */
  double time(Path executable, Map<String, String> variables)
      throws IOException, InterruptedException, Failure {
    double whole = run(settings.execution(executable), variables);
    try {
      return timeLine(output()).map(line -> Double.valueOf(line.group(1))).orElse(whole);
    } catch (NumberFormatException e) {
      throw new Failure("the group in --time-line matches no number: " + e.getMessage());
    }
  }

  Optional<Matcher> timeLine(List<String> lines) {
    return lines.stream().map(settings.timeLine::matcher).filter(Matcher::matches).findFirst();
  }

  /** Runs a program at some tile sizes, and returns how many of its nests took them. */
  long nestsTaking(String sizes, Path executable)
      throws IOException, InterruptedException, Failure {
    run(settings.execution(executable), Map.of(SIZES, sizes, "POLYHEDRA_TRACE", "1"));
    return output().stream()
        .filter(line -> line.matches("polyhedra tuner: .*: given sizes .*"))
        .count();
  }

  /** Returns the lines of the last command's standard output, then those of its standard error. */
  List<String> output() throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(file("out"), ISO_8859_1));
    lines.addAll(Files.readAllLines(file("err"), ISO_8859_1));
    return lines;
  }
}
