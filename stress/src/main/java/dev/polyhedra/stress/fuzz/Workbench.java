package dev.polyhedra.stress.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.polyhedra.codegen.Backend;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Reason;
import dev.polyhedra.codegen.Sizing;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.pipeline.region.Pipeline;
import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.stress.fuzz.Outcome.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Takes a share of the programs through the optimiser, and shows files to the compilers. */
final class Workbench {
  private static final int ONE_IN = 8;
  private static final long STEPS = 1_000_000;
  private static final Options FORCED = Options.defaults().withBudget(STEPS).withForce(true);
  private static final List<Options> MODES =
      List.of(
          FORCED,
          FORCED.withForce(false),
          FORCED.withForce(false).withReassociation(true),
          FORCED.withSizing(Sizing.TUNED),
          FORCED.withBackend(Backend.PTX),
          FORCED.withJit(true),
          FORCED.withProfiling(true));

  private final Path folder;

  /** Whether no other program may be run on a mutant. */
  final boolean isAlone;

  Workbench(Path folder, boolean isAlone) {
    this.folder = folder;
    this.isAlone = isAlone;
  }

  static boolean isDrawn(int lot) {
    return lot % ONE_IN == 0;
  }

  /** Returns whether a lot asks for what {@code opt} writes, and not for what {@code cc} does. */
  static boolean isForPeople(int lot) {
    return lot / ONE_IN % 3 == 0;
  }

  Path write(String name, byte[] content) throws IOException {
    return Files.write(folder.resolve(name), content);
  }

  /** Optimises a file in the mode that the lot draws. */
  static OptimisedFile optimise(Path file, int lot) {
    Optimiser optimiser = new Optimiser(MODES.get(lot / ONE_IN % MODES.size()));
    SourceFile source = new SourceFile(file, List.of("cc"));
    return isForPeople(lot) ? optimiser.rewrite(source) : optimiser.prepare(source);
  }

  /** Takes SCoPs as far as lowered IR, which needs no file. Most are forced. */
  static Outcome lower(List<Scop> scops, int lot) {
    Settings plain = Settings.of(Machine.host(), STEPS, List.of());
    Settings settings =
        new Settings(!isForPeople(lot), false, plain.machine(), STEPS, plain.tiles(), null);
    Stage stage = Stage.MODELLED;
    for (Scop scop : scops) {
      Attempt attempt = Pipeline.run(scop, "region", settings);
      for (Cause cause : attempt.causes()) {
        if (cause.code().equals(Reason.INTERNAL_ERROR)) {
          return Outcome.fault(cause.message());
        }
      }
      stage = attempt.region() == null ? stage : Stage.REWRITTEN;
    }
    return new Outcome(stage, "");
  }

  /** Returns a fault if Polyhedra has failed on a nest, and else how far the file got. */
  static Outcome judge(OptimisedFile file) {
    for (NestReport nest : file.nests()) {
      for (Reason reason : nest.reasons()) {
        if (reason.code().equals(Reason.INTERNAL_ERROR)) {
          return Outcome.fault(reason.message());
        }
      }
    }
    return new Outcome(file.changed() ? Stage.REWRITTEN : Stage.MODELLED, "");
  }

  /** Returns the first error that the C compiler finds in a file, if there is one. */
  Optional<String> errorInC(Path file) throws IOException {
    return error("cc", "-w", "-fsyntax-only", file.toString());
  }

  /** Runs a tool. If it fails, returns its first error, without the position. */
  Optional<String> error(String... command) throws IOException {
    Process tool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(tool.getInputStream().readAllBytes(), ISO_8859_1);
    if (tool.onExit().join().exitValue() == 0) {
      return Optional.empty();
    }
    String error = output.substring(Math.max(0, output.indexOf("error")));
    return Optional.of(error.lines().limit(error.contains("verify") ? 2 : 1).toList().toString());
  }
}
