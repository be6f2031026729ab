package dev.polyhedra.benchmarks.peers;

import dev.polyhedra.benchmarks.peers.Runner.Failure;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Times {@code gcc -O2 -c} alone and behind {@code polyhedra cc}, in turns, on the wall clock. */
final class CcTime {
  private final Settings settings;
  private final Runner runner;

  CcTime(Settings settings, Runner runner) {
    this.settings = settings;
    this.runner = runner;
  }

  /** Prints the table. */
  void compare(PrintWriter out) throws IOException, InterruptedException, Failure {
    Table table = new Table(List.of("program", "gcc s", "cc adds s"));
    for (Path program : settings.programs) {
      List<String> plain = settings.ordinaryBuild(program, runner.file("object"));
      plain.add("-c");
      List<String> behind = settings.behindPolyhedra(plain);
      DescriptiveStatistics alone = new DescriptiveStatistics();
      DescriptiveStatistics added = new DescriptiveStatistics();
      runner.report(program, "timing " + settings.runs + " pairs of compiles");
      for (int pair = 0; pair < settings.runs; pair++) {
        double seconds = runner.run(plain);
        alone.addValue(seconds);
        added.addValue(runner.run(behind) - seconds);
      }
      table.add(
          List.of(
              Table.name(program),
              Table.figure(alone.getPercentile(50), 3),
              Table.figure(added.getPercentile(50), 3)));
    }
    out.println("Seconds (s), the medians of " + settings.runs + " pairs.\n");
    table.print(out);
  }
}
