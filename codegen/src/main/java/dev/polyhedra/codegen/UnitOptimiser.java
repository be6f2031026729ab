package dev.polyhedra.codegen;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.print.c.CPrinter;
import dev.polyhedra.codegen.runtime.jit.Launch;
import dev.polyhedra.frontend.c.UnreadableFunction;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Optimises the functions of one file, in whatever language, and collects what came of them. */
abstract class UnitOptimiser {
  final Options options;
  final CPrinter printer;
  final List<Region> regions = new ArrayList<>();
  final List<NestReport> nests = new ArrayList<>();
  private int entries;

  UnitOptimiser(Options options, CPrinter printer) {
    this.options = options;
    this.printer =
        options.jit()
            ? printer.launching(Launch.of(JitCompile.class, options.jitCompiler(), options.force()))
            : printer;
  }

  /** Returns the reports, with quotations from the source. */
  abstract List<NestReport> explanation();

  /** Returns the file with its new code. */
  abstract OptimisedFile optimised();

  /**
   * Returns the file with the probes of a profile. It reports only the nests that it left unread.
   */
  abstract OptimisedFile profiled();

  final OptimisedFile file() {
    return options.profiling() ? profiled() : optimised();
  }

  /** Refuses a file that cannot have probes. */
  static void requireNo(Optional<String> obstacle) {
    if (obstacle.isPresent()) {
      throw new SourceException(obstacle.get());
    }
  }

  final OptimisedFile ptx() {
    return PtxModule.of(regions, nests, options);
  }

  final boolean isWanted(String function) {
    return options.only().isEmpty() || options.only().contains(function);
  }

  final String nextEntryName(IrFunction function) {
    return printer.entryName(function.name(), ++entries);
  }

  /** Returns the C for some new code. */
  final String definitions(Installation code, Survey survey) {
    return printer.definitions(
        code.region(), survey.function().name(), positions(code.loops()), code.called());
  }

  final void record(Survey survey) {
    nests.addAll(survey.reports());
    regions.addAll(survey.regions());
  }

  /** A fault of ours costs only the function that it occurs in. */
  final void leave(IrFunction function, Throwable failure) {
    List<Position> loops = positions(Attempt.outermostLoops(function.body()));
    leave(function.name(), loops, fault(function.position(), failure));
  }

  static Reason fault(Position function, Throwable failure) {
    String message = "Polyhedra failed on this function: " + failure;
    return Reason.at(function, Reason.INTERNAL_ERROR, message, "please report this");
  }

  final void leave(UnreadableFunction function) {
    String message = "the function cannot be read: " + function.problem();
    leave(
        function.name(), function.loops(), Reason.at(function.where(), "unreadable", message, ""));
  }

  /** Reports the loops of a function that stays as it is, in their place among the other nests. */
  final void leave(String function, List<Position> loops, Reason reason) {
    for (Position loop : loops) {
      int index = nests.size();
      while (index > 0
          && nests.get(index - 1).file().equals(loop.file())
          && nests.get(index - 1).line() > loop.line()) {
        index--;
      }
      nests.add(
          index,
          new NestReport(
              function,
              loop.file(),
              loop.line(),
              loop.column(),
              "none",
              false,
              List.of(reason),
              List.of()));
    }
  }

  private static List<Position> positions(List<Stmt> loops) {
    List<Position> positions = new ArrayList<>();
    for (Stmt loop : loops) {
      positions.add(loop.origin().position());
    }
    return positions;
  }
}
