package dev.polyhedra.cli;

import dev.polyhedra.cli.driver.Warnings;
import dev.polyhedra.cli.scops.JsonReport;
import dev.polyhedra.cli.scops.TextReport;
import dev.polyhedra.cli.system.Messages;
import dev.polyhedra.cli.system.Scratch;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import java.io.IOException;
import java.util.List;

/** {@code polyhedra scops}: says for each loop nest what was done, or why not. */
final class ScopsCommand {
  private ScopsCommand() {}

  static int run(Invocation invocation, Streams streams) throws IOException {
    Options options = OptimiserOptions.of(invocation);
    boolean verbose = invocation.has(Option.VERBOSE);

    TunedSizes tuned = TunedSizes.read(invocation, streams.err());
    List<NestReport> nests = explain(invocation, tuned.addTo(options));
    Messages.warn(tuned.warnings(nests), streams.err());
    Messages.warn(Warnings.ofUnmatched(options, nests), streams.err());
    if (invocation.has(Option.JSON)) {
      streams.out().print(JsonReport.of(nests, verbose));
    } else {
      streams.out().print(TextReport.of(nests, verbose));
      streams.out().println(TextReport.summary(nests));
    }
    return Main.DONE;
  }

  /** Returns the reports on the one file that is named. */
  static List<NestReport> explain(Invocation invocation, Options options) throws IOException {
    try (Scratch scratch = new Scratch()) {
      return new Optimiser(options).explain(Sources.read(invocation, scratch));
    }
  }
}
