package dev.polyhedra.testkit;

import static dev.polyhedra.testkit.TransformationAssert.assertSameValues;
import static dev.polyhedra.testkit.TransformationAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.transform.IllegalScheduleException;
import dev.polyhedra.core.transform.Schedule;
import dev.polyhedra.core.transform.Violation;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

/** A step that is accepted is right, and one that is refused would have been wrong. */
class HandStepsTest {
  enum Kind {
    REVERSE,
    INTERCHANGE,
    SHIFT,
    SKEW,
    FUSE,
    DISTRIBUTE,
    TILE,
    UNROLL,
    PARALLELISE
  }

  /** Picks loops by number, so that it fits any program. */
  record Step(Kind kind, int choice, int amount) {
    Schedule applyTo(Schedule schedule) {
      String statement = pick(schedule.statements(), choice);
      List<String> around = schedule.loopsAround(statement);
      String loop = pick(around, choice / 4);
      String next = pick(around, choice / 4 + 1);
      int size = 1 + Math.abs(amount);
      return switch (kind) {
        case REVERSE -> schedule.reverse(loop);
        case INTERCHANGE -> schedule.interchange(loop, next);
        case SHIFT -> schedule.shift(loop, statement, amount);
        case SKEW -> schedule.skew(next, loop, amount);
        case FUSE ->
            schedule.fuse(
                loop,
                pick(schedule.loopsAround(pick(schedule.statements(), choice + 1)), choice / 4));
        case DISTRIBUTE -> schedule.distribute(loop);
        case TILE ->
            amount < 0
                ? schedule.tile(List.of(loop), size)
                : schedule.tile(List.of(loop, next), size, 2);
        case UNROLL -> schedule.unroll(loop, size);
        case PARALLELISE -> schedule.parallelise(loop);
      };
    }

    private static String pick(List<String> names, int choice) {
      return names.isEmpty() ? "none" : names.get(choice % names.size());
    }
  }

  @Provide
  Arbitrary<List<Step>> steps() {
    return Combinators.combine(
            Arbitraries.of(Kind.class),
            Arbitraries.integers().between(0, 23),
            Arbitraries.of(1, -1, 2, -2))
        .as(Step::new)
        .withoutEdgeCases()
        .list()
        .ofMaxSize(6);
  }

  @Property(seed = "1", tries = 100)
  void stepsAreRefusedExactlyIfTheyAreWrong(
      @ForAll ProgramSample sample, @ForAll("steps") List<Step> steps) {
    Schedule schedule = sample.scop().original();
    for (Step step : steps) {
      Optional<Schedule> forced = forced(step, schedule);
      if (forced.isEmpty()) {
        continue;
      }
      try {
        schedule = step.applyTo(schedule);
        SchedulesTest.assertCorrect(sample, schedule);
        Statistics.collect(step.kind());
      } catch (IllegalScheduleException refusal) {
        assertWrong(sample, forced.get(), step, refusal.violation().orElseThrow());
        Statistics.collect("refused");
      }
    }
    assertSameValues(sample, sample.kernel().with(schedule)::run);
    Statistics.coverage(
        coverage -> {
          coverage.check("refused").count(count -> count > 10);
          for (Kind kind : Kind.values()) {
            coverage.check(kind).count(count -> count > 0);
          }
        });
  }

  /** Returns the step's result without a check, or nothing if it does not fit these loops. */
  private static Optional<Schedule> forced(Step step, Schedule schedule) {
    try {
      return Optional.of(step.applyTo(schedule.unchecked()));
    } catch (IllegalArgumentException wrongShape) {
      return Optional.empty();
    }
  }

  private static void assertWrong(
      ProgramSample sample, Schedule forced, Step step, Violation pair) {
    assertThat(sample, forced).runsEachInstanceOnce();
    long n = pair.parameters().getOrDefault("n", BigInteger.ZERO).longValueExact();
    // Tiles must be legal at every size, and these may be too small to part the pair.
    if (step.kind() != Kind.TILE && 0 <= n && n <= ProgramSample.MAX_SIZE) {
      // An iteration may be peeled off a parallel loop, which hides its race. Reversal shows it.
      Schedule mirrored = forced;
      for (String loop : forced.parallelisedLoops()) {
        mirrored = mirrored.reverse(loop);
      }
      assertThat(List.of(forced, mirrored))
          .as("%s is refused for %s", step, pair)
          .map(schedule -> Outcome.of(sample.model(), (int) n, Execution.of(schedule.loopTree())))
          .anyMatch(outcome -> outcome.brokenDependence().isPresent());
    }
  }
}
