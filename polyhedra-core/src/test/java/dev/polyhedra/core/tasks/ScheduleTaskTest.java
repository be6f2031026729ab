package dev.polyhedra.core.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.polyhedra.core.NotationException;
import org.junit.jupiter.api.Test;

class ScheduleTaskTest {
  private static String answer(String task) {
    return Task.parse(Task.Kind.SCHEDULE, task).run().toString();
  }

  @Test
  void writesTheTreeAsIslDoes() {
    String task =
        """
        domain: { T[i, j] : 0 <= i, j <= 99; S[] }
        validity: { S[] -> T[i, j]; T[i, j] -> T[i + 1, j] }
        coincidence: { T[i, j] -> T[i + 1, j] }
        """;

    assertThat(answer(task))
        .isEqualTo(
            """
            domain: "{ T[i, j] : 0 <= i <= 99 and 0 <= j <= 99; S[] }"
            child:
              sequence:
              - filter: "{ S[] }"
              - filter: "{ T[i, j] }"
                child:
                  schedule: "[{ T[i, j] -> [(j)] }, { T[i, j] -> [(i)] }]"
                  permutable: 1
                  coincident: [ 1, 0 ]
            """);
  }

  @Test
  void statementsMayShareANameOrHaveNone() {
    String task =
        """
        domain: { S[]; S[i] : 0 <= i <= 9; [A[] -> B[]] }
        validity: { [A[] -> B[]] -> S[i]; S[i] -> S[] }
        """;

    assertThat(answer(task))
        .containsSubsequence(
            "filter: \"{ [A[] -> B[]] }", "filter: \"{ S[i] }", "filter: \"{ S[] }");
  }

  @Test
  void dimensionsThatEqualAnotherNeedNoLoop() {
    String task = "domain: { S[" + "a, ".repeat(900) + "b] : 0 <= a, b <= 9 }";

    assertThat(answer(task)).contains("coincident: [ 1, 1 ]");
  }

  @Test
  void aContextIsOnParametersAlone() {
    assertThatExceptionOfType(NotationException.class)
        .isThrownBy(() -> answer("domain: { S[] }\ncontext: { [i] }"))
        .withMessageContaining("expected a set of parameters");
  }
}
