package dev.polyhedra.codegen.pipeline.file;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.pipeline.function.Installation;
import dev.polyhedra.codegen.pipeline.function.Outcome;
import dev.polyhedra.codegen.pipeline.function.Outlet;
import dev.polyhedra.codegen.pipeline.function.ProbedLoops;
import dev.polyhedra.codegen.pipeline.function.Request;
import dev.polyhedra.codegen.pipeline.function.Survey;
import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.pipeline.region.Nests;
import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.plan.Cause.Code;
import dev.polyhedra.codegen.print.c.CPrinter;
import dev.polyhedra.codegen.runtime.jit.Launch;
import dev.polyhedra.codegen.runtime.profile.ProbedLoop;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.UnreadableFunction;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Optimises the functions of one file, in whatever language, and collects what came of them. */
public abstract class FileOptimiser {
  /** What becomes of a file. */
  public enum Form {
    /** The user's own text, with new code that has OpenMP directives. */
    FOR_PEOPLE,
    /** Preprocessed text, with new code that needs no flag. */
    FOR_COMPILERS,
    /** Preprocessed text with the probes of a profile. Only the unread nests are reported. */
    WITH_PROBES
  }

  final Request request;
  final CPrinter printer;
  final List<Region> regions = new ArrayList<>();
  final List<Outcome> nests = new ArrayList<>();

  private final Form form;
  private int entries;
  private boolean kernelsMayContract = true;

  FileOptimiser(Request request, Form form, CPrinter plain) {
    this.request = request;
    this.form = form;
    this.printer =
        request.jit()
            ? plain.launching(
                Launch.of(JitCompile.class, request.jitCompiler(), request.settings().force()))
            : plain;
  }

  /**
   * Reads a file, and optimises its functions. It is LLVM IR if its name says so, and else C.
   *
   * @param compiler the command that preprocesses C
   */
  public static FileOptimiser of(Path file, List<String> compiler, Form form, Request request)
      throws IOException {
    if (ModuleOptimiser.isModule(file)) {
      return new ModuleOptimiser(LlvmModule.read(file), form, request);
    }
    return new CFileOptimiser(
        TranslationUnit.read(file, compiler, form == Form.FOR_PEOPLE), form, request);
  }

  /**
   * Returns the new file.
   *
   * @throws IOException if it was to get probes, and cannot have any
   */
  public final Output output() throws IOException {
    return form == Form.WITH_PROBES ? withProbes() : optimised();
  }

  /**
   * Returns the kernels of the new file, which must have been made for a GPU. If the source forbids
   * contraction in one of them, none has it.
   */
  public final Output ptx() {
    Settings settings = request.settings();
    return Output.ofKernels(
        regions, nests, kernelsMayContract ? settings : settings.withoutContraction());
  }

  /** Returns what became of each nest. */
  public final List<Outcome> nests() {
    return nests;
  }

  /** Returns the way to quote the file's source. */
  public abstract Quotations quotations();

  abstract Output optimised();

  abstract Output withProbes() throws IOException;

  /** One function of the file: how its SCoPs are found, and where its new code goes. */
  abstract class Routine implements Outlet {
    private final IrFunction function;

    Routine(IrFunction function) {
      this.function = function;
    }

    abstract Detector detect();

    /** Puts the new code into the file. If it throws, it must have changed nothing. */
    abstract void install(Survey survey);

    abstract void probe(List<ProbedLoop> loops);

    @Override
    public final String entryName() {
      return printer.entryName(function.name(), ++entries);
    }
  }

  /** A fault of ours costs only the function that it occurs in. */
  final void optimise(Routine routine) {
    try {
      if (form == Form.WITH_PROBES) {
        routine.probe(
            ProbedLoops.of(
                Survey.withoutVersions(routine.detect(), request.settings(), routine), routine));
        return;
      }
      Survey survey = Survey.of(routine.detect(), request, routine);
      List<Outcome> outcomes = survey.outcomes();
      for (Attempt attempt : survey.attempts()) {
        Region region = attempt.region();
        kernelsMayContract &=
            region == null || region.offload() == null || routine.contracts(attempt.scop());
      }
      routine.install(survey);
      nests.addAll(outcomes);
      regions.addAll(Installation.regions(survey.installations()));
    } catch (RuntimeException | StackOverflowError e) {
      IrFunction function = routine.function;
      List<Position> loops = positions(Nests.outermostLoops(function.body()));
      leave(function.name(), loops, Cause.fault(function.position(), "on this function", e));
    }
  }

  /** Returns the C for some new code. */
  final String definitions(Installation code, Survey survey) {
    return printer.definitions(
        code.region(), survey.function().name(), positions(code.loops()), code.called());
  }

  final void leave(UnreadableFunction function) {
    String message = "the function cannot be read: " + function.problem();
    leave(function.name(), function.loops(), Code.UNREADABLE.at(function.where(), message, ""));
  }

  /** Reports the loops of a function that stays as it is, in their place among the other nests. */
  final void leave(String function, List<Position> loops, Cause cause) {
    for (Position loop : loops) {
      int index = nests.size();
      while (index > 0 && isAfter(nests.get(index - 1).position(), loop)) {
        index--;
      }
      nests.add(index, Outcome.left(function, loop, cause));
    }
  }

  private static boolean isAfter(Position one, Position other) {
    return one.file().equals(other.file()) && one.line() > other.line();
  }

  /** Refuses a file that cannot have probes. */
  static void requireNo(Optional<String> obstacle) throws IOException {
    if (obstacle.isPresent()) {
      throw new IOException(obstacle.get());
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
