package dev.polyhedra.stress.differential;

import dev.polyhedra.stress.differential.Case.Context;
import dev.polyhedra.stress.programs.Family;
import dev.polyhedra.stress.run.Dice;
import dev.polyhedra.stress.run.RunOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A run of many programs, in batches. Each batch depends only on the seed and its own number. */
abstract class Campaign implements Callable<Integer> {
  @Mixin private RunOptions run = new RunOptions();

  @Option(names = "--batch", description = "How many programs share a file.")
  private int batchSize = 50;

  @Option(names = "--optimise", paramLabel = "N", description = "One batch in N has -O2 or -O3.")
  private int optimising = 10;

  @Option(names = "--first", description = "The number of the first batch.")
  private int first;

  @Option(names = "--shrink", paramLabel = "BUILDS", description = "The effort for each failure.")
  private int shrinkingBuilds = 60;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec command;

  private final Product product;
  private final Map<Route, Tally> tallies = new EnumMap<>(Route.class);

  /** The programs that had a meaning; those that ran the new code; and those that failed. */
  private record Tally(int programs, int transformed, int failures) {
    Tally plus(Tally other) {
      return new Tally(
          programs + other.programs, transformed + other.transformed, failures + other.failures);
    }

    String line(Object name) {
      double share = 100.0 * transformed / Math.max(1, programs);
      return "%-17s %8d %11d %5.0f %% %8d".formatted(name, programs, transformed, share, failures);
    }
  }

  Campaign(Product product) {
    this.product = product;
  }

  abstract Route route(Dice dice);

  abstract Family family(Route route, Dice dice);

  @Override
  public Integer call() throws IOException {
    try (Bench bench = new Bench(product)) {
      for (int done = 0, number = first; done < run.count(); done += batchSize, number++) {
        runBatch(bench, number, Math.min(batchSize, run.count() - done));
      }
    }
    PrintWriter out = command.commandLine().getOut();
    Tally total = tallies.values().stream().reduce(new Tally(0, 0, 0), Tally::plus);
    out.printf("%-17s %8s %19s %8s%n", "path", "programs", "ran transformed", "failures");
    tallies.forEach((route, tally) -> out.println(tally.line(route)));
    out.println(total.line("all"));
    out.flush();
    return total.failures() == 0 ? 0 : 1;
  }

  private void runBatch(Bench bench, int number, int size) throws IOException {
    Dice dice = new Dice(run.seed(), number);
    Route route = route(dice);
    Family family = family(route, dice);
    Setup setup = route.choose(family, optimising, dice);
    List<String> programs = new ArrayList<>();
    while (programs.size() < size) {
      programs.add(family.write(dice));
    }
    int inputs = family.inputs() - (route == Route.PTX ? 1 : 0); // the simulator is slow
    List<Verdict> verdicts =
        bench.check(
            new Batch(family, programs), setup, IntStream.range(0, inputs).boxed().toList());
    Tally tally = new Tally(0, 0, 0);
    for (int k = 0; k < size; k++) {
      Verdict verdict = verdicts.get(k);
      if (verdict.isFailure()) {
        String name = "%s-%d-%d-%d.c".formatted(command.name(), run.seed(), number, k);
        report(
            bench,
            new Case(new Context(family, setup, verdict.inputs()), programs.get(k)),
            verdict,
            name);
      }
      if (verdict.kind() != Verdict.Kind.UNDEFINED) {
        boolean ran = verdict.messages().contains(route.evidence());
        tally = tally.plus(new Tally(1, ran ? 1 : 0, verdict.isFailure() ? 1 : 0));
      }
    }
    tallies.merge(route, tally, Tally::plus);
    command
        .commandLine()
        .getErr()
        .println(tally.line(route) + "   batch " + number + ", " + family);
  }

  private void report(Bench bench, Case failure, Verdict verdict, String name) throws IOException {
    Path file = run.save(name, failure.text());
    PrintWriter out = command.commandLine().getOut();
    out.println(verdict.kind() + "; to repeat it: bin/stress replay " + file);
    verdict.messages().lines().limit(12).forEach(line -> out.println("    " + line));
    out.flush();
    run.save(name, Reducer.shrink(bench, failure, verdict.kind(), shrinkingBuilds).text());
  }
}
