package dev.polyhedra.stress.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Value;
import dev.polyhedra.core.sets.Approximation;
import dev.polyhedra.core.sets.Calculator;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.PiecewiseAffine;
import dev.polyhedra.core.sets.QuasiPolynomial;
import dev.polyhedra.stress.Stress;
import dev.polyhedra.stress.solver.Trial.Verdict;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SolverCommandTest {
  private static Judge judge;

  @BeforeAll
  static void startIsl() throws IOException, InterruptedException {
    try {
      judge = new Judge(null);
    } catch (IOException e) {
      if (System.getenv("CI") != null) {
        throw e;
      }
      abort(e.getMessage());
    }
  }

  @AfterAll
  static void stopIsl() throws IOException {
    if (judge != null) {
      judge.close();
    }
  }

  @Test
  void islAgreesWithAShortRun(@TempDir Path failures) {
    StringWriter out = new StringWriter();
    int status =
        Stress.commandLine()
            .setOut(new PrintWriter(out, true))
            .execute("solver", "--count=300", "--failures=" + failures);
    assertThat(status).as("%s", out).isZero();
    assertThat(out.toString()).containsPattern("right: (29.|300)\\n");
  }

  @Test
  void aPlantedAnswerToEachCallIsCaught() {
    Trial trial = new Trial(judge, line -> spoil(Calculator.parse(line).evaluate()));
    Random random = new Random(1);
    for (Call call : Call.ALL) {
      assertThat(firstWrong(trial, call, random)).as(call.pattern()).isNotNull();
    }
  }

  @Test
  void anOptimumThatIsWronglyDeniedIsCaught() {
    Trial trial =
        new Trial(
            judge,
            line -> {
              throw new UnboundedException();
            });
    for (String name : new String[] {"lexmin(", "dim_max(", "min_val(", "card("}) {
      assertThat(firstWrong(trial, call(name), new Random(1))).as(name).isNotNull();
    }
  }

  @Test
  void aFailureShrinksToWhatShowsTheFault() { // This solver takes every remainder by 2.
    Trial trial =
        new Trial(judge, line -> Calculator.parse(line.replaceAll("mod \\d+", "mod 2")).evaluate());
    Case least = trial.shrink(firstWrong(trial, call("coalesce(A)"), new Random(1)), Verdict.WRONG);
    assertThat(least.toString()).contains(" mod ").doesNotContain(" and ", ";");
  }

  private static Call call(String start) {
    return Call.ALL.stream()
        .filter(call -> call.pattern().startsWith(start))
        .findFirst()
        .orElseThrow();
  }

  private static Case firstWrong(Trial trial, Call call, Random random) {
    return Stream.generate(() -> RandomCases.draw(random, call))
        .limit(40)
        .filter(one -> trial.run(one).verdict() == Verdict.WRONG)
        .findFirst()
        .orElse(null);
  }

  /** Negates a truth, changes a number, and takes one point from a set or a map. */
  private static Object spoil(Object answer) {
    if (answer instanceof Boolean truth) {
      return !truth;
    } else if (answer instanceof Value number) {
      return number.plus(Value.ONE);
    } else if (answer instanceof PiecewiseAffine function) {
      return function.times(2);
    } else if (answer instanceof QuasiPolynomial count) {
      return count.plus(count);
    } else if (answer instanceof Approximation<?> closure) {
      return new Approximation<>((IntegerMap) spoil(closure.map()), closure.isExact());
    }
    return Calculator.parse("subtract(x, sample(x))").evaluate(new HashMap<>(Map.of("x", answer)));
  }
}
