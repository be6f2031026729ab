package dev.polyhedra.codegen;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.optimiser.Gates;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.scop.Detector;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The SCoPs of one function, what came of each, and what that means for each loop nest. */
final class Survey {
  private final Detector detector;
  private final List<Attempt> attempts = new ArrayList<>();

  /** For each detected SCoP its own attempt, followed by those at its separate nests, if any. */
  private final IdentityHashMap<Scop, List<Attempt>> history = new IdentityHashMap<>();

  /** Those of the sites that have been specialised, in the order of the source. */
  private final List<Specialiser.Result> specialised = new ArrayList<>();

  /** Tries each SCoP. */
  Survey(IrFunction function, Function<Scop, Attempt> optimiser) {
    this(Detector.detect(function), optimiser);
  }

  Survey(Detector detector, Function<Scop, Attempt> optimiser) {
    this.detector = detector;
    for (Scop scop : detector.scops()) {
      List<Attempt> tried = attempt(scop, optimiser);
      history.put(scop, tried);
      attempts.addAll(tried);
    }
  }

  /**
   * A SCoP of several nests is tried nest by nest if it fails, not for lack of gain; if one of them
   * may be keeping the others off a GPU; or if one needs a look at what the others leave.
   */
  private List<Attempt> attempt(Scop scop, Function<Scop, Attempt> optimiser) {
    Attempt whole = optimiser.apply(scop);
    if (whole.region() == null && Attempt.isChain(scop)) {
      List<Attempt> tried = new ArrayList<>(List.of(whole));
      for (Scop part : detector.betweenCalls(scop)) {
        tried.addAll(attempt(part, optimiser));
      }
      return tried;
    }
    if (whole.region() == null && scop.isIrregular()) {
      return withInnerLoops(whole, optimiser);
    }
    if (whole.region() != null
        && whole.loops().size() > 1
        && whole.report().launches().isEmpty()
        && !Attempt.isChain(scop)
        && Gates.areHiddenIn(scop)) {
      String message = "the gain depends on data that one of these nests leaves for another";
      return nestByNest(
          Attempt.failed(scop, Reason.NO_GAIN, message, "", new Details(scop)), optimiser);
    }
    Reason refusal = whole.notOnGpu();
    boolean heldBack =
        refusal != null && !refusal.code().equals(GpuPipeline.SERIAL) && whole.loops().size() > 1;
    if (!whole.isTooLarge() && !heldBack) {
      return withInnerLoops(whole, optimiser);
    }
    List<Attempt> tried =
        nestByNest(
            refusal == null ? whole : Attempt.failed(scop, refusal, new Details(scop)), optimiser);
    boolean isBetter = !heldBack;
    for (Attempt alone : tried) {
      isBetter |= !alone.report().launches().isEmpty();
    }
    return isBetter ? tried : List.of(whole);
  }

  /** Returns a failure at several nests, followed by the attempts at each. */
  private List<Attempt> nestByNest(Attempt whole, Function<Scop, Attempt> optimiser) {
    List<Attempt> tried = new ArrayList<>(List.of(whole));
    for (Scop nest : detector.separate(whole.scop())) {
      tried.addAll(withInnerLoops(optimiser.apply(nest), optimiser));
    }
    return tried;
  }

  /** If a loop is left to repeat its calls, or fails and is not affine, its own loops are tried. */
  private List<Attempt> withInnerLoops(Attempt outer, Function<Scop, Attempt> optimiser) {
    List<Attempt> tried = new ArrayList<>(List.of(outer));
    if (outer.region() == null
        && (outer.scop().isIrregular()
            || outer.reasons().get(0).code().equals(Reason.REPEATS_CALLS))) {
      for (Scop inner : detector.inside(outer.scop())) {
        List<Attempt> inside = attempt(inner, optimiser);
        boolean staysApart = Attempt.isChain(inner) && inside.get(0).region() == null;
        tried.addAll(inside.subList(staysApart ? 1 : 0, inside.size()));
      }
    }
    return tried;
  }

