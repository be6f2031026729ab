package dev.polyhedra.stress.solver;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.sets.Approximation;
import dev.polyhedra.core.sets.Calculator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Has isl judge a solver's answers.
 *
 * @param solver evaluates a line of the calculator
 */
record Trial(Judge judge, Function<String, Object> solver) {
  /** The steps that one answer may take. */
  private static final long STEPS = 1_000_000;

  enum Verdict {
    RIGHT,
    WRONG,
    CRASHED,
    /** The text was refused, which is no fault once shrinking has made a divisor 0. */
    REFUSED,
    OVER_BUDGET,
    /** isl gave up. */
    UNJUDGED;

    boolean isFault() {
      return this == WRONG || this == CRASHED || this == REFUSED;
    }
  }

  /** A verdict, and what shows a fault. */
  record Outcome(Verdict verdict, String evidence) {}

  /** Returns the trial of Polyhedra itself. */
  static Trial ofPolyhedra(Judge judge) {
    return new Trial(judge, line -> Calculator.parse(line).evaluate());
  }

  Outcome run(Case one) {
    Object answer;
    List<Claim> claims;
    try {
      answer = Budget.within(STEPS, () -> answer(one));
      claims = one.call().claims().apply(answer);
    } catch (BudgetExceededException e) {
      return new Outcome(Verdict.OVER_BUDGET, "");
    } catch (NotationException e) {
      return new Outcome(Verdict.REFUSED, e.toString());
    } catch (RuntimeException | StackOverflowError e) {
      return new Outcome(Verdict.CRASHED, e.toString());
    }
    String text = (answer instanceof Approximation<?> closure ? closure.map() : answer).toString();
    for (Claim claim : claims) {
      Optional<String> reply =
          claim.questions().stream()
              .flatMap(question -> judge.ask(one.fill(question).replace("R", text)).stream())
              .findFirst();
      if (reply.isEmpty()) {
        return new Outcome(Verdict.UNJUDGED, "");
      }
      if (!reply.get().equals(claim.reply())) {
        return new Outcome(
            Verdict.WRONG,
            "R is %s, but isl says %s to %s, not %s"
                .formatted(answer, reply.get(), claim.questions().get(0), claim.reply()));
      }
    }
    return new Outcome(Verdict.RIGHT, "");
  }

  private Object answer(Case one) {
    try {
      return solver.apply(one.toString());
    } catch (UnboundedException e) {
      return e;
    }
  }

  /** Returns a case with the same verdict, of which no simpler one has it. */
  Case shrink(Case failing, Verdict verdict) {
    Case least = failing;
    while (true) {
      Optional<Case> next =
          least.simpler().filter(edit -> run(edit).verdict() == verdict).findFirst();
      if (next.isEmpty()) {
        return least;
      }
      least = next.get();
    }
  }
}
