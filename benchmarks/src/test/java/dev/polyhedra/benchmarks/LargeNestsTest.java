package dev.polyhedra.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.tasks.Task;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargeNestsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PIPELINE  | S49[i, j] -> [(j)]
          CYCLE     | S49[t, i, j] -> [(t)]
          PRODUCTS  | S49[i, j, k] -> [(k)]
          TEMPORARY | S49[i, j] -> [(i)] }, { S0[i, j] -> [(j)]
          """)
  void fiftyStatementsAreScheduledInFewSteps(LargeNests.Shape shape, String loops) {
    Task task = Task.parse(Task.Kind.SCHEDULE, LargeNests.task(shape, 50));

    assertThat(Budget.within(2_000_000, task::run).toString()).contains(loops);
  }
}
