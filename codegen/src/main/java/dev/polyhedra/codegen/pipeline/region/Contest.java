package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.optimiser.Rewrite;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.plan.Cause.Code;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.frontend.ir.Position;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects the plans for one SCoP, and ranks them. One that fails drops out alone. */
final class Contest {
  /** Every rewrite that applies may double the variants, and each has to be planned. */
  private static final int MAX_VARIANTS = 8;

  private final Preferences preferences;
  private final Phases phases;
  private final Details details;
  private final Position where;
  private final List<Offer> offers = new ArrayList<>();

  /** All that has been weighed, and for each its offer if it has one. */
  private final List<Details.Entry> weighed = new ArrayList<>();

  private final IdentityHashMap<Offer, Integer> places = new IdentityHashMap<>();

  /** The first strategy's plan for the original. Under force it is only the last resort. */
  private @Nullable Offer ordinary;

  private @Nullable Cause failure;
  private boolean lostToBuffers;

  Contest(Preferences preferences, Phases phases, Details details, Position where) {
    this.preferences = preferences;
    this.phases = phases;
    this.details = details;
    this.where = where;
  }

  /** Returns the plans that are worth having, the best first. */
  List<Offer> rank(Variant original, Candidates candidates) {
    boolean isOrdinary = true;
    for (Variant variant : variants(original, candidates.rewrites())) {
      for (Strategy strategy : candidates.strategies()) {
        enter(variant, strategy, isOrdinary);
        isOrdinary = false;
      }
    }
    List<Offer> ranking = new ArrayList<>();
    while (!offers.isEmpty()) {
      ranking.add(offers.remove(best()));
    }
    if (ordinary != null) {
      ranking.add(ordinary);
    }
    return ranking;
  }

  private List<Variant> variants(Variant original, List<Rewrite> rewrites) {
    List<Variant> variants = new ArrayList<>(List.of(original));
    for (Rewrite rewrite : rewrites) {
      // From the most rewritten, which is the likeliest to be worth the last place.
      for (int k = variants.size() - 1; k >= 0 && variants.size() < MAX_VARIANTS; k--) {
        Variant source = variants.get(k);
        try {
          for (Variant result : phases.run(rewrite.name(), () -> apply(rewrite, source))) {
            if (rewrite.supersedes()) {
              variants.set(k, result);
            } else {
              variants.add(result);
            }
          }
        } catch (RuntimeException | StackOverflowError e) {
          fail(name(source, rewrite.name()), e, false);
        }
      }
    }
    return variants;
  }

  private List<Variant> apply(Rewrite rewrite, Variant source) {
    Variant result = rewrite.apply(source, preferences);
    return result == null ? List.of() : List.of(result);
  }

  private void enter(Variant variant, Strategy strategy, boolean isOrdinary) {
    String name = name(variant, strategy.name());
    try {
      for (Proposal plan :
          phases.run(strategy.name(), () -> strategy.propose(variant, preferences))) {
        weigh(plan, isOrdinary);
      }
    } catch (RuntimeException | StackOverflowError e) {
      fail(name, e, isOrdinary);
    }
  }

  private void weigh(Proposal proposal, boolean isOrdinary) {
    Proposal charged = proposal;
    if (preferences.force() || proposal.pays()) {
      // Before loop generation, which carries the marks that say where temporaries are declared.
      Offer offer = phases.run("contraction", () -> Offer.of(proposal));
      places.put(offer, weighed.size());
      charged = offer.proposal();
      if (preferences.force() && isOrdinary) {
        ordinary = offer;
      } else if (preferences.force() || charged.pays()) {
        offers.add(offer);
      } else {
        lostToBuffers |= isOrdinary;
      }
    }
    List<String> notes = new ArrayList<>(proposal.plan().notes());
    notes.addAll(0, proposal.plan().tiles().bands().isEmpty() ? List.of() : List.of("tiled"));
    String description = notes.isEmpty() ? "rewritten" : String.join(", ", notes);
    weighed.add(new Details.Entry(description, charged.gain(), false, ""));
  }

  /** A later offer is the bolder one, so it has to be clearly faster. */
  private int best() {
    int best = 0;
    for (int k = 1; k < offers.size(); k++) {
      best = offers.get(k).proposal().beats(offers.get(best).proposal()) ? k : best;
    }
    return best;
  }

  private static String name(Variant variant, String last) {
    List<String> steps = new ArrayList<>(variant.notes());
    steps.add(last);
    return String.join(", ", steps);
  }

  private void fail(String name, Throwable thrown, boolean decisive) {
    weighed.add(new Details.Entry(name, 0, false, explain(thrown, decisive)));
  }

  /** Records what the latest phase has thrown for an offer. */
  void drop(Offer offer, Throwable thrown) {
    settle(offer, false, explain(thrown, true));
  }

  /** If the nest stays as written, the first {@code decisive} failure is why. */
  private String explain(Throwable thrown, boolean decisive) {
    Cause cause = phases.explain(thrown, where);
    if (cause.is(Code.INTERNAL_ERROR)) {
      details.addFault(cause);
    }
    failure = failure == null && decisive ? cause : failure;
    return cause.message();
  }

  private void settle(Offer offer, boolean chosen, String problem) {
    int place = Objects.requireNonNull(places.get(offer));
    Details.Entry entry = weighed.get(place);
    weighed.set(place, new Details.Entry(entry.description(), entry.gain(), chosen, problem));
  }

  /** Leaves the account for the user, with the offer that runs, or null for the original. */
  void close(@Nullable Offer winner) {
    if (winner != null) {
      settle(winner, true, "");
    }
    weighed.add(0, new Details.Entry("as written", 1, winner == null, ""));
    details.conclude(weighed, winner == null ? Work.ALWAYS_PAYS : winner.proposal().plan().work());
  }

  /** Returns why the nest stays as written, if no plan is left. */
  Cause verdict() {
    if (failure != null) {
      return failure;
    }
    String message =
        lostToBuffers
            ? "the copies of its local variables would cost what a better order gains"
            : "no order of these loops is expected to be faster";
    return Cause.unforced(Code.NO_GAIN, where, message);
  }
}
