package dev.polyhedra.codegen;

import dev.polyhedra.codegen.lower.guard.OverflowException;
import dev.polyhedra.codegen.pipeline.file.BuiltProgram;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.schedule.TreeHandles;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.transform.Schedule;
import dev.polyhedra.core.transform.Scop;
import dev.polyhedra.frontend.Program;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.Handles;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.ArrayList;
import java.util.List;

/**
 * A built program, with a schedule for each of its static control parts. It can be run in the
 * interpreter, or printed as C. A kernel is immutable.
 *
 * <pre>{@code
 * Kernel kernel = Kernel.of(program);
 * Schedule tiled = kernel.scop().original().tile(List.of("i", "j"), 32).parallelise("i_tile");
 * String c = kernel.with(tiled).toC();
 * }</pre>
 *
 * <p>A SCoP takes its arrays to be apart, and their subscripts to stay within their rows. The new
 * code tests that when it starts, and runs the original loops if it is not so.
 */
public final class Kernel {
  private final Program program;
  private final BuiltProgram code;

  /** What users see of the detector's SCoPs. */
  private final List<Scop> scops;

  private Kernel(Program program, BuiltProgram code, List<Scop> scops) {
    this.program = program;
    this.code = code;
    this.scops = scops;
  }

  Kernel(Program program, BuiltProgram code) {
    this(program, code, models(code.detector()));
  }

  /** Finds the SCoPs of a program. It runs as it was written until it is given schedules. */
  public static Kernel of(Program program) {
    return new Kernel(program, BuiltProgram.of(program));
  }

  private static List<Scop> models(Detector detector) {
    List<Scop> models = new ArrayList<>();
    for (var detected : detector.scops()) {
      UnionSet domain = detected.schedule().domain();
      List<IntegerMap> times = new ArrayList<>();
      for (Placement placement : detected.schedule().placements()) {
        Tuple time = Tuple.anonymous(placement.time().size());
        times.add(IntegerMap.function(placement.instances().tuple(), time, placement.time()));
      }
      UnionSet running = domain.universe();
      models.add(
          Scop.of(domain, UnionMap.of(times))
              .withContext(detected.context())
              .withReads(detected.accesses(Access.Kind.READ).intersectDomain(running))
              .withWrites(detected.accesses(Access.Kind.MUST_WRITE).intersectDomain(running))
              .withMayWrites(detected.accesses(Access.Kind.MAY_WRITE).intersectDomain(running)));
    }
    return List.copyOf(models);
  }

  /** Returns the program as it was written. */
  public Program program() {
    return program;
  }

  /**
   * Returns the SCoPs, in the order of the program. Each is a run of neighbouring loop nests with
   * affine bounds and subscripts. Its statements are {@code S0}, {@code S1}, ..., and its loops are
   * named after their counters. A dimension is the counter if the step is 1 or -1, and else the
   * number of the iteration.
   */
  public List<Scop> scops() {
    return scops;
  }

  /**
   * Returns the only SCoP.
   *
   * @throws IllegalStateException if there are several or none, or a loop is not in it. The message
   *     says what keeps each such loop out.
   */
  public Scop scop() {
    StringBuilder refusals = new StringBuilder();
    for (Nest nest : code.detector().nests()) {
      for (Refusal refusal : nest.refusals()) {
        refusals.append("; ").append(refusal.problem());
      }
    }
    if (!refusals.isEmpty()) {
      throw new IllegalStateException("a loop of " + program.name() + " is in no SCoP" + refusals);
    }
    if (scops.size() != 1) {
      throw new IllegalStateException(program.name() + " has " + scops.size() + " SCoPs, not one");
    }
    return scops.get(0);
  }

  /**
   * Returns this kernel with one SCoP run in the order of a schedule, at every size.
   *
   * <p>A symbolic tile size is the program's integer parameter of that name. Where its value is
   * below 1, the original loops run. A value above 2<sup>20</sup> counts as that.
   *
   * @param schedule of one of the {@link #scops}. If it is unchecked, the results may be wrong.
   * @throws IllegalArgumentException if it is of any other SCoP, or a tile size is no parameter
   * @throws ArithmeticException if its loops would need more than 64 bits
   */
  public Kernel with(Schedule schedule) {
    int position = scops.indexOf(schedule.scop());
    if (position < 0) {
      throw new IllegalArgumentException("the schedule is not of a SCoP of this kernel");
    }
    try {
      return new Kernel(program, code.with(position, TreeHandles.tree(schedule)), scops);
    } catch (OverflowException e) {
      throw (ArithmeticException) new ArithmeticException(OverflowException.MESSAGE).initCause(e);
    }
  }

  /**
   * Runs the code that {@link #toC} prints in the interpreter, parallel loops in order.
   *
   * @param arguments as for {@link Program#run}
   * @throws IllegalArgumentException if the arguments do not fit the parameters
   * @throws ArithmeticException if the run has no meaning in C. No array is changed then.
   */
  public void run(Object... arguments) {
    Handles.key().run(program, code.functions(), arguments);
  }

  /**
   * Returns a C file that defines the program as a function of the same name, with OpenMP
   * directives. Arrays are pointers to their first elements.
   *
   * @throws IllegalArgumentException if the program's name is a keyword of C, or {@code main}
   */
  public String toC() {
    return code.c().text();
  }
}
