package dev.polyhedra.codegen.lower;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.OverflowException;
import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.Magnitude;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Scop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a plan and its loops into a {@link Region}. The entry tests the guard, finds storage for
 * the temporaries, runs the loops, and sets the counters that the program reads later.
 */
public final class Lowering {
  /** The most that the loops may compute. Threads step past a loop's end by their number. */
  private static final BigInteger HEADROOM = BigInteger.ONE.shiftLeft(60);

  private Lowering() {}

  /**
   * Lowers loops that were generated from the schedule of {@code temporaries}.
   *
   * @param name the name of the entry, and the start of the other functions' names
   * @param loops one tree for each version of the choice, or else just one
   * @throws OverflowException if no useful limit on the parameters makes the arithmetic fit
   */
  public static Region lower(
      String name, Plan plan, Temporaries temporaries, Choice choice, List<LoopNode> loops) {
    return Entry.withinLimits(
        plan.scop(), entry -> region(entry, name, plan, temporaries, choice, loops));
  }

  private static Region region(
      Entry entry,
      String name,
      Plan plan,
      Temporaries temporaries,
      Choice choice,
      List<LoopNode> loops) {
    Scop scop = plan.scop();
    Values values = entry.values;
    Arithmetic arithmetic = entry.arithmetic;
    SizeArguments.define(plan, values, entry.guard, arithmetic);
    Dispatch dispatch = new Dispatch(name, choice, arithmetic);
    BigInteger magnitude = BigInteger.ZERO;
    Peeling peeling = new Peeling(scop);
    List<LoopNode> peeled = new ArrayList<>();
    for (LoopNode version : loops) {
      peeled.add(peeling.peeled(version));
    }
    for (LoopNode version : peeled) {
      magnitude = magnitude.max(Magnitude.of(version, arithmetic::magnitude));
    }
    if (magnitude.compareTo(HEADROOM) > 0) {
      throw new OverflowException();
    }
    Work work = choice.tuned() ? plan.work().withSteadyThreads() : plan.work();
    entry.guard.requireWork(work);
    entry.requireAssumptions();
    Outliner outliner = new Outliner(name, values.arrayPointers());
    outliner.estimate(work, arithmetic);
    Placement placement = new Placement(scop, values, arithmetic, entry.guard, entry.code);
    placement.placeArrays();
    if (work.gate() != null) {
      GateSample.write(work.gate(), scop, entry, outliner);
    }
    placement.placeTemporaries(temporaries, new Workers(loops, outliner, entry.guard));
    LoopLowering lowering =
        new LoopLowering(
            peeling.scop(),
            values,
            arithmetic,
            magnitude,
            outliner,
            plan,
            temporaries.schedule().root());
    UnitStrides strides = new UnitStrides(scop, values, arithmetic);
    List<Stmt> versions = new ArrayList<>();
    for (LoopNode version : peeled) {
      versions.add(strides.lower(version, lowering));
    }
    entry.code.addAll(dispatch.run(versions));
    entry.code.addAll(placement.releases());
    return Screen.before(
        entry.finish(name, outliner.functions(), choice), scop, plan.work(), values);
  }
}
