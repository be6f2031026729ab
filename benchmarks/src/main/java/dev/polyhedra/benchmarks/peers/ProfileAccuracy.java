package dev.polyhedra.benchmarks.peers;

import static java.util.stream.Collectors.joining;

import dev.polyhedra.benchmarks.peers.Runner.Failure;
import dev.polyhedra.cli.coverage.Input;
import dev.polyhedra.cli.coverage.Program;
import dev.polyhedra.cli.coverage.Reach;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Sets what a profile finds beside what a program measures of itself. The program prints one line:
 * its static, dynamic and extended shares in percent, and its seconds.
 */
final class ProfileAccuracy {
  private final Settings settings;
  private final Runner runner;

  ProfileAccuracy(Settings settings, Runner runner) {
    this.settings = settings;
    this.runner = runner;
  }

  /** Prints the table. */
  void compare(PrintWriter out) throws IOException, InterruptedException, Failure {
    Table table = new Table(List.of("program", "plain", "profiled", "the profile", "overhead %"));
    for (Path program : settings.programs) {
      runner.run(settings.ordinaryBuild(program, runner.file("plain")));
      runner.run(
          settings.behindPolyhedra(
              settings.ordinaryBuild(program, runner.file("profiled")), "--profile"));
      for (String load : settings.loads) {
        runner.report(program, load);
        table.add(measure(program, load));
      }
    }
    out.printf(
        "Static, dynamic and extended shares in percent, over %d runs: as each build measures itself,"
            + " and in the profile. The overhead is between the best wall times.%n%n",
        settings.runs);
    table.print(out);
  }

  private List<String> measure(Path program, String load)
      throws IOException, InterruptedException, Failure {
    Path profile = runner.file("profile.db");
    Files.deleteIfExists(profile);
    Runs plain = new Runs();
    Runs profiled = new Runs();
    for (int round = 0; round < settings.runs; round++) {
      plain.add(run("plain", load, profile), runner.output());
      profiled.add(run("profiled", load, profile), runner.output());
    }
    Program found = new Input("", "", profile).read(InputStream.nullInputStream()).get(0);
    return List.of(
        Table.name(program) + " " + load,
        shares(DoubleStream.of(plain.parts).map(part -> part / plain.seconds)),
        shares(DoubleStream.of(profiled.parts).map(part -> part / profiled.seconds)),
        shares(Reach.CLASSES.stream().mapToDouble(found::share)),
        Table.figure(100 * (profiled.bestWall / plain.bestWall - 1), 1));
  }

  private double run(String build, String load, Path profile)
      throws IOException, InterruptedException, Failure {
    List<String> command = settings.execution(runner.file(build));
    command.addAll(List.of(load.split(" ")));
    return runner.run(command, Map.of("POLYHEDRA_PROFILE", profile.toString()));
  }

  private static String shares(DoubleStream percentages) {
    return percentages.mapToObj(share -> Table.figure(share, 1)).collect(joining(", "));
  }

  /** The sums over the runs of one build, in which each share is weighted by its run's seconds. */
  private static final class Runs {
    final double[] parts = new double[Reach.CLASSES.size()];
    double seconds;
    double bestWall = Double.POSITIVE_INFINITY;

    void add(double wall, List<String> output) throws Failure {
      if (output.isEmpty() || !output.get(0).matches("\\d+\\.\\d+( \\d+\\.\\d+){3}")) {
        throw new Failure("the program does not print three shares and its seconds");
      }
      double[] figures =
          Stream.of(output.get(0).split(" ")).mapToDouble(Double::parseDouble).toArray();
      for (int k = 0; k < parts.length; k++) {
        parts[k] += figures[k] * figures[parts.length];
      }
      seconds += figures[parts.length];
      bestWall = Math.min(bestWall, wall);
    }
  }
}
