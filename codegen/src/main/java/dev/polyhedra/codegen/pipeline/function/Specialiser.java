package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.lower.guard.OverflowException;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.region.Selection;
import dev.polyhedra.codegen.lower.region.Watch;
import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.pipeline.region.Nests;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.specialise.Assumption;
import dev.polyhedra.codegen.specialise.Knowables;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.frontend.detect.Excerpt;
import dev.polyhedra.frontend.ir.CallFacts;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Usage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Gives one {@link CallSite} its versions for the user's assumptions, and has its values watched.
 */
final class Specialiser {

  /** What came of a site. */
  record Result(
      CallSite site,
      @Nullable Installation installation,
      List<Outcome.Version> versions,
      List<Outcome.Watched> watched) {}

  private final CallSite site;
  private final Excerpt excerpt;
  private final Request request;
  private final Outlet outlet;
  private final Knowables knowables;
  private final @Nullable Region general;
  private final List<Outcome.Version> versions = new ArrayList<>();
  private final List<Outcome.Watched> watched = new ArrayList<>();

  /** Whether loops inside the site have new code of their own. */
  private final boolean hasInnerCode;

  private Specialiser(
      CallSite site, Excerpt excerpt, Survey survey, Request request, Outlet outlet) {
    this.site = site;
    this.excerpt = excerpt;
    this.request = request;
    this.outlet = outlet;
    this.knowables = new Knowables(excerpt, survey.function());
    this.general = site.attempt() == null ? null : site.attempt().region();
    boolean inner = false;
    for (Installation other : survey.installations()) {
      inner |= general == null && CallSite.holds(site.statements(), other.replaced().get(0));
    }
    this.hasInnerCode = inner;
  }

  /** Specialises the sites of a function, from the innermost outwards. */
  static void run(Survey survey, Request request, Outlet outlet) {
    if (request.assumptions().isEmpty() && !request.jit()) {
      return;
    }
    List<CallSite> sites = CallSite.of(survey);
    for (int at = sites.size() - 1; at >= 0; at--) {
      CallSite site = sites.get(at);
      Excerpt excerpt = survey.detector().excerpt(site.statements());
      if (excerpt != null) {
        survey.add(new Specialiser(site, excerpt, survey, request, outlet).specialise());
      }
    }
  }

  private Result specialise() {
    List<Assumption.Case> cases = knowables.cases(request.assumptions());
    Watchlist list = request.jit() && canBeJitted() ? Watchlist.of(site, excerpt, knowables) : null;
    String obstacle = cases.isEmpty() && list == null ? "there is nothing to know" : obstacle();
    if (!obstacle.isEmpty()) {
      for (Assumption.Case assumed : cases) {
        report(assumed, Specialisation.none(obstacle));
      }
      return new Result(site, null, versions, watched);
    }
    String name = general == null ? outlet.entryName() : general.call().function();
    Selection selection = new Selection(name, excerpt.arguments(), general);
    StringJoiner assumed = new StringJoiner(" or ");
    for (Assumption.Case next : cases) {
      Specialisation version = version(next, name + "_v" + (versions.size() + 1));
      report(next, version);
      if (!version.regions().isEmpty()) {
        selection.add(version.condition(), version.regions(), "specialised: " + next);
        assumed.add(next.toString());
      }
    }
    Watch watch = list == null ? null : watch(list, selection, name + "_probe");
    if (watch == null && assumed.length() == 0) {
      return new Result(site, null, versions, watched);
    }
    String otherwise =
        watch == null
            ? "original: cannot assume that " + assumed
            : "original: no version for " + String.join(", ", watch.names());
    return new Result(site, install(selection.finish(otherwise, watch)), versions, watched);
  }

  private String obstacle() {
    if (general != null && general.offload() != null) {
      return "the nest may run on a GPU";
    } else if (hasInnerCode && !outlet.nestsCalls()) {
      return "loops inside it are replaced";
    }
    return outlet.admits(site.statements(), excerpt.arguments())
        ? ""
        : "no call can be put around the nest";
  }

  private Specialisation version(Assumption.Case assumed, String name) {
    try {
      Specialisation version =
          Specialisation.of(excerpt, knowables.premise(assumed), name, request.settings());
      return hasInnerCode && version.isModest()
          ? Specialisation.none("the loops inside it gain more by themselves")
          : version;
    } catch (Knowables.Useless e) {
      return Specialisation.none(e.problem());
    } catch (OverflowException | BudgetExceededException e) {
      return Specialisation.none("the assumption is too large to be tested");
    }
  }

  private void report(Assumption.Case assumed, Specialisation version) {

    boolean made = !version.regions().isEmpty();
    versions.add(new Outcome.Version(site.line(), assumed, made, version.notes()));
  }

  private Watch watch(Watchlist list, Selection selection, String probe) {
    watched.addAll(list.report());
    selection.include(list.probe(probe, selection.signature(), request.settings().force()));
    Excerpt called = new Excerpt(excerpt.function(), selection.signature().arguments());
    boolean contracts = outlet.contracts(site.statements(), excerpt.arguments());
    Recipe recipe =
        new Recipe(
            called,
            list.places(),
            knowables.formulas(list.places()),
            request.settings(),
            contracts);
    return new Watch(list.names(), probe, recipe.text());
  }

  /** Returns whether a version that is compiled later could be loaded, and change no result. */
  private boolean canBeJitted() {
    for (Expr node : Nodes.expressions(excerpt.code())) {
      if (node instanceof Expr.Call call && call.facts().purity() != CallFacts.Purity.NONE) {
        return false; // it could not reach the user's function
      }
    }
    Attempt attempt = site.attempt();
    return !(hasInnerCode && request.settings().reassociate())
        && !(attempt != null && attempt.notes().contains(Plan.REASSOCIATED));
  }

  private Installation install(Region region) {
    Attempt attempt = general == null ? null : site.attempt();
    Set<Variable> unaliased =
        new HashSet<>(attempt == null ? Set.of() : Installation.unaliasedScalars(attempt.scop()));
    Usage usage = new Usage(excerpt.function());
    for (Expr argument : excerpt.arguments()) {
      if (argument instanceof Expr.AddressOf address && address.variable().type() != Type.OPAQUE) {
        Variable scalar = address.variable();
        if (usage.isExposed(scalar)) {
          unaliased.remove(scalar); // a version may have to test the address
        } else {
          unaliased.add(scalar);
        }
      }
    }
    List<Stmt> loops = Nests.outermostLoops(site.statements());
    List<Position> called = attempt == null ? List.of() : Nests.called(attempt.scop());
    return new Installation(site.statements(), region, null, loops, called, unaliased);
  }
}
