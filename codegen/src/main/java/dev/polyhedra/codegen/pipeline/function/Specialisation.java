package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.pipeline.region.Candidates;
import dev.polyhedra.codegen.pipeline.region.Pipeline;
import dev.polyhedra.codegen.pipeline.region.Settings;
import dev.polyhedra.codegen.specialise.Premise;
import dev.polyhedra.codegen.specialise.Unroller;
import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.Excerpt;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The code of a nest under a premise: it is specialised, detected again and optimised. Where no
 * plan is expected to gain, the loops keep their order, and still gain from the constants.
 *
 * @param condition on the user's variables, under which the regions may be tried
 * @param regions none if there is no such code. A second one serves the calls that are too small
 *     for the first.
 * @param isModest whether the loops only have their constants, and no other change
 * @param notes what was done, or why nothing could be
 */
record Specialisation(Expr condition, List<Region> regions, boolean isModest, List<String> notes) {
  /** No plan repays its start with fewer instances of statements. */
  private static final double TINY = 10_000;

  /** If unrolling is expected to gain this much, no other order of the inner loops is tried. */
  private static final double AMPLE_GAIN = 2.2;

  private static final long STEPS_TO_MEASURE = 1_000_000;
  private static final BigInteger LONG_PERIOD = BigInteger.valueOf(16);

  static Specialisation none(String problem) {
    return new Specialisation(Expr.Int.FALSE, List.of(), false, List.of(problem));
  }

  /** Makes functions whose names start with {@code name}. */
  static Specialisation of(Excerpt excerpt, Premise given, String name, Settings settings) {
    Map<Expr, BigInteger> values = new LinkedHashMap<>(excerpt.constants());
    values.putAll(given.values());
    Premise premise = new Premise(values, given.rest(), given.variables());
    Excerpt.Model model = excerpt.specialise(values, false);
    if (model.scop() == null) {
      return none(model.problem());
    }
    Settings fixed = settings.fixed();
    Scop scop = model.scop();
    Set<BigInteger> periods = longPeriods(scop);
    if (periods.isEmpty()) {
      return optimise(scop, premise, name, fixed);
    }
    // A subscript that seldom wraps around is best in an innermost loop, cut where it does. The
    // short loops inside that one are written out; or else the period stays a variable.
    scop = Objects.requireNonNullElse(excerpt.specialise(values, true).scop(), scop);
    Specialisation constant = optimise(scop, premise, name, fixed);
    Map<Expr, BigInteger> others = new LinkedHashMap<>(values);
    Scop periodic =
        constant.isModest && others.values().removeAll(periods)
            ? excerpt.specialise(others, false).scop()
            : null;
    Specialisation variable =
        periodic == null ? constant : optimise(periodic, premise, name, fixed);
    return variable.isModest || variable.regions.isEmpty() ? constant : variable;
  }

  private static Specialisation optimise(
      Scop model, Premise premise, String name, Settings settings) {
    Scop scop = premise.narrow(model);
    Expr condition = premise.condition();
    Attempt written = Pipeline.asWritten(scop, name + "_kept", settings);
    if (written.region() == null) {
      return none(written.causes().get(0).message());
    }
    Unroller kept = Unroller.of(written.region().functions());
    Region plain = written.region().with(kept.functions());
    Candidates candidates =
        kept.gain() >= AMPLE_GAIN
            ? Candidates.AROUND_UNROLLED
            : longPeriods(scop).isEmpty() ? Candidates.FOR_VERSIONS : Candidates.WITHOUT_LANES;
    Attempt best = isTiny(scop) ? null : Pipeline.run(scop, name, settings, candidates);
    if (best == null || best.region() == null) {
      String note = kept.hasUnrolled() ? Unroller.NOTE : "in the order as written";
      return new Specialisation(condition, List.of(plain), !kept.hasUnrolled(), List.of(note));
    }
    Unroller planned = Unroller.of(best.region().functions());
    Region region = best.region().with(planned.functions());
    List<String> notes = new ArrayList<>(best.notes());
    notes.addAll(planned.hasUnrolled() ? List.of(Unroller.NOTE) : List.of());
    boolean mayBeSmall = region.outcomes().contains(Guard.SMALL);
    return new Specialisation(
        condition, mayBeSmall ? List.of(region, plain) : List.of(region), false, notes);
  }

  /** Returns whether all sizes are known, and too small for any plan. */
  private static boolean isTiny(Scop scop) {
    try {
      return Budget.within(STEPS_TO_MEASURE, () -> hasFewInstances(scop));
    } catch (BudgetExceededException e) {
      return false;
    }
  }

  private static boolean hasFewInstances(Scop scop) {
    double instances = 0;
    for (Statement statement : scop.statements()) {
      IntegerSet domain = statement.domain().dropUnusedParameters();
      if (!domain.parameters().isEmpty() || statement.holdsLoop()) {
        return false;
      }
      double points = 1;
      for (int d = 0; d < domain.dimensions(); d++) {
        BigInteger least = domain.min(Affine.dimension(d)).orElse(BigInteger.ZERO);
        points *= domain.max(Affine.dimension(d)).orElse(least).subtract(least).doubleValue() + 1;
      }
      instances += points;
    }
    return instances <= TINY;
  }

  /** Returns the large divisors in subscripts, unless the nest is tiny. */
  private static Set<BigInteger> longPeriods(Scop scop) {
    Set<BigInteger> periods = new HashSet<>();
    for (Statement statement : scop.statements()) {
      for (Access access : statement.accesses()) {
        for (Affine subscript : access.subscripts()) {
          for (Atom atom : subscript.atoms()) {
            if (atom instanceof Atom.Floor floor
                && floor.denominator().compareTo(LONG_PERIOD) >= 0) {
              periods.add(floor.denominator());
            }
          }
        }
      }
    }
    return periods.isEmpty() || isTiny(scop) ? Set.of() : periods;
  }
}
