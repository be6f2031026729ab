package dev.polyhedra.core.loops;

import static dev.polyhedra.core.schedule.Trees.band;
import static dev.polyhedra.core.schedule.Trees.members;
import static dev.polyhedra.core.schedule.Trees.sequence;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** The shape of the code. Each example is also run against enumeration. */
class LoopGeneratorTest {
  private static final Leaf LEAF = new Leaf();

  /** Returns the text of the loops, once they are seen to be right. */
  static String loops(String domain, ScheduleNode root) {
    Schedule schedule = new Schedule(UnionSet.parse("[n, m] -> " + domain), root);
    return Enumeration.checkedLoops(schedule).toString();
  }

  private static String loopsIn(String context, String domain) {
    Schedule schedule = new Schedule(UnionSet.parse(domain), LEAF);
    return LoopGenerator.generate(schedule, IntegerSet.parse(context)).toString();
  }

  @Test
  void interchangesATriangle() {
    assertThat(loops("{ S[i, j] : 0 <= i <= j < n }", band("{ S[i, j] -> [j, i] }", LEAF)))
        .isEqualTo(
            """
            for (c0 = 0; c0 <= n - 1; c0++)
              for (c1 = 0; c1 <= c0; c1++)
                S(c1, c0);
            """);
  }

  @Test
  void stepsOverTheGapsOfAStridedDomain() {
    assertThat(loops("{ S[i] : m <= i < n and i mod 3 = 1 }", LEAF))
        .isEqualTo(
            """
            for (c0 = 3 * floord(m + 1, 3) + 1; c0 <= n - 1; c0 += 3)
              S(c0);
            """);
  }

  @Test
  void stepsOverTheGapsOfASchedule() {
    assertThat(loops("{ S[i, j] : 0 <= i, j < n }", band("{ S[i, j] -> [i + j, i - j] }", LEAF)))
        .isEqualTo(
            """
            for (c0 = 0; c0 <= 2 * n - 2; c0++)
              for (c1 = max(-c0, c0 - 2 * n + 2); c1 <= min(c0, 2 * n - c0 - 2); c1 += 2)
                S((c0 + c1) / 2, c0 - (c0 + c1) / 2);
            """);
  }

  @Test
  void runsInterleavedStatementsInOneIteration() {
    assertThat(
            loops(
                "{ S[i] : 0 <= i < n; T[i] : 0 <= i < n }",
                band("{ S[i] -> [2i + 1]; T[i] -> [2i] }", LEAF)))
        .isEqualTo(
            """
            for (c0 = 0; c0 <= 2 * n - 2; c0 += 2) {
              T(c0 / 2);
              S(c0 / 2);
            }
            """);
  }

  @Test
  void testsARemainderThatIsNoStride() {
    assertThat(loops("{ S[i] : 0 <= i < n and i mod 4 <= 1 }", LEAF))
        .isEqualTo(
            """
            for (c0 = 0; c0 <= n - 1; c0++)
              if (c0 % 4 <= 1)
                S(c0);
            """);
  }

  @Test
  void namesTheValueOfALoopWithOneIteration() {
    assertThat(loops("{ S[i, j] : 0 <= i < n and 3j <= i + m <= 3j + 1 }", LEAF))
        .isEqualTo(
            """
            for (c0 = 0; c0 <= n - 1; c0++)
              let (c1 = floord(c0 + m + 1, 3))
                if (3 * c1 <= c0 + m)
                  S(c0, c1);
            """);
  }

  @Test
  void hoistsGuardsAsFarAsTheyGo() {
    assertThat(
            loops(
                "{ S[i, j] : 0 <= i, j < n and m >= 2; T[i] : 0 <= i < n and m >= 2 }",
                sequence("{ S[i, j] }", "{ T[i] }")))
        .isEqualTo(
            """
            if (m >= 2) {
              for (c0 = 0; c0 <= n - 1; c0++)
                for (c1 = 0; c1 <= n - 1; c1++)
                  S(c0, c1);
              for (c0 = 0; c0 <= n - 1; c0++)
                T(c0);
            }
            """);
  }

  @Test
  void joinsOppositeGuards() {
    assertThat(loops("{ S[] : n < m; T[] : n >= m }", sequence("{ S[] }", "{ T[] }")))
        .isEqualTo(
            """
            if (m > n)
              S();
            else
              T();
            """);
  }

  @Test
  void peelsFusedAndShiftedStatements() {
    ScheduleNode fused = band("{ S[i] -> [i]; T[i] -> [i + 1] }", sequence("{ S[i] }", "{ T[i] }"));
    assertThat(loops("{ S[i] : 0 <= i < n; T[i] : 0 <= i < n }", fused))
        .isEqualTo(
            """
            if (n >= 1)
              S(0);
            for (c0 = 1; c0 <= n - 1; c0++) {
              S(c0);
              T(c0 - 1);
            }
            if (n >= 1)
              T(n - 1);
            """);
  }

  @Test
  void keepsAnAtomicLoopWhole() {
    ScheduleNode fused =
        band("{ S[i] -> [i]; T[i] -> [i] }", LoopKind.ATOMIC, sequence("{ S[i] }", "{ T[i] }"));
    assertThat(loops("{ S[i] : 0 <= i < n; T[i] : 0 <= i < m }", fused))
        .isEqualTo(
            """
            for (c0 = 0; c0 <= max(n - 1, m - 1); c0++) {
              if (c0 < n)
                S(c0);
              if (c0 < m)
                T(c0);
            }
            """);
  }

