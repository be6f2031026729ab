package dev.polyhedra.cli;

import dev.polyhedra.cli.driver.Warnings;
import dev.polyhedra.cli.system.Messages;
import dev.polyhedra.cli.system.Scratch;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import java.io.IOException;
import java.nio.file.Path;

/** {@code polyhedra opt}: writes a C file or an LLVM module with its loop nests optimised. */
final class OptCommand {
  private OptCommand() {}

  static int run(Invocation invocation, Streams streams) throws IOException {
    Path input = Path.of(invocation.operands("FILE", 1, 1).get(0));
    Options options = OptimiserOptions.of(invocation);
    Output output = new Output(invocation, streams);
    output.mustNotBe(input);
    boolean emitsPtx = OptimiserOptions.emitsPtx(invocation);
    Output forC =
        Sources.named(invocation, 1).isReadAsIr() && !emitsPtx ? output.forGeneratedC() : null;
    if (forC != null) {
      forC.mustNotBe(input);
    }

    TunedSizes tuned = TunedSizes.read(invocation, streams.err());
    Optimiser optimiser = new Optimiser(tuned.addTo(options));
    OptimisedFile optimised;
    try (Scratch scratch = new Scratch()) {
      SourceFile source = Sources.read(invocation, scratch);
      optimised = emitsPtx ? optimiser.ptx(source) : optimiser.rewrite(source);
    }
    if (emitsPtx && !optimised.changed()) {
      Messages.warn(
          "no nest is mapped to the GPU; 'polyhedra scops --backend=ptx' says why", streams.err());
    }
    Messages.warn(tuned.warnings(optimised.nests()), streams.err());
    Messages.warn(Warnings.ofFaults(optimised.nests()), streams.err());
    Messages.warn(Warnings.ofUnmatched(options, optimised.nests()), streams.err());
    if (forC != null) {
      forC.write(optimised.generatedC()); // first, so that no module lacks what it calls
    }
    output.write(optimised.bytes());
    return Main.DONE;
  }
}
