package dev.polyhedra.cli;

import dev.polyhedra.cli.report.Messages;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code polyhedra opt}: writes a C file with its loop nests optimised. */
final class OptCommand {
  private OptCommand() {}

  static int run(Invocation invocation, Streams streams) throws IOException {
    SourceFile source = invocation.sourceFile();
    Options options = invocation.optimiserOptions();
    String output = invocation.value(Option.OUTPUT, "-");
    boolean toFile = !output.equals("-") && !output.equals("/dev/stdout");
    Path target = Path.of(output);
    if (toFile && Files.exists(target) && Files.isSameFile(target, source.path())) {
      throw new UsageException("the output would overwrite the input, " + source.path());
    }

    OptimisedFile optimised = new Optimiser(options).rewrite(source);
    Messages.warnOfFaults(optimised.nests(), streams.err());
    Messages.warnOfUnmatched(options.only(), optimised.nests(), streams.err());
    if (toFile) {
      AtomicFile.write(target, optimised.bytes());
    } else {
      streams.out().write(optimised.bytes());
    }
    return Main.DONE;
  }
}
