package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.lower.Lowering;
import dev.polyhedra.codegen.lower.region.FixedSizes;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.storage.Temporaries;
import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.optimiser.cost.TinyNests;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.reduction.Reductions;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.plan.Cause.Code;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Takes one SCoP from its model to lowered IR. Each phase has a budget of steps of its own, and
 * whatever a phase throws costs only the plan that it was working on.
 */
public final class Pipeline {
  private final Scop scop;
  private final String name;
  private final Settings settings;
  private final Position where;
  private final Details details;
  private final Phases phases;

  private Pipeline(Scop scop, String name, Settings settings) {
    this.scop = scop;
    this.name = name;
    this.settings = settings;
    this.where = Nests.start(scop).position();
    this.details = new Details(scop);
    this.phases = new Phases(settings.budget());
  }

  /** Optimises a SCoP into functions whose names start with {@code name}. It never throws. */
  public static Attempt run(Scop scop, String name, Settings settings) {
    return run(scop, name, settings, Nests.isChain(scop) ? Candidates.FOR_CHAINS : Candidates.ALL);
  }

  /** Does the same with only some of the rewrites and strategies. */
  public static Attempt run(Scop scop, String name, Settings settings, Candidates candidates) {
    Pipeline pipeline = new Pipeline(scop, name, settings);
    try {
      return pipeline.optimise(candidates);
    } catch (RuntimeException | StackOverflowError e) {
      return pipeline.failed(e);
    }
  }

  private Attempt optimise(Candidates candidates) {
    Cause veto = settings.force() ? null : phases.run("the cost model", () -> Vetoes.of(scop));
    if (veto != null) {
      return Attempt.failed(scop, veto, details);
    }
    Dependences all = phases.run("dependence analysis", () -> Variant.analyse(scop));
    Variant original = phases.run("dependence analysis", () -> Variant.of(scop, all));
    details.setDependences(original.dependences());

    Attempt onCpu =
        best(original, original.statements().isEmpty() ? Candidates.FOR_NOTHING : candidates);
    if (settings.gpu() == null || onCpu.isTooLarge()) {
      return onCpu;
    }
    // A GPU gets all dependences, since its copies may write back what a statement only may.
    return GpuPipeline.run(onCpu, all, name, settings, settings.gpu().printer());
  }

  /** Has the candidates compete, and takes the first in their ranking that gets through. */
  private Attempt best(Variant original, Candidates candidates) {
    Contest contest = new Contest(settings.preferences(), phases, details, where);
    for (Offer offer : contest.rank(original, candidates)) {
      try {
        Attempt attempt = accept(offer, original);
        contest.close(attempt.region() == null ? null : offer);
        return attempt;
      } catch (RuntimeException | StackOverflowError e) {
        contest.drop(offer, e);
      }
    }
    contest.close(null);
    Cause verdict = contest.verdict();
    String advice = verdict.is(Code.NO_GAIN) ? advice(original, true) : "";
    verdict = advice.isEmpty() ? verdict : Code.NO_GAIN.at(where, verdict.message(), advice);
    return Attempt.failed(scop, verdict, details);
  }

  private Attempt accept(Offer offer, Variant original) {
    Plan plan = offer.proposal().plan();
    Cause veto = settings.force() ? null : Vetoes.of(scop, plan);
    if (veto != null) {
      return Attempt.failed(scop, veto, details);
    }
    TileChoice tiles = new TileChoice(plan, settings.tiles());
    details.setSchedule(tiles.atFirst(plan.schedule()));

    phases.check("the legality check", offer.proposal()::check);

    Attempt general = lower(plan, tiles, offer.temporaries(), advice(original, false));
    return settings.force() ? general : withPathForTinySizes(general, TinyNests.sizes(original));
  }

  private Attempt lower(Plan plan, TileChoice tiles, Temporaries temporaries, String advice) {
    List<LoopNode> loops = new ArrayList<>();
    for (Schedule schedule : tiles.schedules(plan.scanned(temporaries.schedule()))) {
      loops.add(
          phases.run("loop generation", () -> LoopGenerator.generate(schedule, scop.context())));
    }
    details.add("loops", loops.get(0));
    Region region =
        phases.run(
            "lowering", () -> Lowering.lower(name, plan, temporaries, tiles.atRunTime(), loops));

    List<String> notes = new ArrayList<>(tiles.notes(plan.notes()));
    notes.addAll(advice.isEmpty() ? List.of() : List.of(advice));
    return new Attempt(scop, region, null, null, notes, tiles.fingerprint(), details);
  }

  /** Adds copies of the original loops for tiny values of some sizes, if there are any. */
  private Attempt withPathForTinySizes(Attempt general, List<Parameter> sizes) {
    Region plain = sizes.isEmpty() ? null : asWritten(scop, name + "_plain", settings).region();
    return plain == null || general.region() == null
        ? general
        : general.with(FixedSizes.add(general.region(), plain, sizes));
  }

  /** Returns what reassociation would do for a nest's threads, or also its vectors; or nothing. */
  private String advice(Variant original, boolean orVectors) {
    if (settings.reassociate()) {
      return "";
    }
    try {
      Set<String> held =
          phases.run("reductions", () -> Reductions.heldInOrder(original, orVectors));
      return held.isEmpty()
          ? ""
          : "--reassociate would speed up the reduction into " + String.join(" and ", held);
    } catch (BudgetExceededException e) {
      return "";
    }
  }

  /** Lowers a SCoP in its own order. It never throws. */
  public static Attempt asWritten(Scop scop, String name, Settings settings) {
    Pipeline pipeline = new Pipeline(scop, name, settings);
    Plan plan = new Plan(scop, scop.schedule(), Work.ALWAYS_PAYS, List.of());
    try {
      return pipeline.phases.run("lowering", () -> follow(plan, name));
    } catch (RuntimeException | StackOverflowError e) {
      return pipeline.failed(e);
    }
  }

  /**
   * Lowers a plan as it is, under the caller's budget alone. The caller answers for its legality,
   * and gets what its phases throw.
   */
  public static Attempt follow(Plan plan, String name) {
    Settings unlimited = Settings.of(Machine.typical(), Long.MAX_VALUE, List.of());
    return new Pipeline(plan.scop(), name, unlimited)
        .lower(plan, new TileChoice(plan, unlimited.tiles()), new Temporaries(plan), "");
  }

  private Attempt failed(Throwable thrown) {
    return Attempt.failed(scop, phases.explain(thrown, where), details);
  }
}
