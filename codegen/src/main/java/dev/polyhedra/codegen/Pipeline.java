package dev.polyhedra.codegen;

import dev.polyhedra.codegen.lower.Lowering;
import dev.polyhedra.codegen.lower.region.FixedSizes;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.storage.Temporaries;
import dev.polyhedra.codegen.optimiser.Reductions;
import dev.polyhedra.codegen.optimiser.Scans;
import dev.polyhedra.codegen.optimiser.TinyNests;
import dev.polyhedra.codegen.optimiser.Variant;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.legality.Legality;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes one SCoP from its model to lowered IR. Each phase has a budget of steps of its own. */
final class Pipeline {
  static final String FORCE = "--force transforms the nest all the same";

  private final Scop scop;
  private final Options options;
  private final Details details;
  private final Phases phases;
  private @Nullable Dependences analysed;

  private Pipeline(Scop scop, Options options) {
    this.scop = scop;
    this.options = options;
    this.phases = new Phases(options.budget());
    this.details = new Details(scop);
  }

  /** Optimises a SCoP into functions whose names start with {@code name}. It never throws. */
  static Attempt run(Scop scop, String name, Options options) {
    return run(scop, name, options, Attempt.isChain(scop) ? Candidates.FOR_CHAINS : Candidates.ALL);
  }

  static Attempt run(Scop scop, String name, Options options, Candidates candidates) {
    Pipeline pipeline = new Pipeline(scop, options);
    Attempt onCpu = pipeline.attempt(name, candidates);
    if (options.backend() == Backend.CPU || pipeline.analysed == null || onCpu.isTooLarge()) {
      return onCpu;
    }
    return GpuPipeline.run(onCpu, pipeline.analysed, name, options, pipeline.details);
  }

  private Attempt attempt(String name, Candidates candidates) {
    try {
      return optimise(name, candidates);
    } catch (RuntimeException | StackOverflowError e) {
      Reason reason = phases.explain(e, Attempt.first(scop).position());
      return Attempt.failed(scop, reason, details);
    }
  }

  private Attempt optimise(String name, Candidates candidates) {
    ScopArray indices = options.force() ? null : Scans.tooDear(scop);
    if (indices != null) {
      String message =
          "the guard's pass over " + indices.variable() + " would cost what a better order gains";
      return Attempt.failed(
          scop, Reason.NO_GAIN, message, "with restrict pointers no pass is needed", details);
    }
    Variant original = phases.run("dependence analysis", this::analyse);
    details.add("dependences", original.dependences());
    Preferences preferences =
        new Preferences(
            options.force(),
            !options.tileSizes().isEmpty(),
            options.reassociation(),
            options.machine());
    Position where = Attempt.first(scop).position();
    Contest contest = new Contest(preferences, phases, details, where);
    for (Offer offer : contest.rank(original, candidates)) {
      try {
        Attempt attempt = accept(offer, name, original);
        contest.close(attempt.region() == null ? null : offer);
        return attempt;
      } catch (RuntimeException | StackOverflowError e) {
        contest.drop(offer, e);
      }
    }
    contest.close(null);
    Reason verdict = contest.verdict();
    String advice = verdict.code().equals(Reason.NO_GAIN) ? advice(original, true) : "";
    return Attempt.failed(
        scop,
        advice.isEmpty() ? verdict : Reason.at(where, Reason.NO_GAIN, verdict.message(), advice),
        details);
  }

  /** Returns what reassociation would do for a nest's threads, or also its vectors; or nothing. */
  private String advice(Variant original, boolean orVectors) {
    if (options.reassociation()) {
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

  private Attempt accept(Offer offer, String name, Variant original) {
    Plan plan = offer.proposal().plan();
    if (!options.force() && Repetition.onlyCopies(scop)) {
      String message = "the nest only calls memcpy or memset, which no loop is expected to outrun";
      return Attempt.failed(scop, Reason.NO_GAIN, message, FORCE, details);
    }
    if (!options.force()
        && !Attempt.isChain(scop)
        && Repetition.isAllOf(scop, plan.schedule().root())) {
      String message = "the loop only repeats functions whose nests are optimised by themselves";
      return Attempt.failed(scop, Reason.REPEATS_CALLS, message, FORCE, details);
    }
    TileChoice tiles = new TileChoice(plan, options);
    details.add("schedule", tiles.atFirst(plan.schedule()));
    phases.run("the legality check", () -> checked(plan, offer.proposal().dependences()));
    Attempt attempt = lower(name, plan, tiles, offer.temporaries(), advice(original, false));
    return options.force() ? attempt : withFixedSizes(attempt, name, TinyNests.sizes(original));
  }

  /** Adds copies of the original loops for tiny values of some sizes, if there are any. */
  private Attempt withFixedSizes(Attempt attempt, String name, List<Parameter> sizes) {
    Region region = attempt.region();
    if (region == null || sizes.isEmpty()) {
      return attempt;
    }
    Region plain = asWritten(scop, name + "_plain", options).region();
    return plain == null ? attempt : attempt.with(FixedSizes.add(region, plain, sizes));
  }

  /** Lowers a SCoP in its own order. It never throws. */
  static Attempt asWritten(Scop scop, String name, Options options) {
    Pipeline pipeline = new Pipeline(scop, options);
    Plan plan = new Plan(scop, scop.schedule(), Work.ALWAYS_PAYS, List.of());
    try {
      return pipeline.phases.run("lowering", () -> follow(plan, name));
    } catch (RuntimeException | StackOverflowError e) {
      Reason reason = pipeline.phases.explain(e, Attempt.first(scop).position());
      return Attempt.failed(scop, reason, pipeline.details);
    }
  }

  /** Lowers a plan as it is, under the caller's budget alone. It throws what its phases throw. */
  static Attempt follow(Plan plan, String name) {
    Options unlimited = Options.defaults().withBudget(Long.MAX_VALUE);
    return new Pipeline(plan.scop(), unlimited)
        .lower(name, plan, new TileChoice(plan, unlimited), new Temporaries(plan), "");
  }

  private Attempt lower(
      String name, Plan plan, TileChoice tiles, Temporaries temporaries, String advice) {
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
    return Attempt.succeeded(scop, region, notes, tiles.fingerprint(), details);
  }

  /** A GPU gets all dependences, since its copies may write back what a statement only may. */
  private Variant analyse() {
    analysed = Variant.analyse(scop);
    return Variant.of(scop, analysed);
  }

  private Plan checked(Plan plan, Dependences dependences) {
    Legality.check(plan.schedule(), dependences, scop.context());
    return plan;
  }
}
