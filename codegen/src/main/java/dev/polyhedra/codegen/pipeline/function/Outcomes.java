package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.pipeline.region.Nests;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.NestClass;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;

/** Turns what came of the SCoPs of a function into what came of its loop nests. */
final class Outcomes {
  private Outcomes() {}

  static List<Outcome> of(Survey survey) {
    List<Outcome> outcomes = new ArrayList<>();
    for (Nest nest : survey.detector().nests()) {
      outcomes.add(of(nest, survey));
    }
    for (Attempt attempt : survey.attempts()) {
      if (attempt.region() != null && attempt.loops().get(0).origin().inlined()) {
        addChain(attempt, survey.function().name(), outcomes);
      }
    }
    return outcomes;
  }

  private static Outcome of(Nest nest, Survey survey) {
    List<Cause> causes = Cause.of(nest.refusals());
    List<Attempt> attempts = new ArrayList<>();
    for (Scop scop : nest.scops()) {
      attempts.addAll(decisive(nest, survey.attemptsAt(scop)));
    }
    for (Attempt attempt : attempts) {
      causes.addAll(attempt.causes());
    }
    boolean transformed = causes.isEmpty();
    for (Attempt attempt : attempts) {
      causes.addAll(remarks(attempt));
    }
    List<Outcome.Version> versions = new ArrayList<>();
    List<Outcome.Watched> watched = new ArrayList<>();
    for (Specialiser.Result result : survey.specialised()) {
      if (CallSite.isSame(result.site().nest(), nest.loop())
          || CallSite.holds(result.site().statements(), nest.loop())) {
        versions.addAll(result.versions());
        watched.addAll(result.watched());
      }
    }
    String function = survey.function().name();
    return new Outcome(
        function,
        nest.position(),
        nest.nestClass(),
        transformed,
        causes,
        attempts,
        versions,
        watched);
  }

  /** Returns the attempts at one SCoP that had the last word on a nest, or on its inner loops. */
  private static List<Attempt> decisive(Nest nest, List<Attempt> tried) {
    List<Attempt> decisive = new ArrayList<>();
    boolean superseded = false;
    Origin loop = nest.loop().origin();
    for (Attempt retry : tried.subList(1, tried.size())) {
      int start = Nests.start(retry.scop()).firstToken();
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

  /** Returns what has gone wrong in an attempt without deciding it. */
  private static List<Cause> remarks(Attempt attempt) {
    List<Cause> remarks = new ArrayList<>(attempt.details().faults());
    remarks.removeAll(attempt.causes());
    if (attempt.notOnGpu() != null) {
      remarks.add(0, attempt.notOnGpu());
    }
    return remarks;
  }

  /** Calls that have been fused are reported like a nest, though they have no loop of their own. */
  private static void addChain(Attempt chain, String function, List<Outcome> outcomes) {
    Position where = Nests.start(chain.scop()).position();
    int at = 0;
    while (at < outcomes.size() && outcomes.get(at).position().line() <= where.line()) {
      at++;
    }
    outcomes.add(
        at,
        new Outcome(
            function,
            where,
            NestClass.DYNAMIC,
            true,
            List.of(),
            List.of(chain),
            List.of(),
            List.of()));
  }
}
