package dev.polyhedra.benchmarks.peers;

import dev.polyhedra.benchmarks.peers.Runner.Failure;
import dev.polyhedra.cli.system.Messages;
import dev.polyhedra.cli.system.Scratch;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code bin/benchmark}: compares Polyhedra with its peers on any C programs. */
@Command(
    name = "benchmark",
    abbreviateSynopsis = true,
    sortOptions = false,
    description = "Times C programs under gcc, clang, Polly and Polyhedra, and checks the results.")
public final class Comparison implements Callable<Integer> {
  @Mixin Settings settings = new Settings();
  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private Comparison() {}

  /** Runs the command, and exits with its status. */
  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Comparison()).setCaseInsensitiveEnumValuesAllowed(true);
  }

  @Override
  public Integer call() throws InterruptedException {
    checkSettings();
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    try (Scratch scratch = new Scratch()) {
      Runner runner = new Runner(settings, scratch, err);
      if (settings.compileTime) {
        new CompileTime(settings, runner).compare(out);
      } else if (settings.ccTime) {
        new CcTime(settings, runner).compare(out);
      } else if (settings.profile) {
        new ProfileAccuracy(settings, runner).compare(out);
      } else if (settings.symbolic) {
        new SymbolicSpeed(settings, runner).compare(out);
      } else if (settings.tuning) {
        new TunedSpeed(settings, runner).compare(out);
      } else if (settings.overhead) {
        new TunerOverhead(settings, runner).compare(out);
      } else if (settings.jit) {
        new JitSpeed(settings, runner).compare(out);
      } else if (!new CodeSpeed(settings, runner).compare(out)) {
        return 1;
      }
      return 0;
    } catch (IOException e) {
      err.println("benchmark: " + Messages.describe(e));
      err.println(
          "It needs gcc; clang-22 as a peer or for --roofline; GNU time for --compile-time.");
    } catch (Failure e) {
      err.println("benchmark: " + e.getMessage());
    }
    return 1;
  }

  private void checkSettings() {
    if (settings.runs < 1 || Collections.min(settings.threads) < 1 || settings.timeout < 1) {
      throw usage("--runs, --threads and --timeout must be positive");
    }
    Stream<Integer> counts =
        Stream.of(settings.sweep, settings.finalists, settings.calls, settings.processes);
    if (Stream.of(counts, settings.after.stream(), settings.sweepSizes.stream())
        .flatMap(s -> s)
        .anyMatch(count -> count < 1)) {
      throw usage(
          "--after, --sweep, --sweep-sizes, --finalists, --calls and --processes must be positive");
    }
    long modes =
        Stream.of(
                settings.compileTime,
                settings.ccTime,
                settings.profile,
                settings.symbolic,
                settings.tuning,
                settings.overhead,
                settings.jit)
            .filter(isChosen -> isChosen)
            .count();
    if (modes > 1) {
      throw usage(
          "give at most one of --compile-time, --cc-time, --profile, --symbolic, --tuning, --overhead and --jit");
    }
    if (modes > 0 && (settings.threads.size() > 1 || settings.roofline || settings.chart != null)) {
      throw usage("several --threads, --roofline and --chart go only with the speed of the code");
    }
    Path chart = settings.chart;
    if (chart != null && !Files.isDirectory(chart.toAbsolutePath().resolveSibling("."))) {
      throw usage("no folder for " + chart);
    }
    if (settings.timeLine.matcher("").groupCount() != 1) {
      throw usage("--time-line needs one group, around the seconds");
    }
    for (Path program : settings.programs) {
      if (!Files.isRegularFile(program)) {
        throw usage("no such file: " + program);
      }
    }
  }

  private ParameterException usage(String problem) {
    return new ParameterException(spec.commandLine(), problem);
  }
}
