package dev.polyhedra.cli;

import dev.polyhedra.cli.driver.CompilerDriver;
import dev.polyhedra.cli.driver.Inputs;
import dev.polyhedra.cli.driver.ScratchCache;
import dev.polyhedra.cli.history.Settling;
import dev.polyhedra.cli.scops.TextReport;
import dev.polyhedra.cli.system.Messages;
import dev.polyhedra.cli.system.Processes;
import dev.polyhedra.cli.system.Scratch;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Sizing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code polyhedra try}: builds a program both ways, runs both, and compares output and time. */
final class TryCommand {
  private static final String USUAL_FLAGS = "-O3 -march=native -ffp-contract=off";
  private static final int FIRST_SIGNAL_STATUS = 129;
  private static final int LAST_SIGNAL_STATUS = 159;

  /** A search takes at most 40 runs, and may have to start over. */
  private static final int MOST_TUNING_RUNS = 100;

  /** What one run of a program left behind. */
  private record Run(int status, double seconds, Path out, Path err) {}

  private final Invocation invocation;
  private final Streams streams;
  private final List<String> files;
  private final Options options;
  private final long runs;
  private final Map<String, String> environment = new HashMap<>();

  TryCommand(Invocation invocation, Streams streams) {
    this.invocation = invocation;
    this.streams = streams;
    this.files = invocation.operands("FILE", 1, Integer.MAX_VALUE);
    this.options = OptimiserOptions.of(invocation);
    this.runs = invocation.number(Option.RUNS, 1);
  }

  int run() throws IOException {
    try (Scratch scratch = new Scratch()) {
      Path original = scratch.file("original");
      Path optimised = scratch.file("optimised");
      List<NestReport> nests = build(original, optimised, scratch);
      printNests(nests);
      environment.put("POLYHEDRA_CACHE", "off"); // while it tunes, and never the user's
      if (options.sizing() == Sizing.TUNED && !tune(nests, original, optimised, scratch)) {
        return Main.FAILED;
      }
      if (options.jit() && !warmUp(original, optimised, scratch)) {
        return Main.FAILED;
      }
      return compare(original, optimised, scratch);
    }
  }

  private List<NestReport> build(Path original, Path optimised, Scratch scratch)
      throws IOException {
    TunedSizes tuned = TunedSizes.read(invocation, streams.err());
    Path program = scratch.file("program");
    Inputs inputs = Sources.named(invocation, Integer.MAX_VALUE);
    List<String> command = inputs.compiler();
    command.addAll(inputs.withoutLitter(Sources.flags(invocation, USUAL_FLAGS), scratch));
    command.addAll(files);
    command.addAll(Sources.libraries(invocation));
    streams.err().println("building with " + String.join(" ", command));
    command.addAll(List.of("-o", program.toString()));
    CompilerDriver driver =
        new CompilerDriver(
            command,
            tuned.addTo(options),
            invocation.has(Option.VIA_LLVM),
            streams.out(),
            streams.err());
    driver.compileBothWays(original);
    Files.move(program, optimised);
    Messages.warn(tuned.warnings(driver.nests()), streams.err());
    return driver.nests();
  }

  private void printNests(List<NestReport> nests) {
    for (NestReport nest : nests) {
      if (TextReport.isChanged(nest) || !nest.versions().isEmpty() || !nest.watched().isEmpty()) {
        streams.out().println(TextReport.headline(nest));
        streams.out().print(TextReport.specialisation(nest));
      }
    }
    streams.out().println(TextReport.summary(nests) + "; 'polyhedra scops' tells more");
  }

  /** Runs the optimised program until it has settled. Returns whether it was always right. */
  private boolean tune(List<NestReport> nests, Path original, Path optimised, Scratch scratch)
      throws IOException {
    Settling settling = new Settling(nests, scratch.file("history.db"), streams.err());
    Run expected = executeOriginal(original, scratch);
    streams.err().println("running the optimised program until its tile sizes settle");
    int run = 0;
    Run actual;
    do {
      environment.put("POLYHEDRA_HISTORY", settling.history().toString());
      actual = execute(optimised, scratch, "optimised");
      if (!agree(expected, actual, original, scratch)) {
        return false;
      }
    } while (settling.goesOnAfter(++run, actual.err) && run < MOST_TUNING_RUNS);
    settling.printResults(streams.out());
    return true;
  }

