package dev.polyhedra.benchmarks.peers;

import dev.polyhedra.benchmarks.peers.Runner.Failure;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times {@code polyhedra opt}, each run in a cold JVM, beside what Polly adds to clang. */
final class CompileTime {
  private static final List<Toolchain> MEASURED =
      List.of(Toolchain.CLANG, Toolchain.POLLY, Toolchain.POLYHEDRA);

  /** The best time and the worst memory of a command. */
  private record Cost(double seconds, double megabytes) {
    Cost repeated(Cost other) {
      return new Cost(Math.min(seconds, other.seconds), Math.max(megabytes, other.megabytes));
    }

    Cost followedBy(Cost other) {
      return new Cost(seconds + other.seconds, Math.max(megabytes, other.megabytes));
    }
  }

  private final Settings settings;
  private final Runner runner;

  CompileTime(Settings settings, Runner runner) {
    this.settings = settings;
    this.runner = runner;
  }

  /** Prints the table. */
  void compare(PrintWriter out) throws IOException, InterruptedException, Failure {
    Table table =
        new Table(List.of("program", "clang s", "polly adds s", "opt s", "polly MB", "opt MB"));
    Cost[] total = {new Cost(0, 0), new Cost(0, 0), new Cost(0, 0)};
    for (Path program : settings.programs) {
      Cost[] costs = measure(program);
      table.add(row(Table.name(program), costs));
      for (int i = 0; i < total.length; i++) {
        total[i] = total[i].followedBy(costs[i]);
      }
    }
    table.add(row("total, or most", total));
    out.println("Seconds (s), best of " + settings.runs + ", and peak memory (MB).\n");
    table.print(out);
    double added = total[1].seconds - total[0].seconds;
    String ratio = Table.figure(added > 0 ? total[2].seconds / added : Double.NaN, 2);
    out.println("\nopt takes " + ratio + " times what Polly adds.");
  }

  /** Returns the costs of {@link #MEASURED}, in its order. */
  private Cost[] measure(Path program) throws IOException, InterruptedException, Failure {
    Cost[] costs = new Cost[MEASURED.size()];
    for (int round = 0; round < settings.runs; round++) {
      runner.report(program, "round " + (round + 1) + " of " + settings.runs);
      for (int i = 0; i < costs.length; i++) {
        Cost cost = cost(settings.compile(MEASURED.get(i), program, runner.file("output")));
        costs[i] = round == 0 ? cost : costs[i].repeated(cost);
      }
    }
    return costs;
  }

  /** Java cannot see a child's peak memory, so GNU time reports it, in kilobytes. */
  private Cost cost(List<String> command) throws IOException, InterruptedException, Failure {
    Path report = runner.file("memory");
    List<String> timed = new ArrayList<>(List.of("time", "--format=%M", "--output=" + report));
    timed.addAll(command);
    double seconds = runner.run(timed);
    return new Cost(seconds, Long.parseLong(Files.readString(report).strip()) / 1024.0);
  }

  private static List<String> row(String name, Cost[] costs) {
    Cost clang = costs[0];
    Cost polly = costs[1];
    Cost opt = costs[2];
    return List.of(
        name,
        Table.figure(clang.seconds, 2),
        Table.figure(polly.seconds - clang.seconds, 2),
        Table.figure(opt.seconds, 2),
        Table.figure(polly.megabytes, 0),
        Table.figure(opt.megabytes, 0));
  }
}