  /** Returns the function whose statements the SCoPs name. */
  IrFunction function() {
    return detector.function();
  }

  Detector detector() {
    return detector;
  }

  /** Returns the attempt at a detected SCoP, followed by those at its separate nests, if any. */
  private List<Attempt> attemptsAt(Scop scop) {
    return history.getOrDefault(scop, List.of());
  }

  /** Returns all attempts. Those that succeeded do not overlap. */
  List<Attempt> attempts() {
    return attempts;
  }

  /** Notes what came of a site that lies before, or around, those so far. */
  void add(Specialiser.Result result) {
    specialised.add(0, result);
  }

  /** Returns all new code, with its versions. */
  List<Installation> installations() {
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

  List<Region> regions() {
    return Installation.regions(installations());
  }

  List<NestReport> reports() {
    List<NestReport> reports = new ArrayList<>();
    for (Nest nest : detector.nests()) {
      reports.add(report(nest));
    }
    for (Attempt attempt : attempts) {
      if (attempt.region() != null && attempt.loops().get(0).origin().inlined()) {
        addChain(attempt, reports);
      }
    }
    return reports;
  }

  /** Calls that have been fused are reported like a nest, though they have no loop of their own. */
  private void addChain(Attempt chain, List<NestReport> reports) {
    Position where = Attempt.first(chain.scop()).position();
    int at = 0;
    while (at < reports.size() && reports.get(at).line() <= where.line()) {
      at++;
    }
    reports.add(
        at,
        new NestReport(
            function().name(),
            where.file(),
            where.line(),
            where.column(),
            "dynamic",
            true,
            List.of(),
            List.of(chain.report())));
  }

  private NestReport report(Nest nest) {
    List<Reason> reasons = new ArrayList<>();
    for (Refusal refusal : nest.refusals()) {
      String code = refusal.code().toString();
      reasons.add(Reason.at(refusal.position(), code, refusal.problem(), refusal.remedy()));
    }
    List<RegionReport> regions = new ArrayList<>();
    List<Reason> remarks = new ArrayList<>();
    for (Scop scop : nest.scops()) {
      for (Attempt attempt : decisive(nest, attemptsAt(scop))) {
        reasons.addAll(attempt.reasons());
        regions.add(attempt.report());
        if (attempt.notOnGpu() != null) {
          remarks.add(attempt.notOnGpu());
        }
        for (Reason fault : attempt.report().faults()) {
          if (!attempt.reasons().contains(fault)) {
            remarks.add(fault);
          }
        }
      }
    }
    boolean transformed = reasons.isEmpty();
    reasons.addAll(remarks);
    List<Version> versions = new ArrayList<>();
    List<WatchedValue> watched = new ArrayList<>();
    for (Specialiser.Result result : specialised) {
      if (CallSite.isSame(result.site().nest(), nest.loop())
          || CallSite.holds(result.site().statements(), nest.loop())) {
        versions.addAll(result.versions());
        watched.addAll(result.watched());
      }
    }
    Position where = nest.position();
    return new NestReport(
        function().name(),
        where.file(),
        where.line(),
        where.column(),
        nest.nestClass().name().toLowerCase(Locale.ROOT),
        transformed,
        reasons,
        regions,
        versions,
        watched);
  }

  /** Returns the attempts at one SCoP that had the last word on a nest, or on its inner loops. */
  private static List<Attempt> decisive(Nest nest, List<Attempt> tried) {
    List<Attempt> decisive = new ArrayList<>();
    boolean superseded = false;
    Origin loop = nest.loop().origin();
    for (Attempt retry : tried.subList(1, tried.size())) {
      int start = Attempt.first(retry.scop()).firstToken();
      boolean covers = !nest.isModelled() || CallSite.holds(retry.loops(), nest.loop());
      if (covers || (start > loop.firstToken() && start <= loop.lastToken())) {
        decisive.add(retry);
      }
      superseded |= covers;
    }
    if (!superseded) {
      decisive.add(0, tried.get(0));
    }
    return decisive;
  }
}
