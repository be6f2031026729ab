package dev.polyhedra.core.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.yaml.YamlReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowTaskTest {
  private static void assertAnswer(String task, String key, String expected) {
    String answer = Task.parse(Task.Kind.FLOW, task).run().toString();
    assertThat(YamlReader.read(answer).maps(key).isEqual(UnionMap.parse(expected)))
        .as("%s is %s in%n%s", key, expected, answer)
        .isTrue();
  }

  @Test
  void referencesOfOneStatementStayApart() {
    String task =
        """
        sink: "[n] -> { [S[i] -> r[]] -> A[i - 1] }"
        must_source: "[n] -> { [S[i] -> w[]] -> A[i] }"
        schedule:
          domain: "[n] -> { [S[i] -> r[]] : 0 <= i < n; [S[i] -> w[]] : 0 <= i < n }"
          child:
            schedule: "L[{ [S[i] -> r[]] -> [(i)]; [S[i] -> w[]] -> [(i)] }]"
        """;

    assertAnswer(
        task,
        "must_dependence",
        "[n] -> { [S[i] -> w[]] -> [[S[i + 1] -> r[]] -> A[i]] : 0 <= i < n - 1 }");
    assertAnswer(task, "must_no_source", "[n] -> { [S[0] -> r[]] -> A[-1] : n > 0 }");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"sequence | { W[] -> [R[] -> a[]] }", "set | { }"})
  void onlyASequenceOrdersItsChildren(String kind, String dependences) {
    String task =
        """
        sink: { R[] -> a[] }
        must_source: { W[] -> a[] }
        schedule: { domain: { R[]; W[] }, child: { %s: [ { filter: { W[] } }, { filter: { R[] } } ] } }
        """;

    assertAnswer(task.formatted(kind), "may_dependence", dependences);
  }

  @Test
  void aScheduleMapMayComeInPieces() {
    String task =
        """
        sink: { R[] -> a[] }
        must_source: { W[0:9] -> a[] }
        schedule_map: { W[i] -> [0, i] : i < 5; W[i] -> [0, -i] : i >= 5; R[] -> [1] }
        """;

    assertAnswer(task, "must_dependence", "{ W[4] -> [R[] -> a[]] }");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { sink: { } }                                     | either 'schedule' or 'schedule_map'
          { schedule_map: { } }                             | the key 'sink' is missing
          { sinks: { } }                                    | but found 'sinks'
          { sink: { S[] }, schedule_map: { } }              | expected a map
          { sink: { }, schedule_map: { S[] -> [0:1] } }     | more than one time
          """)
  void refusesWhatIsNoTask(String task, String message) {
    assertThatExceptionOfType(NotationException.class)
        .isThrownBy(() -> Task.parse(Task.Kind.FLOW, task))
        .withMessageContaining(message);
  }
}