  @Test
  void separatesOnRequestEvenWhereNoGuardIsSaved() {
    String domain = "{ S[i, j] : 0 <= i <= 9 and j = i; T[i, j] : 0 <= i <= j <= 4 }";
    String functions = "{ S[i, j] -> [i]; T[i, j] -> [i] }";
    ScheduleNode body = sequence("{ S[i, j] }", "{ T[i, j] }");
    assertThat(loops(domain, band(functions, body))).containsOnlyOnce("S(").doesNotContain("if");
    assertThat(loops(domain, band(functions, LoopKind.SEPARATE, body)))
        .isEqualTo(
            """
            for (c0 = 0; c0 <= 4; c0++) {
              S(c0, c0);
              for (c1 = c0; c1 <= 4; c1++)
                T(c0, c1);
            }
            for (c0 = 5; c0 <= 9; c0++)
              S(c0, c0);
            """);
  }

  @Test
  void leavesAnInitialisationBeforeItsLoop() {
    ScheduleNode root =
        band("{ S[i] -> [i, 0]; T[i, k] -> [i, k] }", sequence("{ S[i] }", "{ T[i, k] }"));
    assertThat(loops("{ S[i] : 0 <= i < n; T[i, k] : 0 <= i < n and 0 <= k < m }", root))
        .isEqualTo(
            """
            for (c0 = 0; c0 <= n - 1; c0++) {
              S(c0);
              for (c1 = 0; c1 <= m - 1; c1++)
                T(c0, c1);
            }
            """);
  }

  @Test
  void unrollsOnlyWhatAConstantBounds() {
    ScheduleNode unrolled = band("{ S[i] -> [i] }", LoopKind.UNROLL, LEAF);
    assertThat(loops("{ S[i] : 0 <= i < n }", unrolled)).startsWith("for");
    assertThat(loops("{ S[i] : n <= i <= n + 2 and i <= m }", unrolled))
        .isEqualTo(
            """
            if (m >= n)
              S(n);
            if (m > n)
              S(n + 1);
            if (m >= n + 2)
              S(n + 2);
            """);
  }

  @Test
  void carriesMarksAndExecutionOver() {
    Member vector = members("{ S[i] -> [-i] }").get(0).withExecution(Execution.VECTOR);
    assertThat(
            loops(
                "{ S[i] : 0 <= i < n }", new Mark("kernel", new Band(List.of(vector), true, LEAF))))
        .isEqualTo(
            """
            mark (kernel)
              vector for (c0 = 1 - n; c0 <= 0; c0++)
                S(-c0);
            """);
  }

  @Test
  void leavesOutWhatTheContextGuarantees() {
    assertThat(
            loopsIn(
                "[n, m] -> { : m > n >= 0 }", "[n, m] -> { S[i] : n <= 2i and i < n and i < m }"))
        .isEqualTo(
            """
            for (c0 = (n + 1) / 2; c0 <= n - 1; c0++)
              S(c0);
            """);
  }

  @Test
  void givesNoCodeForAnEmptyDomain() {
    assertThat(loops("{ S[i, j] : 0 <= i < n and 2j = 2i + 1; T[i] : n < i < n }", LEAF)).isEmpty();
  }

  @Test
  void keepsCountersApartFromParameters() {
    assertThat(loopsIn("{ : }", "[c1, cc] -> { S[i] : cc <= i <= c1 }"))
        .startsWith("for (cc0 = cc; cc0 <= c1; cc0++)");
  }

  @Test
  void keepsCoefficientsPastSixtyFourBits() {
    assertThat(loopsIn("{ : }", "[n] -> { S[i] : 0 <= 36893488147419103232i <= n }"))
        .contains("c0 <= floord(n, 36893488147419103232)");
  }

  @Test
  void refusesAnUnboundedStatement() {
    assertThatThrownBy(() -> loopsIn("{ : }", "{ S[i] : i >= 0 }"))
        .isInstanceOf(UnboundedException.class)
        .hasMessageContaining("S");
  }

  @Test
  void stopsUnrollingWhenTheBudgetRunsOut() {
    Schedule schedule =
        new Schedule(
            UnionSet.parse("{ S[a, b, c, d, e] : 0 <= a, b, c, d, e < 60 }"),
            band("{ S[a, b, c, d, e] -> [a, b, c, d, e] }", LoopKind.UNROLL, LEAF));
    IntegerSet context = IntegerSet.parse("{ : }");
    assertThatThrownBy(
            () -> Budget.within(100_000, () -> LoopGenerator.generate(schedule, context)))
        .isInstanceOf(BudgetExceededException.class);
  }

  @Test
  void copiesManyFusedStatementsOnlyAFewTimes() {
    int count = 30;
    StringJoiner domain = new StringJoiner("; ", "{", "}");
    StringJoiner shifts = new StringJoiner("; ", "{", "}");
    for (int k = 0; k < count; k++) {
      domain.add("S%d[i, j] : 0 <= i < n and 0 <= j < m".formatted(k));
      shifts.add("S%d[i, j] -> [i + %d, j + %d]".formatted(k, k, k));
    }
    String code = loops(domain.toString(), band(shifts.toString(), LEAF));
    assertThat(code.lines().filter(line -> line.contains("S"))).hasSizeBetween(count, 6 * count);
  }
}
