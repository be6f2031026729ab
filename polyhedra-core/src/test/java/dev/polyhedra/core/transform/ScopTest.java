package dev.polyhedra.core.transform;

import static dev.polyhedra.core.transform.Scops.pipeline;
import static dev.polyhedra.core.transform.Scops.square;
import static dev.polyhedra.core.transform.Scops.trace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScopTest {
  private static final UnionSet LINE = UnionSet.parse("[n] -> { S[i] : 0 <= i < n }");

  @Test
  void givesItsDependences() {
    List<Dependence> dependences = pipeline("i + 1").dependences();
    assertThat(dependences).hasSize(1);
    Dependence only = dependences.get(0);
    assertThat(List.of(only.array(), only.source(), only.target())).containsExactly("A", "S", "T");
    assertThat(only.pairs().isEqual(IntegerMap.parse("[n] -> { S[i] -> T[i - 1] : 0 < i < n }")))
        .isTrue();
  }

  @Test
  void aContextRulesOutDependences() {
    Scop scop =
        Scop.of(LINE)
            .withReads(UnionMap.parse("[m] -> { S[i] -> A[i + m] }"))
            .withWrites(UnionMap.parse("{ S[i] -> A[i] }"));
    assertThat(scop.original().parallelLoops()).isEmpty();
    Schedule apart = scop.withContext(IntegerSet.parse("[m, n] -> { : m >= n >= 1 }")).original();
    assertThat(trace(apart.parallelise("i"), 2)).isEqualTo("S0 S1");
    assertThatThrownBy(() -> trace(apart, 0)).hasMessageContaining("is outside of");
  }

  @Test
  void analysesDataflow() {
    Dataflow flow = pipeline("i + 1").withMayWrites(UnionMap.parse("{ T[0] -> A[2] }")).dataflow();
    assertEqual(flow.mustDependences(), "{ S[i] -> T[i - 1] : 0 < i < n and i != 2 }");
    assertEqual(flow.mayDependences(), "{ S[i] -> T[i - 1] : 0 < i < n; T[0] -> T[1] : n > 1 }");
    assertEqual(flow.mayNoSource(), "{ T[n - 1] -> A[n] : n > 0 }");
    assertEqual(flow.mustNoSource(), "{ T[n - 1] -> A[n] : n > 0 and n != 2 }");
  }

  private static void assertEqual(UnionMap actual, String expected) {
    assertThat(actual.isEqual(UnionMap.parse("[n] -> " + expected))).as("%s", actual).isTrue();
  }

  @Test
  void tiesRunByStatementAndThenByCoordinates() {
    UnionSet domain = UnionSet.parse("[n] -> { T[i, j] : 0 <= i, j < n; S[i] : 0 <= i < n }");
    assertThat(trace(Scop.of(domain).original(), 2)).isEqualTo("T00 T01 T10 T11 S0 S1");
    Scop columns = Scop.of(domain, UnionMap.parse("{ T[i, j] -> [j]; S[i] -> [i] }"));
    assertThat(trace(columns.original(), 2)).isEqualTo("T00 T10 S0 T01 T11 S1");
  }

  @Test
  void aStatementMayRunInPieces() {
    UnionMap times = UnionMap.parse("{ S[i] -> [1, i] : i < 2; S[i] -> [0, -i] : i >= 2 }");
    Schedule pieces = Scop.of(LINE, times).original();
    assertThat(trace(pieces, 4)).isEqualTo("S3 S2 S0 S1");
    assertThat(pieces.loops()).containsExactly("S.i", "S.i#2");
    assertThat(trace(pieces.reverse("S.i#2"), 4)).isEqualTo("S3 S2 S1 S0");
  }

  @Test
  void refusesWhatIsNoProgram() {
    assertThatThrownBy(() -> Scop.of(UnionSet.parse("{ [i] : 0 <= i < 3 }")))
        .hasMessageContaining("needs its own name");
    assertThatThrownBy(() -> Scop.of(LINE, UnionMap.parse("{ S[i] -> [i] : i > 0 }")))
        .hasMessageContaining("has no time");
    assertThatThrownBy(() -> Scop.of(LINE, UnionMap.parse("{ S[i] -> [t] : t >= i }")))
        .hasMessageContaining("more than one time");
    for (String access : List.of("T[i] -> A[i]", "S[i, j] -> A[i]", "S[i] -> A[i]; S[i] -> A[]")) {
      assertThatThrownBy(() -> Scop.of(LINE).withReads(UnionMap.parse("{ " + access + " }")))
          .isInstanceOf(SpaceMismatchException.class);
    }
  }

  @Test
  void aTreeThatLosesInstancesRunsOnlyUnchecked() {
    Scop scop = Scop.of(LINE);
    ScheduleTree lossy =
        ScheduleTree.parse(
            "{ domain: \"" + LINE + "\", child: { filter: \"{ S[i] : i != 1 }\" } }");
    IllegalScheduleException refusal =
        catchThrowableOfType(IllegalScheduleException.class, () -> scop.schedule(lossy));
    assertThat(refusal).hasMessageContaining("never runs");
    assertThat(refusal.violation()).isEmpty();
    assertThat(trace(scop.uncheckedSchedule(lossy), 3)).isEqualTo("S0 S2");
    assertThatThrownBy(scop.uncheckedSchedule(lossy)::checked).hasMessageContaining("never runs");
    assertThatThrownBy(() -> Scop.of(lossy)).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void staysUsableAfterItsBudgetRunsOut() {
    Scop scop = square("i - 1, j");
    assertThatThrownBy(() -> Budget.within(3, scop::dependences))
        .isInstanceOf(BudgetExceededException.class);
    assertThat(scop.original().parallelLoops()).containsExactly("j");
    LoopTree loops = scop.original().loopTree();
    assertThatThrownBy(() -> Budget.within(1000, () -> trace(loops, Long.MAX_VALUE)))
        .isInstanceOf(BudgetExceededException.class);
  }
}
