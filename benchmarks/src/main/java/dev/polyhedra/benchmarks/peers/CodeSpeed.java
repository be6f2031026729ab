package dev.polyhedra.benchmarks.peers;

import dev.polyhedra.benchmarks.peers.Runner.Failure;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * Times the code of each toolchain. Each program is built twice. Without fused multiply-adds, its
 * output must be gcc's, byte for byte; with the compiler's own choice, as users build, it is timed.
 */
final class CodeSpeed {
  private final Settings settings;
  private final Runner runner;

  CodeSpeed(Settings settings, Runner runner) {
    this.settings = settings;
    this.runner = runner;
  }

  /** Prints the table, and returns whether gcc and Polyhedra got every program right. */
  boolean compare(PrintWriter out) throws IOException, InterruptedException {
    List<Timings> all = new ArrayList<>();
    for (Path program : settings.programs) {
      all.add(measure(program));
    }
    out.println(
        "Seconds (s) and speed-up over gcc (x); threads: %d; best of %d.\n"
            .formatted(settings.threads, settings.runs));
    Timings.table(all, settings.toolchains()).print(out);
    return all.stream()
        .allMatch(t -> t.isQualified(Toolchain.GCC) && t.isQualified(Toolchain.POLYHEDRA));
  }

  private Timings measure(Path program) throws IOException, InterruptedException {
    Timings timings = new Timings(Table.name(program));
    // Round 0 builds and checks. Then the builds take turns, so that a busy spell slows them all.
    for (int round = 0; round <= settings.runs; round++) {
      for (Toolchain toolchain : settings.toolchains()) {
        if (!timings.isQualified(toolchain) || !timings.isQualified(Toolchain.GCC)) {
          continue;
        }
        try {
          if (round > 0) {
            double seconds = time(toolchain);
            timings.add(toolchain, seconds);
            runner.report(program, toolchain + " " + Table.figure(seconds, 4) + " s");
          } else if (check(program, toolchain)) {
            runner.run(settings.build(toolchain, program, List.of(), executable(toolchain)));
          } else {
            timings.disqualify(toolchain, "WRONG");
            runner.report(program, toolchain + " gives another result than gcc");
          }
        } catch (Failure failure) {
          timings.disqualify(toolchain, "FAILED");
          runner.report(program, toolchain + " failed: " + failure.getMessage());
        }
      }
    }
    return timings;
  }

  /** Returns whether the program prints what it printed under gcc, which is checked first. */
  private boolean check(Path program, Toolchain toolchain)
      throws IOException, InterruptedException, Failure {
    runner.report(program, "building and checking with " + toolchain);
    List<String> flags = new ArrayList<>(List.of("-ffp-contract=off"));
    flags.addAll(settings.checkFlags);
    Path executable = runner.file("checked");
    runner.run(settings.build(toolchain, program, flags, executable));
    execute(executable);

    Path expected = runner.file("expected");
    Path result = toolchain == Toolchain.GCC ? expected : runner.file("actual");
    try (Stream<String> lines = runner.output()) {
      Stream<String> results = lines.filter(settings.timeLine.asMatchPredicate().negate());
      Iterable<String> once = results::iterator;
      Files.write(result, once);
    }
    if (Files.size(expected) == 0) {
      throw new Failure("the program prints no result to check; see --check-flags");
    }
    return Files.mismatch(expected, result) < 0;
  }

  /** Returns the seconds that the program reports, or else those of the whole run. */
  private double time(Toolchain toolchain) throws IOException, InterruptedException, Failure {
    double whole = execute(executable(toolchain));
    try (Stream<String> lines = runner.output()) {
      Optional<Matcher> line =
          lines.map(settings.timeLine::matcher).filter(Matcher::matches).findFirst();
      return line.isEmpty() ? whole : Double.parseDouble(line.get().group(1));
    } catch (NumberFormatException e) {
      throw new Failure("the group in --time-line matches no number: " + e.getMessage());
    }
  }

  private double execute(Path executable) throws IOException, InterruptedException, Failure {
    List<String> command = new ArrayList<>(List.of(executable.toString()));
    command.addAll(settings.arguments);
    return runner.run(command);
  }

  private Path executable(Toolchain toolchain) throws IOException {
    return runner.file(toolchain.toString());
  }
}