  /** Runs the optimised program until it has its versions. Returns whether it was always right. */
  private boolean warmUp(Path original, Path optimised, Scratch scratch) throws IOException {
    ScratchCache cache = new ScratchCache(scratch.file("cache"));
    Run expected = executeOriginal(original, scratch);
    streams.err().println("running the optimised program until its cache is warm");
    environment.putAll(cache.variables());
    Run first = execute(optimised, scratch, "optimised");
    Run latest = first;
    while (agree(expected, latest, original, scratch)) {
      if (cache.isWarmAfter(latest.seconds)) {
        streams
            .out()
            .printf(
                Locale.ROOT,
                "cold:      %.3f s; versions compiled since: %d%n",
                first.seconds,
                cache.entries().size());
        return true;
      }
      latest = execute(optimised, scratch, "optimised");
    }
    return false;
  }

  private int compare(Path original, Path optimised, Scratch scratch) throws IOException {
    double before = Double.POSITIVE_INFINITY;
    double after = Double.POSITIVE_INFINITY;
    String verdict = "";
    for (long round = 0; round < runs; round++) {
      Run expected = executeOriginal(original, scratch);
      streams.err().println("running the optimised program");
      Run actual = execute(optimised, scratch, "optimised");
      if (!agree(expected, actual, original, scratch)) {
        return Main.FAILED;
      }
      before = Math.min(before, expected.seconds);
      after = Math.min(after, actual.seconds);
      verdict = agreement(expected, actual);
    }
    streams.out().printf(Locale.ROOT, "original:  %.3f s%noptimised: %.3f s%n", before, after);
    streams.out().println("output:    " + verdict);
    streams.out().printf(Locale.ROOT, "speed-up:  %.2fx%n", before / after);
    return Main.DONE;
  }

  private Run executeOriginal(Path original, Scratch scratch) throws IOException {
    streams.err().println("running the original program");
    Run run = execute(original, scratch, "original");
    if (run.status >= FIRST_SIGNAL_STATUS && run.status <= LAST_SIGNAL_STATUS) {
      throw new IOException("the original was killed by signal " + (run.status - 128));
    }
    return run;
  }

  /** Returns whether two runs have the same results, and says so if they do not. */
  private boolean agree(Run expected, Run actual, Path original, Scratch scratch)
      throws IOException {
    String difference = difference(expected, actual);
    if (!difference.isEmpty()) {
      streams.out().println("output:    DIFFERENT: " + difference);
      streams.err().println("running the original program again");
      if (!difference(expected, execute(original, scratch, "again")).isEmpty()) {
        streams.out().println("The original's own output changes from one run to the next.");
      } else if (invocation.has(Option.REASSOCIATE)) {
        streams
            .out()
            .println("With --reassociate, floating-point results may be rounded otherwise.");
      }
    }
    return difference.isEmpty();
  }

  /** Runs a build. All take the same name while they run, as a program may print its own. */
  private Run execute(Path build, Scratch scratch, String name) throws IOException {
    Path program = Files.move(build, scratch.file("program"));
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(invocation.programArguments());
    Path out = scratch.file(name + ".out");
    Path err = scratch.file(name + ".err");
    ProcessBuilder process =
        new ProcessBuilder(command)
            .redirectInput(new File(invocation.value(Option.INPUT, "/dev/null")))
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    process.environment().putAll(environment);
    long start = System.nanoTime();
    int status = Processes.run(process);
    double seconds = (System.nanoTime() - start) / 1e9;
    Files.move(program, build);
    if (status != 0) {
      Files.copy(err, streams.err());
    }
    return new Run(status, seconds, out, err);
  }

  /** Returns how the results of two runs differ, or an empty string. */
  private static String difference(Run expected, Run actual) throws IOException {
    if (expected.status != actual.status) {
      return "the exit status was " + expected.status + ", and is now " + actual.status;
    }
    long offset = Files.mismatch(expected.out, actual.out);
    return offset < 0 ? "" : "standard output differs from byte " + (offset + 1) + " on";
  }

  /** Says how much two runs with the same results have shown. */
  private static String agreement(Run expected, Run actual) throws IOException {
    String verdict = "identical (" + Files.size(expected.out) + " bytes on standard output";
    if (Files.mismatch(expected.err, actual.err) >= 0) {
      verdict += "; standard error, where timings go, is left out: it is not the same";
    } else if (Files.size(expected.err) > 0) {
      verdict += ", " + Files.size(expected.err) + " on standard error";
    }
    return verdict + (expected.status == 0 ? ")" : "; both exit with " + expected.status + ")");
  }
}
