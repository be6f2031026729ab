package dev.polyhedra.cli;

import dev.polyhedra.cli.driver.CompilerDriver;
import dev.polyhedra.codegen.Optimiser;
import java.io.IOException;

/** {@code polyhedra cc}: stands before a compiler. */
final class CcCommand {
  private CcCommand() {}

  static int run(Invocation invocation, Streams streams) throws IOException {
    try (CompilerDriver driver = driver(invocation, streams)) {
      driver.prepare();
      return driver.compile();
    }
  }

  static CompilerDriver driver(Invocation invocation, Streams streams) {
    return new CompilerDriver(
        invocation.operands("COMPILER", 1, Integer.MAX_VALUE),
        invocation.optimiserOptions(),
        streams.err());
  }

  /** {@code polyhedra link-flags}: for a static link that {@code cc} does not see. */
  static int printLinkFlags(Invocation invocation, Streams streams) {
    invocation.operands("", 0, 0);
    streams.out().println(String.join(" ", Optimiser.staticLinkFlags()));
    return Main.DONE;
  }
}
