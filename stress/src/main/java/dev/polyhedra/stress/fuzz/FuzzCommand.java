package dev.polyhedra.stress.fuzz;

import dev.polyhedra.core.tasks.Task;
import dev.polyhedra.stress.run.RunOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stress fuzz}: reads mutants of real files. */
@Command(
    name = "fuzz",
    description = "Reads mutants of real files. Each must give a result or a clear error.")
public final class FuzzCommand implements Callable<Integer> {
  @Mixin private RunOptions run = new RunOptions();

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Files to mutate, or folders of them: .c, .ll, .cases, .ai, .sc and .st.")
  private List<Path> paths = List.of();

  @Option(names = "--seconds", description = "Stops early, after this time.")
  private int seconds = Integer.MAX_VALUE;

  @Option(names = "--patience", description = "The seconds of processor time that make a hang.")
  private int patience = 10;

  @Option(
      names = "--alone",
      description = "Shows no mutant to a compiler or to LLVM, which is quicker.")
  private boolean isAlone;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("polyhedra-fuzz");
    Watchdog watchdog = new Watchdog(Duration.ofSeconds(patience));
    try {
      return fuzz(breeders(new Workbench(folder, isAlone), watchdog), watchdog) == 0 ? 0 : 1;
    } finally {
      watchdog.close();
      for (Path file : filesUnder(folder)) {
        Files.delete(file);
      }
      Files.delete(folder);
    }
  }

  private List<Breeder> breeders(Workbench workbench, Watchdog watchdog) throws IOException {
    List<Breeder> breeders = new ArrayList<>();
    for (Format format :
        List.of(
            new Notation(),
            new TaskFile(Task.Kind.FLOW, ".ai"),
            new TaskFile(Task.Kind.SCHEDULE, ".sc"),
            new TaskFile(Task.Kind.LOOPS, ".st"),
            new CFile(workbench),
            new LlvmFile(workbench))) {
      Breeder breeder = new Breeder(format, watchdog, run.seed());
      for (Path path : paths) {
        for (Path file : filesUnder(path)) {
          if (file.toString().endsWith(format.extension())) {
            breeder.addSeeds(file);
          }
        }
      }
      breeders.add(breeder);
    }
    breeders.removeIf(breeder -> !breeder.hasSeeds());
    if (breeders.isEmpty()) {
      throw new ParameterException(spec.commandLine(), "there is no file to mutate");
    }
    return breeders;
  }

  private static List<Path> filesUnder(Path path) throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** Gives the formats their turns. Returns the number of different faults. */
  private int fuzz(List<Breeder> breeders, Watchdog watchdog)
      throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    Instant end = Instant.now().plusSeconds(seconds);
    int faults = 0;
    for (int round = 0;
        round < run.count() && !watchdog.isStuck() && Instant.now().isBefore(end);
        round++) {
      Breeder breeder = breeders.get(round % breeders.size());
      Breeder.Finding found = breeder.step().orElse(null);
      if (found != null) {
        faults++;
        Path file =
            run.save("fuzz-" + run.seed() + "-" + round + breeder.extension(), found.text());
        out.println(file + ": " + found.outcome().detail());
        out.flush();
      }
    }
    breeders.forEach(breeder -> out.println(breeder.summary()));
    out.flush();
    return faults;
  }
}
