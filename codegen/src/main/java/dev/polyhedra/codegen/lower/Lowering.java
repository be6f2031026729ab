package dev.polyhedra.codegen.lower;

import dev.polyhedra.codegen.lower.entry.Entry;
import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.Gaps;
import dev.polyhedra.codegen.lower.guard.OverflowException;
import dev.polyhedra.codegen.lower.loops.LoopLowering;
import dev.polyhedra.codegen.lower.loops.Peeling;
import dev.polyhedra.codegen.lower.loops.Setting;
import dev.polyhedra.codegen.lower.loops.UnitStrides;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.rewrite.Outliner;
import dev.polyhedra.codegen.lower.storage.Placement;
import dev.polyhedra.codegen.lower.storage.Temporaries;
import dev.polyhedra.codegen.lower.storage.Workers;
import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.Magnitude;
import dev.polyhedra.core.schedule.ScheduleNode;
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
    Arithmetic arithmetic = entry.arithmetic;
    SizeArguments.define(plan, entry.values, entry.guard, arithmetic);
    Dispatch dispatch = new Dispatch(name, choice, arithmetic);
    Peeling peeling = new Peeling(scop);
    List<LoopNode> peeled = new ArrayList<>();
    for (LoopNode version : loops) {
      peeled.add(peeling.peeled(version));
    }
    BigInteger magnitude = magnitude(peeled, arithmetic);

    // The cheapest tests come first, and those that read the user's data last.
    Work work = choice.tuned() ? plan.work().withSteadyThreads() : plan.work();
    entry.guard.requireWork(work);
    entry.requireAssumptions();
    Gaps.requireShort(plan.schedule(), entry.guard, arithmetic);
    Outliner outliner = new Outliner(name, entry.values.arrayPointers());
    outliner.estimate(work, arithmetic);
    Setting setting = new Setting(scop, entry.values, arithmetic, outliner);
    Placement placement = new Placement(scop, entry.values, arithmetic, entry.guard, entry.code);
    placement.placeArrays();
    if (work.gate() != null) {
      GateSample.write(work.gate(), entry, setting);
    }
    placement.placeTemporaries(temporaries, new Workers(loops, outliner, entry.guard));

    ScheduleNode tree = temporaries.schedule().root();
    LoopLowering lowering =
        LoopLowering.of(setting.with(peeling.statements()), magnitude, plan, tree);
    UnitStrides strides = new UnitStrides(scop, entry.values, arithmetic);
    List<Stmt> versions = new ArrayList<>();
    for (LoopNode version : peeled) {
      versions.add(strides.lower(version, lowering));
    }
    entry.code.addAll(dispatch.run(versions));
    entry.code.addAll(placement.releases());
    Region region = entry.finish(name, outliner.functions(), choice);
    return Screen.before(region, scop, plan.work(), entry.values);
  }

  /** Returns a bound on every number that the loops compute. */
  private static BigInteger magnitude(List<LoopNode> versions, Arithmetic arithmetic) {
    BigInteger magnitude = BigInteger.ZERO;
    for (LoopNode version : versions) {
      magnitude = magnitude.max(Magnitude.of(version, arithmetic::magnitude));
    }
    if (magnitude.compareTo(HEADROOM) > 0) {
      throw new OverflowException();
    }
    return magnitude;
  }
}
