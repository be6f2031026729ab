package dev.polyhedra.codegen.pipeline.file;

import dev.polyhedra.codegen.lower.SizeArguments;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.pipeline.function.Installation;
import dev.polyhedra.codegen.pipeline.function.Outcome;
import dev.polyhedra.codegen.pipeline.function.Request;
import dev.polyhedra.codegen.pipeline.function.Splicer;
import dev.polyhedra.codegen.pipeline.function.Survey;
import dev.polyhedra.codegen.pipeline.region.Pipeline;
import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.codegen.print.c.CPrinter;
import dev.polyhedra.codegen.runtime.library.Library;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.frontend.Program;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.Handles;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The function of a built program, with new code for some of its statements.
 *
 * @param prefix starts the names of all generated functions, and no name of the program's
 */
public record BuiltProgram(
    Detector detector, String prefix, List<Installation> code, List<Outcome> nests) {
  /** Finds the SCoPs of a program, and changes nothing. */
  public static BuiltProgram of(Program program) {
    Detector detector = Detector.detect(Handles.key().function(program));
    String prefix = Library.unusedPrefix(program.toString()::contains);
    return new BuiltProgram(detector, prefix, List.of(), List.of());
  }

  /** Returns the program with the optimiser's code. */
  public BuiltProgram optimised(Request request) {
    AtomicInteger count = new AtomicInteger();
    Survey survey = Survey.of(detector, request, () -> entryName("", count.incrementAndGet()));
    return new BuiltProgram(detector, prefix, survey.installations(), survey.outcomes());
  }

  /** Returns the program with its SCoP at a position run by a schedule, whatever that costs. */
  public BuiltProgram with(int position, Schedule tree) {
    Scop scop =
        SizeArguments.reading(detector.scops().get(position), detector.function(), tree.symbols());
    Plan plan = new Plan(scop, tree, Work.ALWAYS_PAYS, List.of());
    List<Installation> all = new ArrayList<>(code);
    all.removeIf(other -> other.overlaps(scop.replaced()));
    // The optimiser counts its regions under the program's own name, so these names are free.
    all.addAll(Installation.of(List.of(Pipeline.follow(plan, entryName("_scop", position + 1)))));
    return new BuiltProgram(detector, prefix, all, nests);
  }

  private String entryName(String suffix, int number) {
    return CPrinter.withDirectives(prefix).entryName(detector.function().name() + suffix, number);
  }

  /** Returns the program's new function, after all that it calls. */
  public List<IrFunction> functions() {
    List<IrFunction> functions = new ArrayList<>();
    for (Region region : Installation.regions(code)) {
      functions.addAll(region.functions());
    }
    functions.add(Splicer.splice(detector.function(), code));
    return functions;
  }

  /** Returns a C file that defines those, with OpenMP directives. */
  public Output c() {
    IrFunction host = Splicer.splice(detector.function(), code);
    String text = CPrinter.withDirectives(prefix).file(host, Installation.regions(code));
    return new Output(text, "", !code.isEmpty(), nests);
  }

  /** Returns the kernels, given the settings for a GPU that the code was made with. */
  public Output ptx(Settings settings) {
    return Output.ofKernels(Installation.regions(code), nests, settings);
  }
}
