package dev.polyhedra.cli;

import dev.polyhedra.cli.driver.ChildRun;
import dev.polyhedra.cli.driver.CompilerDriver;
import dev.polyhedra.cli.driver.CompilerDriver.Outcome;
import dev.polyhedra.cli.driver.OriginalRun;
import dev.polyhedra.cli.system.Messages;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.codegen.Options;
import java.io.IOException;
import java.util.List;

/** {@code polyhedra cc}: stands before a compiler. */
final class CcCommand {
  private CcCommand() {}

  /** For a caller that has no launcher to run the user's command. Returns the compiler's status. */
  static int run(Invocation invocation, Streams streams) throws IOException {
    ChildRun original = new ChildRun(words(invocation));
    return switch (compile(invocation, original, streams)) {
      case BUILT -> Main.DONE;
      case REJECTED -> original.await();
      case LEFT_TO_CALLER -> {
        original.start(false);
        yield original.await();
      }
    };
  }

  static Outcome compile(Invocation invocation, OriginalRun original, Streams streams)
      throws IOException {
    List<String> words = words(invocation);
    Options options = OptimiserOptions.of(invocation);
    TunedSizes tuned = tunedSizes(invocation, streams);
    CompilerDriver driver =
        new CompilerDriver(
            words,
            tuned.addTo(options),
            invocation.has(Option.VIA_LLVM),
            streams.out(),
            streams.err());
    Outcome outcome = driver.compile(original);
    Messages.warn(tuned.warnings(driver.nests()), streams.err());
    return outcome;
  }

  private static List<String> words(Invocation invocation) {
    return invocation.operands("COMPILER", 1, Integer.MAX_VALUE);
  }

  /** A history that cannot be read does not break a build. */
  private static TunedSizes tunedSizes(Invocation invocation, Streams streams) {
    try {
      return TunedSizes.read(invocation, streams.err());
    } catch (IOException e) {
      Messages.warn(Messages.describe(e) + "; compiling without its tile sizes", streams.err());
      return TunedSizes.NONE;
    }
  }
}
