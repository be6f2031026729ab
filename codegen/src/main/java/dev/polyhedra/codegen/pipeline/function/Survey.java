package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.optimiser.cost.Gates;
import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.pipeline.region.Nests;
import dev.polyhedra.codegen.pipeline.region.Pipeline;
import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.plan.Cause.Code;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The SCoPs of one function, and what came of each and of its parts. */
public final class Survey {
  private final Detector detector;
  private final Function<Scop, Attempt> optimiser;
  private final List<Attempt> attempts = new ArrayList<>();

  /** For each detected SCoP its own attempt, followed by those at its separate nests, if any. */
  private final IdentityHashMap<Scop, List<Attempt>> history = new IdentityHashMap<>();

  /** Those of the sites that have been specialised, in the order of the source. */
  private final List<Specialiser.Result> specialised = new ArrayList<>();

  /** Tries each SCoP. */
  Survey(Detector detector, Function<Scop, Attempt> optimiser) {
    this.detector = detector;
    this.optimiser = optimiser;
    for (Scop scop : detector.scops()) {
      List<Attempt> tried = attempt(scop);
      history.put(scop, tried);
      attempts.addAll(tried);
    }
  }

  /** Optimises the SCoPs of a function, and gives its nests their versions. */
  public static Survey of(Detector detector, Request request, Outlet outlet) {
    Survey survey = withoutVersions(detector, request.settings(), outlet);
    Specialiser.run(survey, request, outlet);
    return survey;
  }

  /** Only optimises the SCoPs. */
  public static Survey withoutVersions(Detector detector, Settings settings, Outlet outlet) {
    return new Survey(detector, scop -> optimise(scop, settings, outlet));
  }

  private static Attempt optimise(Scop scop, Settings settings, Outlet outlet) {
    Optional<String> obstacle = outlet.obstacle(scop);
    if (obstacle.isPresent()) {
      Position where = Nests.start(scop).position();
      return Attempt.failed(scop, Code.CANNOT_REWRITE.at(where, obstacle.get(), ""));
    }
    boolean isExact = settings.gpu() != null && !outlet.contracts(scop);
    return Pipeline.run(
        scop, outlet.entryName(), isExact ? settings.withoutContraction() : settings);
  }

  /**
   * Tries a SCoP, and then its parts if they may fare better. Several nests are tried one by one if
   * together they are too large, if one may be keeping the others off a GPU, or if the gain of one
   * depends on data that another leaves.
   */
  private List<Attempt> attempt(Scop scop) {
    Attempt whole = optimiser.apply(scop);
    if (whole.region() == null && Nests.isChain(scop)) {
      List<Attempt> tried = new ArrayList<>(List.of(whole));
      for (Scop part : detector.betweenCalls(scop)) {
        tried.addAll(attempt(part));
      }
      return tried;
    }
    if (whole.region() == null && scop.isIrregular()) {
      return withInnerLoops(whole);
    }
    if (whole.region() != null
        && whole.loops().size() > 1
        && !whole.isOnGpu()
        && !Nests.isChain(scop)
        && Gates.areHiddenIn(scop)) {
      String message = "the gain depends on data that one of these nests leaves for another";
      return nestByNest(
          Attempt.failed(scop, Code.NO_GAIN.at(Nests.start(scop).position(), message, "")));
    }
    Cause refusal = whole.notOnGpu();
    boolean heldBack = refusal != null && !refusal.is(Code.GPU_SERIAL) && whole.loops().size() > 1;
    if (!whole.isTooLarge() && !heldBack) {
      return withInnerLoops(whole);
    }
    List<Attempt> tried = nestByNest(refusal == null ? whole : Attempt.failed(scop, refusal));
    boolean isBetter = !heldBack;
    for (Attempt alone : tried) {
      isBetter |= alone.isOnGpu();
    }
    return isBetter ? tried : List.of(whole);
  }

  /** Returns a failure at several nests, followed by the attempts at each. */
  private List<Attempt> nestByNest(Attempt whole) {
    List<Attempt> tried = new ArrayList<>(List.of(whole));
    for (Scop nest : detector.separate(whole.scop())) {
      tried.addAll(withInnerLoops(optimiser.apply(nest)));
    }
    return tried;
  }

  /** If a loop is left to repeat its calls, or fails and is not affine, its own loops are tried. */
  private List<Attempt> withInnerLoops(Attempt outer) {
    List<Attempt> tried = new ArrayList<>(List.of(outer));
    if (outer.region() == null
        && (outer.scop().isIrregular() || outer.isRefused(Code.REPEATS_CALLS))) {
      for (Scop inner : detector.inside(outer.scop())) {
        List<Attempt> inside = attempt(inner);
        boolean staysApart = Nests.isChain(inner) && inside.get(0).region() == null;
        tried.addAll(inside.subList(staysApart ? 1 : 0, inside.size()));
      }
    }
    return tried;
  }

  /** Returns the function whose statements the SCoPs name. */
  public IrFunction function() {
    return detector.function();
  }

  Detector detector() {
    return detector;
  }

  /** Returns the attempt at a detected SCoP, followed by those at its separate nests, if any. */
  List<Attempt> attemptsAt(Scop scop) {
    return history.getOrDefault(scop, List.of());
  }

  /** Returns all attempts. Those that succeeded do not overlap. */
  public List<Attempt> attempts() {
    return attempts;
  }

  /** Notes what came of a site that lies before, or around, those so far. */
  void add(Specialiser.Result result) {
    specialised.add(0, result);
  }

  List<Specialiser.Result> specialised() {
    return specialised;
  }

  /** Returns all new code, with its versions. */
  public List<Installation> installations() {
    List<Installation> all = new ArrayList<>(Installation.of(attempts));
    for (Specialiser.Result result : specialised) {
      Installation better = result.installation();
      if (better != null) {
        all.removeIf(other -> CallSite.isSame(other.replaced().get(0), better.replaced().get(0)));
        all.add(better);
      }
    }
    return all;
  }

  /** Returns what all that means for each outermost loop, in the order of the source. */
  public List<Outcome> outcomes() {
    return Outcomes.of(this);
  }
}
